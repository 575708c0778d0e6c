import { floorPaths, matchesName } from '@writ/charter';
import { GIT_READS } from '@writ/commands';
import type { Context } from '../judge/context.ts';
import type { Watched } from './memo.ts';

/** A pattern that matches none of these leaves the reads of `git` and `files` alone. */
const READS = [...[...GIT_READS, 'branch', 'branch list', 'tag list'].map((name) => `git ${name}`), 'files read'];

export function watchedIn({ charter: { policy }, classifier, env }: Context): [Watched, sources: string[]] {
  const patterns = [policy, ...(policy.floors ?? [])]
    .flatMap(({ rules }) => rules)
    .flatMap(({ decision, patterns }) => (decision === 'allow' ? [] : patterns));
  const ruled = patterns.flatMap((pattern) => {
    const [first = ''] = pattern.split(' ');
    if (first === 'command' || /[^\w.-]/.test(first)) return '*';
    const sparesReads = /^(git|files)$/.test(first) && !READS.some((name) => matchesName(pattern, name));
    return sparesReads ? [] : first;
  });
  const claimed = [...classifier.providers.values()].map(({ programs = {} }) => programs);
  const known = [...claimed, ...classifier.lines.tables].flatMap((table) => Object.keys(table));
  return [{ known, ruled }, [...floorPaths(env), ...(policy.packFiles ?? [])]];
}
