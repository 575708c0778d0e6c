import { WritError } from '@writ/kernel';
import { failure } from './failure.ts';
import { type Caller, git, tryGit } from './run.ts';

const NO_SUCH_REMOTE = 2;

/** Where a push to this remote goes, which need not be where it fetches from. */
export async function pushUrl(context: Caller, remote: string): Promise<string> {
  const args = ['remote', 'get-url', '--push', '--all', '--', remote];
  const reply = await tryGit(context, args);
  if (reply.exitCode === NO_SUCH_REMOTE) {
    if (/[/:.]/.test(remote)) return remote;
    throw new WritError('not_found', `the repository has no remote named "${remote}"`, {
      hint: 'See its remotes with `git remote -v`.',
    });
  }
  if (reply.exitCode !== 0) throw failure(args, reply);
  const [url = remote, ...others] = reply.stdout.trimEnd().split('\n');
  if (others.length === 0) return url;
  throw new WritError('unprocessable', `the remote "${remote}" has ${others.length + 1} push URLs`, {
    hint: 'Push to each URL in a step of its own, so that each outcome is known.',
  });
}

/** The remote's refs that match any pattern, by full name. */
export async function remoteRefs(
  context: Caller,
  url: string,
  patterns: readonly string[],
): Promise<Map<string, string>> {
  return refTable(await git(context, ['ls-remote', '--refs', '--', url, ...patterns], { remote: url }));
}

export async function localTags(context: Caller): Promise<Map<string, string>> {
  return refTable(await git(context, ['for-each-ref', '--format=%(objectname)%09%(refname)', 'refs/tags']));
}

function refTable(text: string): Map<string, string> {
  return new Map(Array.from(text.matchAll(/^(\w+)\t(.+)$/gm), ([, sha = '', ref = '']) => [ref, sha]));
}
