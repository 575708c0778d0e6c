import type { Discard } from '@writ/engine-api';
import type { Line } from './options.ts';
import { DISCARDS, hasAny, type Verdict } from './subcommand.ts';

const named = (kind: Discard['kind'], names: readonly (string | undefined)[]): Discard[] =>
  names.map((name) => ({ kind, ...(name !== undefined && { name }) }));

const history = (): Discard[] => [{ kind: 'history' }];
const stash = (): Discard[] => [{ kind: 'stash' }];

/** What the destructive form of each action loses, besides changes to tracked files. */
const LOSSES: Readonly<Record<string, (line: Line) => Discard[]>> = {
  clean: (line) => [
    ...(hasAny(line, 'X') ? [] : [{ kind: 'untracked' } as const]),
    ...(hasAny(line, 'x X') ? [{ kind: 'ignored' } as const] : []),
  ],
  switch: ({ options }) => named('branch', [options.get('B') ?? options.get('force-create') ?? []].flat()),
  branch(line) {
    if (hasAny(line, 'remotes')) return [];
    const { operands } = line;
    return named(
      'branch',
      hasAny(line, 'delete D') ? operands : [hasAny(line, 'M C move copy') ? operands.at(-1) : operands[0]],
    );
  },
  tag: (line) => named('tag', hasAny(line, 'delete') ? line.operands : line.operands.slice(0, 1)),
  'stash drop': stash,
  'stash clear': stash,
  'worktree remove': ({ operands }) => named('worktree', [operands[1]]),
  'update-ref': ({ operands }) => named('branch', [/^refs\/heads\/(.+)/.exec(operands[0] ?? '')?.[1]]),
  'checkout-index': () => [{ kind: 'changes' }],
  'read-tree': () => [{ kind: 'changes' }],
  'reflog expire': history,
  'reflog delete': history,
  'reflog drop': history,
  'filter-branch': history,
  'filter-repo': history,
  prune: history,
  gc: history,
};

/** The local work that a destructive command would lose. */
export function discardsOf({ operation = '', detail }: Verdict, line: Line): Discard[] {
  const losesChanges =
    [detail, ...line.dangers].some((reason) => reason?.startsWith(DISCARDS)) && !operation.startsWith('worktree ');
  const others = Object.hasOwn(LOSSES, operation) ? LOSSES[operation]?.(line) : undefined;
  return [...(losesChanges ? [{ kind: 'changes' } as const] : []), ...(others ?? [])];
}
