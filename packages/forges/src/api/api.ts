import type { Calls, Classified, Effect, OperationContext, Undo } from '@writ/engine-api';
import type {
  Branch,
  ChangedFile,
  Commit,
  FileEntry,
  Issue,
  Job,
  Label,
  Post,
  Pull,
  Release,
  Repository,
  Run,
} from './things.ts';

export type Rest = Calls['rest'];
export type Context = Pick<OperationContext<'rest'>, 'call' | 'sleep'>;

/** One forge's requests. The everyday operations, with their probes and undos, are written once on top of these. */
export interface ForgeApi {
  /** What the name of a repository, and of its owner, may be. */
  readonly names: { readonly repo: RegExp; readonly owner: RegExp };
  /** An operation as policy sees it, with the names that the forge's own routes give it. */
  action(name: string, facts: Facts): Classified;
  /** The login behind the credential. An app's token has none. */
  viewer(call: Rest): Promise<string | undefined>;
  /** A text as the forge gives it back, where it tidies what it stores. */
  asStored?(text: string): string;
  readonly repos: Repos;
  readonly issues: Issues;
  readonly comments: Comments;
  readonly pulls: Pulls;
  readonly labels: Labels;
  readonly files: Files;
  readonly releases: Releases;
  readonly tags: Tags;
  readonly runs: Runs;
}

export interface Facts {
  readonly effect: Effect;
  readonly resource?: string | undefined;
  readonly detail?: string | undefined;
}

export type InRepo = { readonly repo: string };
export type Numbered = InRepo & { readonly number: number };
/** GitLab numbers issues and merge requests apart, so `on` says which is meant. */
export type Thread = Numbered & { readonly on?: 'issue' | 'pr' };
export type Limited = { readonly limit?: number };
export type Direction = 'asc' | 'desc';

// A `view` throws `not_found` where a `get` gives null.

export interface Repos {
  list(call: Rest, query: RepoQuery): Promise<Repository[]>;
  view(call: Rest, repo: string): Promise<Repository>;
  create(call: Rest, repo: string, settings: RepoSettings): Promise<Repository>;
  delete(call: Rest, repo: string): Promise<unknown>;
  branch(call: Rest, repo: string, name: string): Promise<Branch>;
  /** Whether it holds more than this many commits or branches, or any issue, pull request or release. */
  isUsed(call: Rest, repo: string, firstCommits: number): Promise<boolean>;
}

export type RepoQuery = Limited & {
  owner?: string;
  sort?: 'created' | 'updated' | 'pushed' | 'full_name';
  direction?: Direction;
};
export type RepoSettings = { description?: string; homepage?: string; private?: boolean; auto_init?: boolean };

export interface Issues {
  /** Newest first, unless the query says otherwise. Its `repo` may be an organization. */
  list(call: Rest, query: IssueQuery): Promise<Issue[]>;
  view(call: Rest, issue: Numbered): Promise<Issue>;
  create(call: Rest, repo: string, fields: IssueFields & { milestone?: number }): Promise<Issue>;
  update(call: Rest, issue: Numbered, fields: IssueFields & IssueState): Promise<Issue>;
  addLabels(call: Rest, issue: Numbered, names: readonly string[]): Promise<readonly Label[]>;
  removeLabel(call: Rest, issue: Numbered, label: Label): Promise<unknown>;
}

export type IssueQuery = InRepo &
  Limited & {
    state?: 'open' | 'closed' | 'all';
    labels?: string[];
    assignee?: string;
    creator?: string;
    milestone?: string;
    filter?: 'assigned' | 'created' | 'mentioned' | 'subscribed' | 'repos' | 'all';
    since?: string;
    sort?: 'created' | 'updated' | 'comments';
    direction?: Direction;
  };
export type IssueFields = { title?: string; body?: string; labels?: string[]; assignees?: string[] };
export type IssueState = { state?: 'open' | 'closed'; reason?: 'completed' | 'not_planned' };

export interface Comments {
  /** Oldest first. */
  list(call: Rest, thread: Thread & Limited): Promise<Post[]>;
  get(call: Rest, thread: Thread, id: number): Promise<Post | null>;
  create(call: Rest, thread: Thread, body: string): Promise<Post>;
  update(call: Rest, thread: Thread, id: number, body: string): Promise<Post>;
  delete(call: Rest, thread: Thread, id: number): Promise<unknown>;
}

export interface Pulls {
  /** Newest first. They may lack what only `view` tells, such as `mergeable`. */
  list(call: Rest, query: PullQuery): Promise<Pull[]>;
  view(call: Rest, pull: Numbered): Promise<Pull>;
  /** Whether the forge may still be working out if it conflicts. */
  isChecking(pull: Pull): boolean;
  create(call: Rest, repo: string, proposal: Proposal): Promise<Pull>;
  update(call: Rest, repo: string, pull: Pull, fields: PullFields): Promise<Pull>;
  merge(context: Context, merge: Merge): Promise<{ merged: boolean; sha: string | null }>;
  /** Without it a merge stays. */
  readonly undoMerge?: Undo<Numbered, unknown, 'rest'>;
  files(call: Rest, pull: Numbered & Limited): Promise<ChangedFile[]>;
  diff(call: Rest, pull: Numbered): Promise<string>;
  /** Oldest first. */
  commits(call: Rest, pull: Numbered): Promise<Commit[]>;
  checks(call: Rest, pull: Numbered & { actions_only?: boolean }): Promise<readonly object[]>;
  reviews(call: Rest, pull: Numbered): Promise<Post[]>;
  review(call: Rest, review: Review): Promise<Post>;
}

/** A `head` in a fork is `OWNER:BRANCH`. */
export type PullQuery = InRepo &
  Limited & { state: 'open' | 'closed' | 'merged' | 'all'; head?: string; base?: string };
export type Proposal = { head: string; base: string; title: string; body?: string; draft?: boolean };
export type PullFields = { title?: string; body?: string; state?: 'open' | 'closed' };
export type Merge = Numbered & {
  method?: 'merge' | 'squash' | 'rebase';
  sha?: string;
  commit_title?: string;
  commit_message?: string;
  queue?: boolean;
};
export type Review = Numbered & {
  event: 'COMMENT' | 'APPROVE' | 'REQUEST_CHANGES';
  body: string;
  sha?: string;
  comments?: { path: string; line: number; body: string }[];
};

export interface Labels {
  list(call: Rest, query: InRepo & Limited): Promise<Label[]>;
  get(call: Rest, repo: string, name: string): Promise<Label | null>;
  /** At least one open issue or pull request that has it, if there is any. */
  users(call: Rest, repo: string, label: Label): Promise<{ number: number }[]>;
  create(call: Rest, repo: string, fields: LabelFields): Promise<Label>;
  update(call: Rest, repo: string, label: Label, fields: LabelFields): Promise<Label>;
  delete(call: Rest, repo: string, label: Label): Promise<unknown>;
}

export type LabelFields = { name: string; color?: string; description?: string };

export interface Files {
  /** A large file comes without its bytes. */
  get(call: Rest, file: FileAt): Promise<(FileEntry & { bytes?: Buffer }) | null>;
  blob(call: Rest, repo: string, sha: string): Promise<Buffer>;
  /** `replaces` is the blob that must be there, or undefined for a new file. */
  put(call: Rest, edit: FileEdit & { bytes: Buffer; replaces: string | undefined }): Promise<Committed>;
  delete(call: Rest, edit: FileEdit & { replaces: string }): Promise<unknown>;
  /** The latest commits that touch the file. */
  history(call: Rest, file: FileAt, count: number): Promise<Commit[]>;
}

export type FileAt = InRepo & { path: string; ref?: string };
export type FileEdit = InRepo & { path: string; branch?: string; message: string };
export type Committed = { content: FileEntry; commit: { sha: string; html_url: string } };

export interface Releases {
  list(call: Rest, query: InRepo & Limited): Promise<Release[]>;
  /** Without a tag, the latest. */
  get(call: Rest, repo: string, tag: string | undefined): Promise<Release | null>;
  create(call: Rest, release: NewRelease): Promise<Release>;
  /** Finds one again, though it may be a draft. */
  reread(call: Rest, repo: string, release: Release): Promise<Release | null>;
  /** Its tag stays. */
  delete(call: Rest, repo: string, release: Release): Promise<unknown>;
}

export type NewRelease = InRepo & {
  tag: string;
  target?: string;
  name?: string;
  body: string;
  draft?: boolean;
  prerelease?: boolean;
  generate_release_notes?: boolean;
};

export interface Tags {
  /** What the tag points at. */
  get(call: Rest, repo: string, tag: string): Promise<string | undefined>;
  /** The commit that a branch or a commit's name stands for. */
  resolve(call: Rest, repo: string, ref: string): Promise<string | undefined>;
  delete(call: Rest, repo: string, tag: string): Promise<unknown>;
}

export interface Runs {
  view(call: Rest, run: RunOf): Promise<Run>;
  jobs(call: Rest, run: RunOf): Promise<Job[]>;
  /** Null if the job has none. */
  log(call: Rest, repo: string, job: number): Promise<string | null>;
  rerun(call: Rest, run: RunOf & { failed?: boolean }): Promise<unknown>;
}

export type RunOf = InRepo & { id: number };
