import type { RunContext } from '../model/context.ts';
import { noteRun } from '../model/notes.ts';
import type { Target } from '../model/place.ts';
import { treeKey } from './target.ts';

type Tree = Pick<Target, 'repo' | 'tree'>;

const noteOf = (tree: Tree) => `untrusted ${treeKey(tree)}` as const;

/** Whether an agent of this run has written to a tree, or to what it was branched or merged from. */
export function isUntrusted(run: RunContext, tree: Tree): boolean {
  return run.state.notes.has(noteOf(tree));
}

/** Call it before an agent starts. The mark is on disk when it returns, and is never taken back. */
export async function markUntrusted(run: RunContext, tree: Tree): Promise<void> {
  if (!isUntrusted(run, tree)) noteRun(run, noteOf(tree), true);
  await run.flush({ sync: true });
}

/** Call it before a tree takes content from these others. */
export async function inheritTrust(run: RunContext, tree: Tree, ...sources: Tree[]): Promise<void> {
  if (sources.some((source) => isUntrusted(run, source))) await markUntrusted(run, tree);
}
