import type { Run } from '../drive/run.ts';
import { type Target, treeKey } from './target.ts';

type Tree = Pick<Target, 'repo' | 'tree'>;

const noteOf = (tree: Tree) => `untrusted ${treeKey(tree)}`;

/** Whether an agent of this run has written to a tree, or to what it was branched or merged from. */
export function isUntrusted(run: Run, tree: Tree): boolean {
  return run.state.notes.has(noteOf(tree));
}

/** Call it before an agent starts. The mark is on disk when it returns, and is never taken back. */
export async function markUntrusted(run: Run, tree: Tree): Promise<void> {
  if (!isUntrusted(run, tree)) run.record({ type: 'run.noted', name: noteOf(tree), value: true });
  await run.flush({ sync: true });
}

/** Call it before a tree takes content from these others. */
export async function inheritTrust(run: Run, tree: Tree, ...sources: Tree[]): Promise<void> {
  if (sources.some((source) => isUntrusted(run, source))) await markUntrusted(run, tree);
}
