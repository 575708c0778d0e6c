import { WritError } from '@writ/kernel';

export const OWNER = /^[\w-]+$/;
export const REPOSITORY = /^[\w-]+\/(\.{0,2}[\w-]|\.{3})[\w.-]*$/;

/** A path in which each value is exactly one segment. */
export function path(...values: readonly (string | number)[]): string {
  return values.map((value) => `/${segment(value)}`).join('');
}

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

export function segment(value: string | number): string {
  const text = String(value);
  // A URL parser resolves dot segments even when they are encoded, so they cannot be sent at all.
  if (text === '' || text === '.' || text === '..' || !text.isWellFormed()) {
    throw new WritError('invalid', `${JSON.stringify(text)} cannot be part of a path on GitHub`);
  }
  return encodeURIComponent(text);
}
