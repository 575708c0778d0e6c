import { WritError } from '@writ/kernel';
import { isRefName } from '../names.ts';
import { type Caller, git } from './run.ts';

/** Refuses a commit or range in which a name stands for different commits. Git would take the tag, and at most warn. */
export async function refuseAmbiguous(context: Caller, revision: string | undefined): Promise<void> {
  for (const name of shortNamesIn(revision)) {
    const refs = refsNamed(name);
    const format = '--format=%(objectname)%09%(refname)%0a%(*objectname)%09%(refname)^{}';
    refuseSeveral(name, refs, await git(context, ['for-each-ref', format, ...refs]));
  }
}

export async function refuseAmbiguousOnRemote(context: Caller, remote: string, ref: string): Promise<void> {
  for (const name of shortNamesIn(ref)) {
    const refs = refsNamed(name);
    const patterns = refs.flatMap((each) => [each, `${each}^{}`]);
    refuseSeveral(name, refs, await git(context, ['ls-remote', '--', remote, ...patterns], { remote }));
  }
}

/** The names that git must look up: `v1` and `main` in `v1~2..main`. */
function shortNamesIn(revision = ''): string[] {
  const ends = revision.replace(/:.*/, '').split(/\.{2,3}/);
  const names = ends.map((end) => end.replace(/^\^/, '').replace(/[~^].*/, ''));
  return names.filter((name) => isRefName(name) && !/^(refs\/|(HEAD|@|[0-9a-f]{40})$)/.test(name));
}

/** In the order in which git tries them. */
function refsNamed(name: string): string[] {
  return [`refs/${name}`, `refs/tags/${name}`, `refs/heads/${name}`, `refs/remotes/${name}`];
}

/** `listing` is in the form of `ls-remote`, where an annotated tag is followed by its commit. */
function refuseSeveral(name: string, refs: readonly string[], listing: string): void {
  const commits = new Map(Array.from(listing.matchAll(/^(\w+)\t([^\s^]+)/gm), ([, sha, ref]) => [ref, sha]));
  const found = refs.filter((ref) => commits.has(ref));
  if (new Set(found.map((ref) => commits.get(ref))).size < 2) return;
  throw new WritError('invalid', `"${name}" is ambiguous: it names ${found.join(' and ')}`, {
    hint: 'Write the one that you mean in full.',
  });
}
