import type { CommitRequest, Committed, FileChange, TreeName } from '@writ/engine-api';
import type { RunContext, Step } from '../model/context.ts';
import type { Repo } from '../model/place.ts';
import type { WorkLine } from '../model/stored/notes.ts';
import { keepTree, keptTree } from './kept.ts';
import { defaultMessage, oneLine } from './message.ts';
import { workspaceOf } from './workspace.ts';

/* A tree's pending work is all that its steps have changed and no commit holds yet. */

type Tree = { readonly tree: TreeName; readonly repo: Repo | undefined };

export type CommitOptions = Omit<CommitRequest, 'message'> & { readonly message?: string | undefined };

/** How many steps a commit's message lists. */
const MOST_LINES = 20;

/** Keeps what a step has left in a tree, so that it outlasts the worktree. */
export async function keepPending({ run }: Step, at: Tree, { kind, text }: WorkLine): Promise<void> {
  const { history } = await workspaceOf(run, at.repo);
  const line = { kind, text: oneLine(run, text) };
  if (!history || !keptTree(run, at)?.checkpoints) {
    await commitPending(run, at, {}, [line]);
    return;
  }
  const { commit, pending, changed } = await history.checkpoint(at.tree);
  const earlier = keptTree(run, at)?.work ?? [];
  const isNews = changed && earlier.length < MOST_LINES && !earlier.some(({ text }) => text === line.text);
  const work = pending && (isNews ? [...earlier, line] : earlier);
  keepTree(run, at, { commit: await pastBase(run, at, commit), pending, work: work || undefined });
}

/** Makes one commit of a tree's pending work, if it has any. */
export async function commitPending(
  run: RunContext,
  at: Tree,
  { message: given, ...options }: CommitOptions,
  work: readonly WorkLine[] = keptTree(run, at)?.work ?? [],
): Promise<Pick<Committed, 'commit' | 'made' | 'withheld'>> {
  const workspace = await workspaceOf(run, at.repo);
  const message = (changes: readonly FileChange[]) => given ?? defaultMessage(run, work, changes);
  const { commit, pending, made, withheld } = workspace.history
    ? await workspace.history.commit(at.tree, { ...options, message })
    : await commitWhole(run, at, given ?? work[0]?.text ?? run.state.start.capability);
  keepTree(run, at, {
    commit: await pastBase(run, at, commit),
    pending: at.tree.kind === 'lane' ? pending : undefined,
    problem: undefined,
    // The lines are needed again if the commit is taken back.
    ...(!options.provisional && { work: undefined }),
  });
  return { commit, made, withheld };
}

/** With a workspace that keeps no pending work apart. */
async function commitWhole(run: RunContext, at: Tree, message: string) {
  const { commit } = await (await workspaceOf(run, at.repo)).commit(at.tree, message);
  return { commit: commit ?? '', pending: undefined, made: false, withheld: [] };
}

/** Where the run goes on in a lane, the commit that was made as it stopped becomes pending work again. */
export async function takeBack(run: RunContext, at: Tree): Promise<void> {
  const provisional = keptTree(run, at)?.provisional;
  if (!provisional) return;
  const { history } = await workspaceOf(run, at.repo);
  if (!history) return;
  await history.takeBack(at.tree, provisional);
  const { commit, pending } = await history.checkpoint(at.tree);
  keepTree(run, at, { commit: await pastBase(run, at, commit), pending, provisional: undefined, problem: undefined });
}

async function pastBase(run: RunContext, { repo, tree }: Tree, commit: string): Promise<string | undefined> {
  return commit && commit !== (await (await workspaceOf(run, repo)).base(tree)) ? commit : undefined;
}
