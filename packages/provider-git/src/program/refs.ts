import { WritError } from '@writ/kernel';
import { refuseAmbiguous } from './ambiguity.ts';
import { askGit, type Context, tryGit } from './run.ts';

/** The object that a name stands for, or null. */
export function resolve(context: Context, name: string): Promise<string | null> {
  return askGit(context, ['rev-parse', '--quiet', '--verify', '--end-of-options', name]);
}

export async function mustResolve(context: Context, name: string, type: 'commit' | 'object'): Promise<string> {
  await refuseAmbiguous(context, name);
  const sha = await resolve(context, `${name}^{${type}}`);
  if (sha) return sha;
  throw new WritError('not_found', `the repository has no commit, branch or tag for "${name}"`);
}

/** The branch that is checked out, or null if HEAD is detached. */
export async function currentBranch(context: Context): Promise<string | null> {
  const ref = await askGit(context, ['symbolic-ref', '--quiet', 'HEAD']);
  return ref?.replace(/^refs\/heads\//, '') ?? null;
}

/** False also if either commit is unknown here. */
export async function isAncestor(context: Context, older: string, newer: string): Promise<boolean> {
  return (await tryGit(context, ['merge-base', '--is-ancestor', older, newer])).exitCode === 0;
}
