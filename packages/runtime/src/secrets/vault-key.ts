import { createHash, randomBytes } from 'node:crypto';
import { link, mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { hasCode, newId } from '@writ/kernel';
import type { Parts } from '../model/parts.ts';

export const KEY_VARIABLE = 'WRIT_SECRETS_KEY';
const KEY_FILE = 'secrets.key';

/** The 256-bit key under which runs keep the secrets that they have learned. */
export async function vaultKey(parts: Parts): Promise<Buffer> {
  const text = parts.env[KEY_VARIABLE] || (parts.env.WRIT_DATABASE_URL ? await sharedKey(parts) : await ownKey(parts));
  return createHash('sha256').update(text.trim()).digest();
}

const newKey = () => `${randomBytes(32).toString('hex')}\n`;

/** Any worker may go on with a run, and the database is all that they are sure to share. */
async function sharedKey({ store }: Parts): Promise<string> {
  return (await (await store()).records('keys').putIfAbsent('secrets', newKey())) as string;
}

async function ownKey({ home }: Parts): Promise<string> {
  const path = join(home, KEY_FILE);
  const key = await readFile(path, 'utf8').catch((error) => (hasCode(error, 'ENOENT') ? '' : Promise.reject(error)));
  if (key) return key;
  // Linked into place, so that two processes agree on one key and neither reads half of it.
  const draft = `${path}.${newId()}`;
  await mkdir(home, { recursive: true, mode: 0o700 });
  await writeFile(draft, newKey(), { mode: 0o600, flush: true });
  await link(draft, path)
    .catch((error) => (hasCode(error, 'EEXIST') ? undefined : Promise.reject(error)))
    .finally(() => rm(draft));
  return readFile(path, 'utf8');
}
