import { link, mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { hasCode, newId } from '@writ/kernel';

/** The text of a key that is made on first use, and that only its owner can read. */
export async function keyFile(path: string, make: () => string): Promise<string> {
  const key = await readFile(path, 'utf8').catch((error) => (hasCode(error, 'ENOENT') ? '' : Promise.reject(error)));
  if (key) return key;
  // Linked into place, so that two processes agree on one key and neither reads half of it.
  const draft = `${path}.${newId()}`;
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  await writeFile(draft, make(), { mode: 0o600, flush: true });
  await link(draft, path)
    .catch((error) => (hasCode(error, 'EEXIST') ? undefined : Promise.reject(error)))
    .finally(() => rm(draft));
  return readFile(path, 'utf8');
}
