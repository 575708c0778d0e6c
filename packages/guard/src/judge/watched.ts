import { matchesName, type Policy } from '@writ/charter';
import { GIT_READS } from '@writ/commands';
import type { Watched } from '../disk/memo.ts';
import { CLAIMED } from './providers.ts';

/** A pattern that matches none of these leaves the reads of `git` and `files` alone. */
const READS = [...[...GIT_READS, 'branch', 'branch list', 'tag list'].map((name) => `git ${name}`), 'files read'];

export function watchedBy(policy: Policy): Watched {
  const stated = [policy, ...(policy.floors ?? [])];
  const patterns = stated
    .flatMap(({ rules }) => rules)
    .flatMap(({ decision, patterns }) => (decision === 'allow' ? [] : patterns));
  const ruled = patterns.flatMap((pattern) => {
    const [first = ''] = pattern.split(' ');
    if (first === 'command' || /[^\w.-]/.test(first)) return '*';
    const sparesReads = /^(git|files)$/.test(first) && !READS.some((name) => matchesName(pattern, name));
    return sparesReads ? [] : first;
  });
  const tabled = stated.flatMap(({ commands = [] }) => commands).flatMap((table) => Object.keys(table));
  return { known: [...CLAIMED, ...tabled], ruled };
}
