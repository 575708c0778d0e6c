/*
 * A draft is one commit whose last line names its branch, its own tree and its parent. An amendment, a rebase or a
 * cherry-pick keeps that line and changes the tree or the parent, so the commit alone tells whether it is still Writ's.
 */

export interface Commit {
  readonly sha: string;
  readonly tree: string;
  /** Separated by spaces. */
  readonly parents: string;
  readonly message: string;
}

export function withTrailer(text: string, branch: string, { tree, parents }: Pick<Commit, 'tree' | 'parents'>): string {
  return `${text.trim()}\n\nWrit-Draft: ${branch} ${tree} ${parents}\n`;
}

export function isDraft(commit: Commit, branch: string): boolean {
  return /^\w+$/.test(commit.parents) && commit.message.endsWith(withTrailer('', branch, commit));
}

/** Reads the lines `sha`, `tree` and `parents`, and then the message. */
export function parseCommit([sha = '', tree = '', parents = '', ...message]: readonly string[]): Commit {
  return { sha, tree, parents, message: `${message.join('\n').trimEnd()}\n` };
}
