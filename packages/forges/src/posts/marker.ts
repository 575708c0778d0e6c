import { sha256 } from '@writ/kernel';
import type { ForgeApi } from '../api/api.ts';
import type { Post } from '../api/things.ts';

const MARKERS = /(?:^|\r?\n\r?\n)<!-- writ:[0-9a-f]{32} -->/g;

/** Adds a comment that a forge does not render, by which this one write can be found again. */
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

/** A text as the forge will give it back, so that an unchanged one is not written again. */
export const stored = <Text extends string | undefined>({ asStored }: ForgeApi, text: Text) =>
  text && asStored ? asStored(text) : text;

function marker(key: string): string {
  return `<!-- writ:${key} -->`;
}

/** Anyone can paste a marker into a post, so only one's own posts count. An app knows only that it is a bot. */
export function writtenBy(login: string | undefined): (post: Post) => boolean {
  return ({ user }) => (login === undefined ? user?.type === 'Bot' : user?.login === login);
}

/** A new text for a post, with the markers of its old one. */
export function withMarkersOf(old: Post, body: string): string {
  const markers = old.body?.match(MARKERS)?.map((each) => each.trim()) ?? [];
  return [body, ...markers].filter(Boolean).join('\n\n');
}
