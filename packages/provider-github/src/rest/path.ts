import { path } from '@writ/forges';
import { WritError } from '@writ/kernel';

export const OWNER = /^[\w-]+$/;
export const REPOSITORY = /^[\w-]+\/(\.{0,2}[\w-]|\.{3})[\w.-]*$/;

export const names = { owner: OWNER, repo: REPOSITORY };

/** A path below `/repos/OWNER/REPO`. */
export function inRepo(repo: string, ...values: readonly (string | number)[]): string {
  return path('repos', ...splitRepo(repo), ...values);
}

export function splitRepo(repo: string): [owner: string, name: string] {
  if (!REPOSITORY.test(repo)) {
    throw new WritError('invalid', `${JSON.stringify(repo)} is not a repository`, {
      hint: 'Write it as OWNER/REPO, such as acme/widgets.',
    });
  }
  const slash = repo.indexOf('/');
  return [repo.slice(0, slash), repo.slice(slash + 1)];
}
