import type { Secrets } from '@writ/kernel';
import type { SpawnObserver } from './spawn.ts';

/** Keeps the worktrees of every run. */
export interface Workspaces {
  /** One run's trees in one repository. It makes nothing. Only the run's owner may call what changes them. */
  open(request: WorkspaceRequest): Promise<Workspace>;
  /** Fetches a remote's ref, and lends `use` a checkout of that commit which belongs to no run. */
  visit?<T>(
    request: Required<Pick<WorkspaceRequest, 'project' | 'repo'>> & Watch,
    use: (checkout: { readonly commit: string; readonly dir: string }) => Promise<T>,
  ): Promise<T>;
  /** The worktrees on this machine. */
  list(): Promise<KeptWorktree[]>;
  /** Saves what a worktree holds to a ref, and then removes it. Returns that ref. The caller must own the run. */
  remove(worktree: KeptWorktree): Promise<string>;
}

export interface WorkspaceRequest {
  readonly run: string;
  /** The project's folder. */
  readonly project: string;
  /** Work in a cached clone of this remote instead. A clone holds one primary a run: `apart` asks for another clone. */
  readonly repo?: { readonly url: string; readonly ref?: string; readonly apart?: boolean };
  /** Those that the run adds to a file are kept out of Writ's commits, its checkpoints and the mirror. */
  readonly secrets?: Secrets;
  /** A lane needs only primary's branch, so primary's files may wait for the first call that needs them. */
  readonly defersPrimary?: boolean;
}

/** `checkout` is the user's own folder. A `candidate` is a throwaway checkout of a lane merged with primary. */
export type TreeName =
  { readonly kind: 'checkout' | 'primary' | 'coord' } | { readonly kind: 'lane' | 'candidate'; readonly lane: string };

/** Every call is safe to repeat after the death of the process at any point. */
export interface Workspace {
  /** The trees are copied to a remote by `publish`, so one that is missing here may be on another machine. */
  readonly mirrored: boolean;
  /** Throws `invalid`, naming the cause, if the project has no commit for primary to begin at. */
  requireCommit(): Promise<void>;
  find(tree: TreeName): Promise<Worktree>;
  /** Makes a tree that is absent, and restores one that was deleted from its branch. */
  materialize(tree: TreeName, watch?: Watch): Promise<Worktree>;
  /** Primary, while it is only a branch. Asking does not check it out, and nor do `base`, `merge`, `advance` and `holds`. */
  deferredPrimary?(): Promise<Pick<Worktree, 'branch' | 'repository'> | undefined>;
  /** Copies in the files of the user's checkout that match these globs, and returns their paths. It replaces none. */
  beginSetUp(tree: TreeName, globs: readonly string[]): Promise<string[]>;
  /** Marks the tree as prepared. The files added since `beginSetUp` are left out of commits and stamps. */
  endSetUp(tree: TreeName): Promise<void>;
  /** What the tree holds now, ignored files aside. It changes no branch, index or file. */
  stamp(tree: TreeName): Promise<Stamp>;
  /** The commit that a lane or primary began at. */
  base(tree: TreeName): Promise<string | undefined>;
  /** Writes `files`, and commits all that has changed to the tree's branch. */
  commit(tree: TreeName, message: string, files?: Readonly<Record<string, string>>): Promise<Stamp>;
  /** Without it, a lane is committed after each step that writes there. */
  readonly history?: History;
  /** Without it, `onConflict` cannot mend a lane. */
  readonly merging?: Merging;
  /** Without it, a plan makes no worktree. Neither call saves anything. */
  readonly throwaway?: {
    /** Deletes a tree's folder, so that `materialize` makes it again from its refs. */
    drop(tree: TreeName): Promise<void>;
    /** Removes all of the run's trees and refs. */
    discard(): Promise<void>;
  };
  /** Between two commits or trees. Paths are relative to the project. */
  changes(from: string, to: string): Promise<FileChange[]>;
  /** The same as a patch. Text over the limit is cut and marked. */
  diff(from: string, to: string): Promise<string>;
  /** Merges a lane with primary's tip, moving neither. A conflict throws `conflict` and names its files. */
  merge(lane: string, message: string): Promise<Merge>;
  /** A fresh checkout of a merge, in place of any earlier candidate of that lane. */
  checkOut(lane: string, commit: string, watch?: Watch): Promise<Worktree>;
  discardCandidate(lane: string): Promise<void>;
  /** Moves primary, its index and its files. False if primary has left `onto` meanwhile, and nothing was moved. */
  advance(merge: Merge, watch?: Watch): Promise<boolean>;
  /** Whether primary's history holds this commit. */
  holds(commit: string): Promise<boolean>;
  /** Pushes the run's branches and checkpoints, and what is uncommitted in primary, to the mirror if there is one. */
  publish(watch?: Watch): Promise<void>;
}

/** Keeps a tree's pending work, which is all that no commit holds yet, apart from the history of its branch. */
export interface History {
  /** Saves the files to a ref from which `materialize` restores them. It changes no branch, index or file. */
  checkpoint(tree: TreeName): Promise<Checkpoint>;
  /** Makes one commit of the pending work. In the middle of a merge it throws `conflict`, and names the files. */
  commit(tree: TreeName, request: CommitRequest): Promise<Committed>;
  /** Makes the work of a provisional commit pending again, unless that commit has been built on or merged. */
  takeBack(tree: TreeName, commit: string): Promise<void>;
  findSecrets(tree: TreeName, search: SecretSearch): Promise<Leak[]>;
}

/** Brings primary's work into a lane. */
export interface Merging {
  /**
   * Leaves the lane in the middle of a merge with primary, as `git merge` would, and returns the files in conflict.
   * A merge that has begun is kept. Undefined if nothing conflicts, and then nothing has changed.
   */
  begin(lane: string): Promise<{ readonly conflicts: readonly string[] } | undefined>;
  /** Commits that merge with the files as they are. While one holds a conflict marker, it throws `conflict`. */
  finish(lane: string, message: string): Promise<void>;
  /** Moves the lane up to primary's tip, if primary holds all of it and no edit is in the way. */
  catchUp(lane: string): Promise<void>;
}

export interface Checkpoint {
  /** The tip of the tree's branch. */
  readonly commit: string;
  /** A commit of the files, if the branch lacks any of them. */
  readonly pending: string | undefined;
  /** The pending work differs from that of the last checkpoint. */
  readonly changed: boolean;
}

export interface CommitRequest {
  message(changes: readonly FileChange[]): string;
  /** Commits to the branch that a step has switched the tree to, instead of the tree's own. */
  readonly onHead?: boolean;
  /** `takeBack` may follow. */
  readonly provisional?: boolean;
}

export interface Committed extends Omit<Checkpoint, 'changed'> {
  /** The git tree of what is now committed. */
  readonly tree: string;
  /** False if there was nothing to commit. */
  readonly made: boolean;
  /** The files that were left uncommitted. */
  readonly withheld: readonly Leak[];
}

/** `revisions` may hold patterns. `since` is when the run began, which tells its commits in the user's checkout. */
export type SecretSearch =
  | { readonly in: 'files' | 'index' }
  | { readonly in: 'commits'; readonly revisions: readonly string[]; readonly since: number };

/** A known secret that the run has added. With no `path`, it is in the message of a commit or a tag. */
export type Leak = { readonly path: string | null; readonly secret: string; readonly commit?: string | undefined };

/** For the calls that may take long. */
export interface Watch extends SpawnObserver {
  readonly signal?: AbortSignal;
}

export interface Worktree {
  /** `absent` was never made. `deleted` was, and its folder is gone. */
  readonly state: 'present' | 'absent' | 'deleted';
  /** The top of the tree. */
  readonly root: string;
  /** The project's folder within it. */
  readonly dir: string;
  /** The branch that Writ keeps it on. For the checkout, the one that the user is on. */
  readonly branch: string | null;
  /** The git directory that all trees of this repository share. */
  readonly repository: string;
  /** Its set-up has ended, and nothing has been landed in it since. */
  readonly prepared: boolean;
  /** Submodules whose folders are empty. */
  readonly emptySubmodules: readonly string[];
}

/** `commit` is null where there is none yet. `tree` is of the files as they are, committed or not. */
export type Stamp = { readonly commit: string | null; readonly tree: string };
export type FileChange = { readonly path: string; readonly status: 'added' | 'modified' | 'deleted' };
/** Of a lane's `tip` with primary's. `commit` is `onto` if primary already holds the lane. */
export type Merge = { readonly onto: string; readonly tip: string; readonly commit: string };

export interface KeptWorktree {
  readonly run: string;
  readonly project: string;
  /** The remote, if it belongs to a cached clone. */
  readonly repo: string | null;
  readonly repository: string;
  readonly tree: TreeName;
  readonly root: string;
  readonly branch: string | null;
  /** `unchanged` is equal to its base, and primary holds all of a lane that has `landed`. Null if it cannot be told. */
  readonly work: 'unchanged' | 'changed' | 'landed' | null;
}

/** The branch that holds a run's result, where primary is a worktree. */
export function runBranch(run: string): string {
  return `writ/${run}`;
}

/** Text with its addresses as they may be shown. A token can stand in either half of `user:password@`, so both go. */
export function withoutLogin(text: string): string {
  return text.replace(/\b(https?:\/\/)[^/\s]*@/gi, '$1');
}
