import { isUtf8 } from 'node:buffer';
import { hash } from 'node:crypto';
import { WritError } from '@writ/kernel';
import { inRepo } from './path.ts';
import { type Rest, view } from './requests.ts';

export type Place = { readonly repo: string; readonly path: string };
export type FileEntry = { readonly name: string; readonly path: string; readonly sha: string; readonly size: number };
export type Content = { readonly content: string; readonly encoding: 'utf-8' | 'base64' };
type Stored = FileEntry & { readonly type: string; readonly encoding: string; readonly content: string };

export function contentsUrl({ repo, path }: Place): string {
  return inRepo(repo, 'contents', ...path.split('/'));
}

/** The file without its content, or null if there is none. */
export async function statFile(place: Place, ref: string | undefined, call: Rest): Promise<FileEntry | null> {
  const stored = await fetchFile(place, ref, call);
  return stored && entryOf(stored);
}

export async function readFile(
  place: Place,
  ref: string | undefined,
  call: Rest,
): Promise<(FileEntry & Content) | null> {
  const stored = await fetchFile(place, ref, call);
  if (!stored) return null;
  // Above 1 MB GitHub gives the content only as a blob.
  const blob =
    stored.encoding === 'none' ? await view<Stored>(call, inRepo(place.repo, 'git', 'blobs', stored.sha)) : stored;
  return { ...entryOf(stored), ...contentOf(Buffer.from(blob.content, 'base64')) };
}

export function entryOf({ name, path, sha, size }: FileEntry): FileEntry {
  return { name, path, sha, size };
}

/** Text where the bytes are UTF-8, else base64. */
export function contentOf(bytes: Buffer): Content {
  const encoding = isUtf8(bytes) ? 'utf-8' : 'base64';
  return { content: bytes.toString(encoding), encoding };
}

export function bytesOf({ content, encoding }: Content): Buffer {
  const bytes = Buffer.from(content, encoding);
  if (encoding === 'base64' && bytes.toString('base64') !== content.replace(/\s/g, '')) {
    throw new WritError('invalid', 'the content is not base64', { hint: 'Leave out encoding to send it as text.' });
  }
  return bytes;
}

/** The name that git gives these bytes. */
export function blobSha(bytes: Buffer): string {
  return hash('sha1', Buffer.concat([Buffer.from(`blob ${bytes.length}\0`), bytes]));
}

async function fetchFile(place: Place, ref: string | undefined, call: Rest): Promise<Stored | null> {
  // GitHub's default media type stops at 1 MB.
  const headers = { accept: 'application/vnd.github.object+json' };
  const { status, body } = await call({
    method: 'GET',
    url: contentsUrl(place),
    query: { ref },
    headers,
    accept: [404],
  });
  if (status === 404) return null;
  const stored = body as Stored;
  if (stored.type === 'file') return stored;
  const type = stored.type === 'dir' || !stored.type ? 'directory' : stored.type;
  throw new WritError('invalid', `"${place.path}" in ${place.repo} is a ${type}, not a file`, {
    hint: 'To list a directory, use: writ github repos get-content OWNER/REPO PATH',
  });
}
