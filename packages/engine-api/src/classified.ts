export type Effect = 'read' | 'write' | 'destroy';

/** An action in a provider's own words, however it was spelled. */
export interface Classified {
  /** Such as `repo delete`. */
  readonly operation: string;
  readonly effect: Effect;
  readonly resource?: string;
  /** The effect before the project's own settings changed it. A floor judges this one. */
  readonly floorEffect?: Effect;
  /** Other names of the same action. A rule that names one of them matches too. */
  readonly aliases?: readonly string[];
  /** Why it has this effect, where the name does not say: `a forced push`. */
  readonly detail?: string;
  /** A read that blocks until something happens, such as a rollout. A plan leaves it for the run. */
  readonly waits?: boolean;
  /** It stays on this machine. Otherwise it may reach a platform. */
  readonly local?: boolean;
  /** The effect is the worst that it could be, because Writ cannot tell what it does. */
  readonly unclear?: boolean;
  /** What a push changes. `default` is main, master or the HEAD of the remote. */
  readonly push?: {
    readonly to: 'default' | 'branch' | 'tag' | 'unknown';
    readonly force?: 'plain' | 'lease';
    readonly deletes?: boolean;
  };
  /** The local revision that it sends to another repository: `HEAD`, a branch, a tag, or a pattern such as `refs/tags/*`. */
  readonly publishes?: string;
  /** The local work that it would lose. */
  readonly discards?: readonly Discard[];
  /** The same action in the words of another provider. A `deny` or `ask` rule on one of these matches too. */
  readonly also?: readonly { readonly provider: string; readonly operation: string; readonly resource?: string }[];
  /** Absolute paths of files that decide what it does. An approval holds while their content is the same. */
  readonly boundTo?: readonly string[];
}

export interface Discard {
  /** `changes` are those to tracked files. `history` is what only the reflog or unreachable commits hold. */
  readonly kind: 'changes' | 'untracked' | 'ignored' | 'stash' | 'branch' | 'tag' | 'worktree' | 'history';
  /** The branch, the tag or the folder of the worktree, if it is known. */
  readonly name?: string;
  /** Where git runs, after any `-C`. Undefined if it cannot be known. */
  readonly directory?: string;
}
