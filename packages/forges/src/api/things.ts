// What a forge holds, in the words of GitHub's REST API. A reply may hold more fields, and those pass through.

export type Account = { readonly login: string; readonly type?: string };

export type Repository = {
  readonly id: number;
  readonly full_name: string;
  readonly default_branch: string;
};

export type Branch = { readonly name: string; readonly protected: boolean; readonly commit: { readonly sha: string } };

export type Label = {
  readonly id: number;
  readonly name: string;
  /** Six hex digits. */
  readonly color: string;
  readonly description: string | null;
};

/** An issue, pull request, comment, review or release. */
export type Post = { readonly id: number; readonly body?: string | null; readonly user?: Account | null };

export type Issue = Post & {
  readonly number: number;
  readonly title: string;
  readonly state: 'open' | 'closed';
  readonly created_at: string;
  readonly closed_at: string | null;
  readonly labels: readonly Label[];
  readonly assignees: readonly Account[];
};

export type Pull = Issue & {
  readonly draft: boolean;
  readonly head: { readonly ref: string; readonly sha: string; readonly repo: { readonly id: number } | null };
  readonly base: { readonly ref: string; readonly sha: string; readonly repo: { readonly id: number } | null };
  readonly merged: boolean;
  readonly merged_at: string | null;
  /** Whether it is free of conflicts. Null while the forge does not say. */
  readonly mergeable: boolean | null;
  readonly merge_commit_sha: string | null;
};

export type Release = Post & {
  readonly tag_name: string;
  readonly name: string | null;
  readonly draft: boolean;
  readonly assets?: readonly unknown[];
};

export type Check = {
  readonly name: string;
  readonly status: 'queued' | 'in_progress' | 'completed';
  readonly conclusion: string | null;
  readonly html_url: string | null;
};

export type Run = Check & {
  readonly id: number;
  readonly head_branch: string | null;
  readonly head_sha: string;
  readonly event: string;
  readonly run_attempt: number;
};

export type Job = { readonly id: number; readonly name: string } & Pick<Check, 'status' | 'conclusion'>;

export type ChangedFile = {
  readonly filename: string;
  readonly status: string;
  readonly additions: number;
  readonly deletions: number;
};

export type Signature = { readonly name: string; readonly email: string };

export type Commit = {
  readonly sha: string;
  readonly html_url: string;
  readonly commit: { readonly message: string; readonly author: Signature; readonly committer: Signature };
};

export type FileEntry = { readonly name: string; readonly path: string; readonly sha: string; readonly size: number };
