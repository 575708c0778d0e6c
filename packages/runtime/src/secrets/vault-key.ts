import { createHash, randomBytes } from 'node:crypto';
import { join } from 'node:path';
import type { Parts } from '../model/parts.ts';
import { keyFile } from './key-file.ts';

export const KEY_VARIABLE = 'WRIT_SECRETS_KEY';
const KEY_FILE = 'secrets.key';

/** The 256-bit key under which runs keep the secrets that they have learned. */
export async function vaultKey(parts: Parts): Promise<Buffer> {
  const text =
    parts.env[KEY_VARIABLE] ||
    (parts.env.WRIT_DATABASE_URL ? await sharedKey(parts) : await keyFile(join(parts.home, KEY_FILE), newKey));
  return createHash('sha256').update(text.trim()).digest();
}

const newKey = () => `${randomBytes(32).toString('hex')}\n`;

/** Any worker may go on with a run, and the database is all that they are sure to share. */
async function sharedKey({ store }: Parts): Promise<string> {
  return (await (await store()).records('keys').putIfAbsent('secrets', newKey())) as string;
}
