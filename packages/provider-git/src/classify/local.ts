import type { Line } from './options.ts';
import type { Repository } from './repository.ts';
import {
  always,
  DISCARDS,
  destroy,
  hasAny,
  RUNS,
  read,
  type Subcommand,
  unclear,
  type Verdict,
  WRITES_FILE,
  write,
} from './subcommand.ts';

const RESETS_BRANCH = 'it can replace a branch';
const PATHSPEC = 'pathspec-from-file= pathspec-file-nul';
const CHECKOUT = 'q|quiet progress recurse-submodules=? conflict=';
const SWITCH = `${CHECKOUT} guess d|detach t|track=? orphan= overwrite-ignore ignore-other-worktrees`;
const LISTING = `l|list contains= no-contains= merged= no-merged= points-at= sort= format= color=? column=? omit-empty
  i|ignore-case create-reflog`;
const LOW_LEVEL = `update-ref update-index read-tree write-tree commit-tree checkout-index merge-tree merge-file prune repack
  pack-refs maintenance replace rerere bundle filter-branch filter-repo`;
const LISTS = 'list contains no-contains merged no-merged points-at';

/** The subcommands that change the work tree, the index or local refs. */
export const local: Readonly<Record<string, Subcommand>> = {
  ...Object.fromEntries(
    LOW_LEVEL.split(/\s+/).map((name) => [name, always(destroy('a low-level command, which can lose work'))]),
  ),
  add: always(write),
  stage: always({ ...write, operation: 'add' }),
  commit: always(write),
  init: always(write, { [RUNS]: 'template' }),
  merge: always(write, { [RUNS]: 's|strategy' }),
  rebase: always(write, { [RUNS]: 'x|exec s|strategy' }),
  'cherry-pick': always(write, { [RUNS]: 'strategy' }),
  revert: always(write, { [RUNS]: 'strategy' }),
  am: always(write),
  apply: always(write, { [WRITES_FILE]: 'unsafe-paths build-fake-ancestor' }),
  mv: always(write, { [DISCARDS]: 'f|force' }),
  rm: always(write, { [DISCARDS]: 'f|force' }),
  reset: always(write, { [DISCARDS]: 'hard merge' }),
  gc: always(write, { 'it deletes unreachable commits for good': 'prune' }),
  'format-patch': always(write, { [WRITES_FILE]: 'o|output-directory output', [RUNS]: 'ext-diff' }),
  clean: {
    options: 'q|quiet n|dry-run f|force i|interactive d e|exclude= x X',
    judge: (line) => (hasAny(line, 'dry-run') ? read : destroy('it deletes untracked files')),
  },
  restore: {
    options: `${CHECKOUT} ${PATHSPEC} s|source= S|staged W|worktree ignore-unmerged overlay m|merge 2|ours 3|theirs p|patch`,
    judge: (line) => (hasAny(line, 'staged') && !hasAny(line, 'worktree') ? write : destroy(DISCARDS)),
  },
  switch: {
    options: `${SWITCH} c|create= m|merge`,
    dangers: { [DISCARDS]: 'f|force discard-changes', [RESETS_BRANCH]: 'C|force-create=' },
    judge: ({ options, operands }) => ({
      ...write,
      resource: options.get('create') ?? options.get('force-create') ?? operands[0],
    }),
  },
  checkout: {
    options: `${SWITCH} b= l overlay`,
    dangers: { [DISCARDS]: `f|force m|merge 2|ours 3|theirs p|patch ${PATHSPEC}`, [RESETS_BRANCH]: 'B=' },
    needsRepository: true,
    judge: judgeCheckout,
  },
  branch: {
    options: `${LISTING} v|verbose q|quiet t|track=? u|set-upstream-to= unset-upstream r|remotes a|all abbrev=? m|move
      c|copy show-current edit-description recurse-submodules`,
    dangers: { 'it deletes a branch': 'd|delete D', [RESETS_BRANCH]: 'f|force M C' },
    judge: (line) => listsOrWrites(line, LISTS, 'set-upstream-to unset-upstream edit-description move copy'),
  },
  tag: {
    options: `${LISTING} n=? v|verify a|annotate m|message= F|file= e|edit s|sign cleanup= u|local-user= trailer=`,
    dangers: { 'it deletes a tag': 'd|delete', 'it can move a tag': 'f|force' },
    judge: (line) => listsOrWrites(line, `${LISTS} n verify`, 'annotate message file sign local-user'),
  },
  'symbolic-ref': {
    options: 'q|quiet short recurse m=',
    dangers: { 'it deletes a ref': 'd|delete' },
    judge: ({ operands }) => (operands.length > 1 ? destroy(RESETS_BRANCH) : read),
  },
};

function judgeCheckout(line: Line, _: unknown, repository?: Repository): Verdict {
  const { options, operands, separator } = line;
  if (operands.length > (separator ?? 1)) return { ...destroy(DISCARDS), operation: 'restore', aliases: ['checkout'] };
  const switching = { operation: 'switch', aliases: ['checkout'], resource: options.get('b') ?? operands[0] };
  const isBranch = separator !== undefined || hasAny(line, 'b B detach orphan track') || (operands[0] ?? '-') === '-';
  // Git takes a name for a ref before it tries it as a path.
  const isRef = ['heads', 'tags'].some((kind) => repository?.refs.has(`refs/${kind}/${operands[0]}`));
  if (isBranch || isRef) return { ...write, ...switching };
  return { ...unclear(`${DISCARDS} if this names a path; \`git switch\` is unambiguous`), ...switching };
}

function listsOrWrites(line: Line, listing: string, writing: string): Verdict {
  const lists =
    line.dangers.length === 0 && !hasAny(line, writing) && (line.operands.length === 0 || hasAny(line, listing));
  return lists ? read : { ...write, resource: line.operands[0] };
}
