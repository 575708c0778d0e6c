/** What one action could take from the worktree at `root`. */
export interface Loss {
  readonly root: string;
  /** Changes to tracked files, staged or not. */
  readonly changes?: boolean;
  readonly untracked?: boolean;
  /** The changed and untracked files in one place. `covers` takes an absolute path. */
  readonly files?: { readonly under: string; covers(path: string): boolean };
  /** The commits of the branch that is checked out. */
  readonly head?: boolean;
  readonly stashes?: boolean;
  /** A branch or a tag. With a slash at its end, any of them. */
  readonly ref?: string;
}

/** The work in one worktree that only a copy can bring back. It is stored as JSON, beside the copies. */
export interface Work {
  readonly root: string;
  /** The `.git` folder, which outlives a worktree. */
  readonly repository: string;
  readonly head?: string | undefined;
  readonly branch?: string | undefined;
  /** The call may move the branch off `head`. */
  readonly resets: boolean;
  readonly files: readonly SavedFile[];
  readonly refs: readonly { readonly name: string; readonly object: string }[];
  readonly stashes: readonly { readonly commit: string; readonly message: string }[];
}

export interface SavedFile {
  /** From the root. */
  readonly path: string;
  /** False if the change is that it was deleted. */
  readonly exists: boolean;
  /** Its blob in `HEAD`, if it is tracked there. */
  readonly committed?: string | undefined;
  /** Its entry in the index, if that differs from `HEAD`. A mode of zeros is a staged deletion. */
  readonly staged?: { readonly mode: string; readonly blob: string } | undefined;
}

export const isNothing = (id: string): boolean => /^0+$/.test(id);
