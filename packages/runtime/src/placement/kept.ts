import { canonicalJson } from '@writ/kernel';
import type { RunContext } from '../model/context.ts';
import { allNoted, noteRun, runNoted } from '../model/notes.ts';
import type { Target } from '../model/place.ts';
import type { RunState } from '../model/state/state.ts';
import type { TreeNote } from '../model/stored/notes.ts';
import { treeKey } from './target.ts';

type Tree = Pick<Target, 'repo' | 'tree'>;
type Made = Tree & { readonly worktree?: { readonly branch: string | null; readonly repository: string } | undefined };

export function keptTree({ state }: Pick<RunContext, 'state'>, tree: Tree): TreeNote | undefined {
  return runNoted(state, `tree ${treeKey(tree)}`);
}

export const keptTrees = (state: RunState): TreeNote[] => allNoted(state, 'tree');

export function keepTree(run: RunContext, { tree, repo, worktree }: Made, changes: Partial<TreeNote>): void {
  const before = keptTree(run, { tree, repo });
  const value = { tree, repo, branch: worktree?.branch, repository: worktree?.repository, ...before, ...changes };
  if (before && canonicalJson(before) === canonicalJson(value)) return;
  noteRun(run, `tree ${treeKey({ tree, repo })}`, value as TreeNote & typeof value);
}
