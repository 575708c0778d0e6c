import type { Reversal } from '@writ/engine-api';
import { failure } from '../program/failure.ts';
import { isAncestor, resolve } from '../program/refs.ts';
import { type Context, git, tryGit } from '../program/run.ts';
import { classifyPush } from '../refspec.ts';
import { left, ready, undone } from './reversal.ts';
import { commitRevert, commitsIn, revertedTree, revertOf, revertsIn } from './revert.ts';

/** One ref of a remote: what it held before a push, what the push set, and what it holds now. */
export type PushedRef = Readonly<
  Record<'remote' | 'url' | 'ref', string> & Record<'was' | 'set' | 'tip', string | null>
>;

/** Removes a ref that the push made, brings back one that it deleted, and reverts the commits that it added to a branch. */
export async function inspectPushed(context: Context, pushed: PushedRef): Promise<Reversal> {
  const { remote, url, ref, was, set, tip } = pushed;
  const resource = classifyPush(remote, `${ref}:${ref}`).resource ?? ref;
  const subject = resource;
  const moveTo = (object: () => Promise<string> | string) =>
    ready(subject, 'push', async () => send(context, pushed, await object()), resource);
  if (tip === was) return undone(subject);
  if (!set && was && !tip) {
    return (await resolve(context, `${was}^{object}`))
      ? moveTo(() => was)
      : left(subject, `this clone lacks ${was}, which it pointed at`);
  }
  if (!tip || !set) return left(subject, `somebody has ${tip ? 'made it again' : 'deleted it'} since`);
  if (!was && tip === set) return moveTo(() => '');
  if (!ref.startsWith('refs/heads/')) return left(subject, 'a published tag is never moved');

  if (!(await resolve(context, `${tip}^{commit}`)))
    await git(context, ['fetch', '--quiet', '--no-tags', '--no-write-fetch-head', '--refmap=', '--', url, ref], {
      remote: url,
    });
  if (!(await isAncestor(context, set, tip))) return left(subject, 'somebody has rewritten it since');
  if (!was)
    return (await isAllReverted(context, `${set}..${tip}`))
      ? moveTo(() => '')
      : left(subject, 'somebody has pushed to it since');
  if (!(await isAncestor(context, was, set)))
    return left(subject, `the push was forced, and going back to ${was} would rewrite history again`);
  if (await revertOf(context, set, tip)) return undone(subject);
  const tree = await revertedTree(context, was, set, tip);
  if (!tree) return left(subject, 'a revert does not merge with what was pushed since');
  return moveTo(() => commitRevert(context, `${was}..${set}`, tree, tip));
}

/** As after a run's later push to the same branch has been undone. */
async function isAllReverted(context: Context, range: string): Promise<boolean> {
  const ours = new Set([...(await revertsIn(context, range))].flat(2));
  return (await commitsIn(context, range)).every((commit) => ours.has(commit));
}

/** The lease has the remote refuse it unless the ref is still as it was read. No commit is ever replaced. */
async function send(context: Context, { remote, url, ref, tip }: PushedRef, object: string): Promise<void> {
  const options = [
    '--porcelain',
    '--no-follow-tags',
    '--recurse-submodules=no',
    `--force-with-lease=${ref}:${tip ?? ''}`,
  ];
  const reply = await tryGit(context, ['push', ...options, '--', remote, `${object}:${ref}`], { remote: url });
  if (reply.exitCode !== 0) throw failure(['push'], reply, !/^!\t/m.test(reply.stdout));
}
