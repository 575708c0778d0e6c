import { type JsonObject, sha256 } from '@writ/kernel';

/** An issue, pull request, comment, review or release. */
export type Post = JsonObject & {
  readonly id: number;
  readonly body?: string | null;
  readonly user?: { readonly login: string; readonly type: string } | null;
};
export type Numbered = Post & { readonly number: number };

const MARKERS = /(?:^|\r?\n\r?\n)<!-- writ:[0-9a-f]{32} -->/g;

/** Adds a comment that GitHub does not render, by which this one write can be found again. */
export function mark(body: string | null | undefined, key: string): string {
  return body ? `${body}\n\n${marker(key)}` : marker(key);
}

/** The oldest post that carries the marker: a later one can only be a copy. */
export function findMarked<Found extends Post>(posts: readonly Found[], key: string): Found | undefined {
  return posts.filter((post) => post.body?.includes(marker(key))).sort((a, b) => a.id - b.id)[0];
}

/** The post as its author wrote it. */
export function unmarked<Found extends { readonly body?: string | null }>(post: Found): Found {
  const body = post.body?.replace(MARKERS, '');
  return body === undefined || body === post.body ? post : { ...post, body: body || null };
}

/** The key of a post that is kept up to date across runs, from the name that its author gave it. */
export function lastingKey(name: string): string {
  return sha256(name).slice(0, 32);
}

function marker(key: string): string {
  return `<!-- writ:${key} -->`;
}
