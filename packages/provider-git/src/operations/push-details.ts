import { resolve } from '../program/refs.ts';
import { remoteRefs } from '../program/remote.ts';
import { type Context, git } from '../program/run.ts';
import type { PinnedPush } from './push-pin.ts';

const MOST_LINES = 100;
/** Keeps the command line short where the remote has very many branches. */
const MOST_BRANCHES = 500;

/** The commits that a push adds to its ref and the files that they touch, and the commits that it removes. */
export async function describePush(context: Context, url: string, { ref, commit, replaces }: PinnedPush) {
  const theirs = await remoteRefs(context, url, [ref, 'refs/heads/*']);
  const tip = theirs.get(ref);
  // A new ref, or one whose tip was never fetched, is compared with all the remote's branches.
  const known = tip && (await resolve(context, `${tip}^{commit}`));
  const bases = known ? [known] : [...new Set(theirs.values())].slice(0, MOST_BRANCHES);
  const log = async (options: readonly string[], from: string, without: readonly string[]) => {
    const range = [from, ...without.map((base) => `^${base}`)];
    const text = await git(context, ['log', '--ignore-missing', '--no-show-signature', ...options, ...range, '--']);
    const lines = [...new Set(text.split('\n').filter(Boolean))];
    return lines.length > MOST_LINES ? [...lines.slice(0, MOST_LINES), `and ${lines.length - MOST_LINES} more`] : lines;
  };
  const subjects = ['--format=%h %s (%an)'];
  const details: Record<string, string[]> = {};
  if (commit) {
    details.commits = await log(subjects, commit, bases);
    details.files = await log(['--format=', '--name-only', '--no-renames', '--cc'], commit, bases);
  }
  if (replaces) {
    details['removed commits'] = (await resolve(context, `${replaces}^{commit}`))
      ? await log(
          subjects,
          replaces,
          commit ? [commit] : [...theirs].flatMap(([name, sha]) => (name === ref ? [] : sha)).slice(0, MOST_BRANCHES),
        )
      : [`${replaces} and perhaps more, which were never fetched here`];
  }
  return details;
}
