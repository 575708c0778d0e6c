import { isUtf8 } from 'node:buffer';
import { posix } from 'node:path';
import type { Calls } from '@writ/engine-api';
import { hasCode, sha256, WritError } from '@writ/kernel';
import * as z from 'zod';

export type FileCall = Calls['file'];

const MOST_CONFLICTS = 100;

export const onDisk = { transport: 'file', why: 'The files are on this machine' } as const;
/** A file change is over when its process is, so a probe has nothing to wait for. */
export const atOnce = { settleMs: 0 } as const;

export const pathParam = (description: string) => z.string().min(1).describe(description);

/** One spelling for each path, so that `./a` and `x/../a` meet the rule for `a`. */
export const resourceOf = (path: string) => posix.normalize(path).replace(/(?<=.)\/$/, '');

export const hashOf = (bytes: Uint8Array | null) => bytes && sha256(bytes);

export async function readExisting(call: FileCall, path: string): Promise<Uint8Array> {
  const bytes = await call({ kind: 'read', path });
  if (bytes) return bytes;
  throw new WritError('not_found', `there is no file ${path}`);
}

/** Text that encodes back to the same bytes, byte order mark included. */
export function toText(bytes: Uint8Array, path: string): string {
  if (isUtf8(bytes)) return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString();
  throw new WritError('invalid', `${path} is not UTF-8 text`, {
    hint: 'Read and write it with encoding=base64, or leave it out of the edit.',
  });
}

/** A file as a plan shows it. */
export function show(bytes: Uint8Array | null): string | null {
  if (!bytes) return null;
  return isUtf8(bytes) ? Buffer.from(bytes).toString() : `(${bytes.length} bytes, SHA-256 ${sha256(bytes)})\n`;
}

/** Repeats a read, change and write that lost a race with another step, and so wrote nothing. */
export async function untilUndisturbed<T>(sleep: (ms: number) => Promise<void>, change: () => Promise<T>): Promise<T> {
  for (let conflicts = 0; ; conflicts++) {
    try {
      return await change();
    } catch (error) {
      const lostRace = hasCode(error, 'conflict') && error instanceof WritError && error.data.retryable;
      if (!lostRace || conflicts === MOST_CONFLICTS) throw error;
      await sleep(Math.random() * conflicts * 4);
    }
  }
}
