import { promisify } from 'node:util';
import type { RestReply } from '@writ/engine-api';
import { hasCode, type Json, WritError } from '@writ/kernel';
import { describe, type Message } from './message.ts';

/** The most that one reply may hold, before and after it is unpacked. */
export const BODY_LIMIT = 64 * 2 ** 20;

const UNPACKERS = new Map<string, 'unzip' | 'brotliDecompress'>([
  ['gzip', 'unzip'],
  ['x-gzip', 'unzip'],
  ['deflate', 'unzip'],
  ['br', 'brotliDecompress'],
]);

export async function decodeBody(packed: Buffer, head: Omit<RestReply, 'body'>, message: Message): Promise<Json> {
  // A failure explains itself in JSON or text, whatever was asked for.
  const read = head.status < 400 ? message.read : undefined;
  if (packed.length === 0) return read ? '' : null;
  const bytes = await unpack(packed, head.headers['content-encoding'] ?? '', message);
  if (read === 'base64') return bytes.toString('base64');
  const type = head.headers['content-type'] ?? '';
  const text = decodeText(bytes, type);
  return read === undefined && /[/+]json\s*(;|$)/i.test(type) ? parseOrKeep(text) : text;
}

export function tooLarge(message: Message): WritError {
  return new WritError('too_large', `the reply to ${describe(message)} is over ${BODY_LIMIT / 2 ** 20} MiB`);
}

async function unpack(bytes: Buffer, encoding: string, message: Message): Promise<Buffer> {
  const unpacker = UNPACKERS.get(encoding.toLowerCase());
  if (!unpacker) return bytes;
  const zlib = await import('node:zlib');
  try {
    return await promisify<Buffer, { maxOutputLength: number }, Buffer>(zlib[unpacker])(bytes, {
      maxOutputLength: BODY_LIMIT,
    });
  } catch (cause) {
    if (hasCode(cause, 'ERR_BUFFER_TOO_LARGE')) throw tooLarge(message);
    throw new WritError('request_failed', `the reply to ${describe(message)} is not valid ${encoding}`, { cause });
  }
}

function decodeText(bytes: Buffer, contentType: string): string {
  const charset = /charset="?([\w-]+)/i.exec(contentType)?.[1] ?? 'utf-8';
  try {
    return new TextDecoder(charset, { ignoreBOM: true }).decode(bytes);
  } catch {
    return bytes.toString();
  }
}

/** A gateway's error page often claims to be JSON, and its text says more than a parse error would. */
function parseOrKeep(text: string): Json {
  try {
    return JSON.parse(text.replace(/^\uFEFF/, ''));
  } catch {
    return text;
  }
}
