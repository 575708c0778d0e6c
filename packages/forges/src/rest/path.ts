import { segment } from '@writ/engine-api/internal';

/** A path in which each value is exactly one segment. */
export function path(...values: readonly (string | number)[]): string {
  return values.map((value) => `/${segment(value)}`).join('');
}

/** The decoded segments of a path. Undefined if servers could disagree on where it leads. */
export function segmentsOf(path: string): string[] | undefined {
  const [plain = ''] = path.split(/[?#]/);
  if (/[\\\p{Cc}]| $/u.test(plain)) return undefined;
  try {
    const segments = plain.split('/').filter(Boolean).map(decodeURIComponent);
    return segments.some((each) => each === '.' || each === '..') ? undefined : segments;
  } catch {
    return undefined;
  }
}

/** An owner may hold slashes, as GitLab's groups do. */
export function ownerAndName(repo: string): [owner: string, name: string] {
  const slash = repo.lastIndexOf('/');
  return [repo.slice(0, slash), repo.slice(slash + 1)];
}

/** The names of accounts and repositories ignore case. */
export function sameName(a: string | undefined, b: string): boolean {
  return a?.toLowerCase() === b.toLowerCase();
}
