import type { TreeName } from '@writ/engine-api';
import { canonicalJson, type Json } from '@writ/kernel';
import type { RunContext } from '../model/context.ts';
import type { Repo, Target } from '../model/place.ts';
import type { RunState } from '../model/state/state.ts';
import { treeKey } from './target.ts';

/** What the journal knows of a worktree that the run has made. */
export type Kept = {
  readonly tree: TreeName;
  readonly repo?: Repo | undefined;
  readonly branch: string;
  /** The git directory that holds the branch. */
  readonly repository: string;
  /** The commit that a lane began at. */
  readonly base?: string | undefined;
  /** The branch's tip, once it has left its base. */
  readonly commit?: string | undefined;
  /** The lane's steps leave checkpoints. In a lane that was made without, each step leaves a commit. */
  readonly checkpoints?: boolean | undefined;
  /** A commit of the lane's files, while its branch lacks some. */
  readonly pending?: string | undefined;
  /** A line for each step that the pending work came from. */
  readonly work?: readonly WorkLine[] | undefined;
  /** The commit of the pending work that was made as the run stopped. It is taken back if the run goes on. */
  readonly provisional?: string | undefined;
  /** The tip of a lane when it was last landed. */
  readonly landed?: string | undefined;
  /** Why the files that are left in it could not be committed. */
  readonly problem?: string | undefined;
};

/** A `prompt` says what the work is for, and a `command` how it was done. */
export type WorkLine = { readonly kind: 'prompt' | 'command' | 'other'; readonly text: string };

type Tree = Pick<Target, 'repo' | 'tree'>;
type Made = Tree & { readonly worktree?: { readonly branch: string | null; readonly repository: string } | undefined };

const PREFIX = 'tree ';

export function keptTree({ state }: RunContext, tree: Tree): Kept | undefined {
  return state.notes.get(PREFIX + treeKey(tree)) as Kept | undefined;
}

export function keptTrees({ notes }: RunState): Kept[] {
  return [...notes].filter(([name]) => name.startsWith(PREFIX)).map(([, value]) => value as unknown as Kept);
}

export function keepTree(run: RunContext, { tree, repo, worktree }: Made, news: Partial<Kept>): void {
  const before = keptTree(run, { tree, repo });
  const value = { tree, repo, branch: worktree?.branch, repository: worktree?.repository, ...before, ...news };
  if (before && canonicalJson(before) === canonicalJson(value)) return;
  run.record({ type: 'run.noted', name: PREFIX + treeKey({ tree, repo }), value: value as unknown as Json });
}
