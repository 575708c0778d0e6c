import type { Reversal, Undo } from '@writ/engine-api';
import { currentBranch, isAncestor, resolve } from '../program/refs.ts';
import { type Context, git } from '../program/run.ts';
import { left, ready, undone } from './reversal.ts';
import { revertOf } from './revert.ts';

/* The undos of what changes only this repository. None of them touches a file that holds uncommitted work. */

const indexTree = async (context: Context) => (await git(context, ['write-tree'])).trim();
const names = async (context: Context, args: readonly string[]) =>
  (await git(context, ['diff', '--name-only', '--no-renames', '--no-relative', '-z', ...args, '--']))
    .split('\0')
    .slice(0, -1);

export const unstage: Undo<unknown, { staged: string[] }, 'command'> = {
  summary: 'unstages them',
  local: true,
  before: async (_, context) => ({ index: await indexTree(context) }),
  async inspect({ output, before }, context) {
    const subject = 'the index';
    const index = String(before.index);
    const staged = new Set(output.staged);
    const paths = (await names(context, ['--cached', index])).filter((path) => staged.has(path));
    if (paths.length === 0) return [undone(subject)];
    const [pending, edited] = [new Set(await names(context, ['--cached'])), new Set(await names(context, []))];
    const committed = paths.find((path) => !pending.has(path));
    if (committed) return [left(subject, `${committed} has been committed`)];
    // What is staged and no longer in the file would be lost.
    const changed = paths.find((path) => edited.has(path));
    if (changed) return [left(subject, `somebody has changed ${changed} since`)];
    const stdin = paths.map((path) => `:(top,literal)${path}`).join('\0');
    const args = ['reset', '--quiet', index, '--pathspec-from-file=-', '--pathspec-file-nul'];
    return [ready(subject, 'reset', () => git(context, args, { stdin }))];
  },
};

export const uncommit: Undo<unknown, { sha: string; branch: string | null }, 'command'> = {
  summary: 'takes the commit off its branch, unless it is published, and keeps its changes in the files',
  local: true,
  before: async (_, context) => ({ index: await indexTree(context) }),
  async inspect({ output: { sha, branch }, before }, context) {
    const commit = await inspectCommit(context, sha, branch);
    // `all` stages as it commits.
    const tree = await resolve(context, `${sha}^{tree}`);
    if (commit.state === 'left' || tree === before.index || branch !== (await currentBranch(context))) return [commit];
    const subject = 'the index';
    const now = await indexTree(context);
    if (now === before.index) return [commit, undone(subject)];
    if (now !== tree) return [commit, left(subject, 'somebody has staged something since')];
    return [
      commit,
      ready(subject, 'reset', () => git(context, ['reset', '--quiet', String(before.index), '--', ':/'])),
    ];
  },
};

async function inspectCommit(context: Context, sha: string, branch: string | null): Promise<Reversal> {
  const subject = `commit ${sha.slice(0, 10)}`;
  const ref = branch === null ? 'HEAD' : `refs/heads/${branch}`;
  const tip = await resolve(context, ref);
  if (!tip || !(await isAncestor(context, sha, tip)) || (await revertOf(context, sha, tip))) return undone(subject);
  if (tip !== sha) return left(subject, 'later commits build on it');
  const moveTo = (target: string | null) =>
    ready(
      subject,
      'reset',
      () => git(context, ['update-ref', '-m', 'writ: undo', ...(target ? [ref, target] : ['-d', ref]), sha]),
      branch ?? undefined,
    );

  const holders = await git(context, [
    'for-each-ref',
    '--format=%(refname:short)',
    `--contains=${sha}`,
    'refs/remotes',
  ]);
  const [holder] = holders.split('\n').filter(Boolean);
  if (!holder) return moveTo(await resolve(context, `${sha}^`));
  const revert = await revertOf(context, sha, holder);
  if (!revert) return left(subject, `it is published on ${holder}`);
  // The branch follows the remote, as a pull would take it, and the older undos bring the files into line.
  return (await resolve(context, `${revert}^`)) === sha
    ? moveTo(revert)
    : left(subject, `it is reverted on ${holder}, after other commits: pull that`);
}

export const untag: Undo<unknown, { name: string; commit: string }, 'command'> = {
  summary: 'deletes the tag',
  async inspect({ output: { name, commit } }, context) {
    const [subject, ref] = [`tag ${name}`, `refs/tags/${name}`];
    const object = await resolve(context, ref);
    if (!object) return [undone(subject)];
    if ((await resolve(context, `${object}^{commit}`)) !== commit)
      return [left(subject, 'somebody has moved it since')];
    return [ready(subject, 'tag', () => git(context, ['update-ref', '-d', ref, object]))];
  },
};

type Was = { readonly branch: string | null; readonly head: string | null; readonly existed: boolean };

export const switchBack: Undo<{ branch: string }, { branch: string; commit: string | null }, 'command'> = {
  summary: 'switches back, and deletes the branch if it is new',
  local: true,
  before: async ({ branch }, context): Promise<Was> => ({
    branch: await currentBranch(context),
    head: await resolve(context, 'HEAD'),
    existed: (await resolve(context, `refs/heads/${branch}`)) !== null,
  }),
  async inspect({ output: { branch, commit }, before }, context) {
    const was = before as Was;
    if (was.branch === branch) return [];
    const head = await inspectHead(context, branch, was);
    if (was.existed) return [head];
    const subject = `branch ${branch}`;
    const tip = await resolve(context, `refs/heads/${branch}`);
    if (!tip) return [head, undone(subject)];
    if (tip !== commit) return [head, left(subject, 'it holds later commits')];
    return [head, ready(subject, 'branch', () => git(context, ['branch', '--delete', '--force', '--', branch]))];
  },
};

async function inspectHead(context: Context, branch: string, was: Was): Promise<Reversal> {
  const now = await currentBranch(context);
  if (now === was.branch) return undone('HEAD');
  if (now !== branch) return left('HEAD', 'somebody has switched branches since');
  if (!was.head) return left('HEAD', 'the branch that it was on had no commit');
  const target = was.branch ? [was.branch] : ['--detach', was.head];
  const args = ['switch', '--quiet', '--no-guess', '--no-overwrite-ignore', ...target];
  return ready('HEAD', 'switch', () => git(context, args), was.branch ?? undefined);
}
