import type { TreeName, Worktree } from '@writ/engine-api';
import type { Surface } from './topology.ts';
export type Repo = { readonly url: string; readonly ref?: string | undefined };

/** A tree that steps work in (primary, a lane, coord or the user's checkout), whether or not it exists yet. */
export interface Target {
  /** A `candidate` is a lane merged with primary, while `land` judges it. */
  readonly surface: Surface | 'candidate';
  /** The lane that was asked for, even if the run has no worktrees and uses primary instead. */
  readonly lane: string | null;
  readonly repo: Repo | undefined;
  /** Undefined for the lane of a step that has none. */
  readonly tree: TreeName | undefined;
}

/** Where an action happens. */
export interface Place extends Target {
  readonly tree: TreeName;
  readonly directory: string;
  /** An agent has written to this tree, or to one that it came from. */
  readonly untrusted: boolean;
  /** Marks the tree as untrusted from now on. */
  distrust?(): Promise<void>;
  /** Absent for the user's checkout, which is used without asking git. */
  readonly worktree?: Worktree | undefined;
}
