import { isUtf8 } from 'node:buffer';
import { hash } from 'node:crypto';
import { WritError } from '@writ/kernel';
import type { FileEntry } from '../api/things.ts';

export type Content = { readonly content: string; readonly encoding: 'utf-8' | 'base64' };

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
