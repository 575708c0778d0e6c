import { type Context, git, tryGit } from '../program/run.ts';

/** Marks a commit that an undo has made, and names one that it takes back. */
const TRAILER = 'Writ-Reverts: ';

/** The commits in a range that are reverts of Writ's, each with those that it takes back. */
export async function revertsIn(context: Context, range: string): Promise<Map<string, string[]>> {
  const log = await git(context, ['log', '-z', '--format=%H%n%B', `--grep=^${TRAILER}`, range, '--']);
  const entries = log
    .split('\0')
    .filter(Boolean)
    .map((entry): [string, string[]] => {
      const [sha = '', ...lines] = entry.split('\n');
      return [sha, lines.filter((line) => line.startsWith(TRAILER)).map((line) => line.slice(TRAILER.length))];
    });
  return new Map(entries);
}

export async function revertOf(context: Context, commit: string, tip: string): Promise<string | undefined> {
  return [...(await revertsIn(context, `${commit}..${tip}`))].find(([, reverted]) => reverted.includes(commit))?.[0];
}

export async function commitsIn(context: Context, range: string): Promise<string[]> {
  return (await git(context, ['rev-list', range, '--'])).split('\n').filter(Boolean);
}

/** The tree of `tip` without what `base..commit` changed, or null if later changes conflict. It moves no ref. */
export async function revertedTree(
  context: Context,
  base: string,
  commit: string,
  tip: string,
): Promise<string | null> {
  if (tip === commit) return `${base}^{tree}`;
  const inverse = await git(context, ['commit-tree', '--no-gpg-sign', '-p', commit, '-m', 'inverse', `${base}^{tree}`]);
  const merged = await tryGit(context, ['merge-tree', '--write-tree', tip, inverse.trim()]);
  return merged.exitCode === 0 ? merged.stdout.trim() : null;
}

/** Makes the commit that takes back `range`, on top of `tip`. */
export async function commitRevert(context: Context, range: string, tree: string, tip: string): Promise<string> {
  const commits = await commitsIn(context, range);
  const subject = (await git(context, ['log', '-1', '--format=%s', range, '--'])).trim();
  const more = commits.length > 1 ? ` and ${commits.length - 1} before it` : '';
  const stdin = `Revert "${subject}"${more}\n\n${commits.map((each) => TRAILER + each).join('\n')}\n`;
  const signs = (await tryGit(context, ['config', '--type=bool', 'commit.gpgSign'])).stdout.trim() === 'true';
  return (await git(context, ['commit-tree', ...(signs ? ['-S'] : []), '-p', tip, tree], { stdin })).trim();
}
