import { WritError } from '@writ/kernel';
import { type Context, git } from '../program/run.ts';
import { type Commit, parseCommit } from './trailer.ts';

export async function readCommit(context: Context, name: string): Promise<Commit> {
  const args = ['log', '--max-count=1', '--format=%H%n%T%n%P%n%B', '--end-of-options', name, '--'];
  return parseCommit((await git(context, args)).split('\n'));
}

type Names = { readonly remote: string; readonly branch: string; readonly base: string };

/** Where the work in this folder left `base`, and the tip of `branch`. Both are as the last fetch saw them. */
export async function readStanding(context: Context, { remote, branch, base }: Names) {
  const [baseRef, branchRef] = [`refs/remotes/${remote}/${base}`, `refs/remotes/${remote}/${branch}`];
  const described = '%(refname)%0a%(objectname)%0a%(tree)%0a%(parent)%0a%(contents)';
  const format = `--format=%00%(HEAD)${described}`;
  const listing = await git(context, ['for-each-ref', format, 'refs/heads/', baseRef, branchRef]);
  const find = (start: string) => {
    const found = listing.split('\0').find((each) => each.startsWith(start));
    return found === undefined ? undefined : parseCommit(found.split('\n').slice(1));
  };
  const [head, tip, theirs] = [find('*'), find(` ${baseRef}\n`), find(` ${branchRef}\n`)];
  if (!tip) {
    throw new WritError('not_found', `no branch "${base}" has been fetched from ${remote}`, {
      hint: 'Fetch it, or name another base.',
    });
  }
  if (head?.sha === tip.sha) return { start: tip, theirs };
  return { start: await readCommit(context, (await git(context, ['merge-base', 'HEAD', tip.sha])).trim()), theirs };
}
