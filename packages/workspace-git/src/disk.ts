import { chmod, lstat, mkdir, readdir, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { hasCode, WritError } from '@writ/kernel';

/** What a folder holds, or nothing if it is not there. */
export async function namesIn(folder: string, recursive = false): Promise<string[]> {
  return (await readdir(folder, { recursive }).catch(unlessMissing)) ?? [];
}

export function unlessMissing(error: unknown): undefined {
  if (!hasCode(error, 'ENOENT', 'ENOTDIR')) throw error;
}

/** A reader finds the old text or the new, and never a part. */
export async function replaceFile(path: string, text: string): Promise<void> {
  await writeFile(`${path}.lock`, text);
  await rename(`${path}.lock`, path);
}

/** Makes a folder below `root`, refusing a link on the way, which could lead out of the tree. */
export async function makeFolder(root: string, path: string): Promise<void> {
  let at = root;
  for (const segment of path.split('/').filter((each) => each !== '' && each !== '.')) {
    at = join(at, segment);
    const found = await lstat(at).catch(unlessMissing);
    if (!found) await mkdir(at, { recursive: true });
    else if (!found.isDirectory()) throw new WritError('conflict', `${at} is a link or a file, and not a folder`);
  }
}

/** Removes a folder, read-only ones within it too. Links are removed and never followed. */
export async function removeFolder(path: string): Promise<void> {
  try {
    await rm(path, { recursive: true, force: true, maxRetries: 3 });
  } catch (error) {
    if (!hasCode(error, 'EACCES', 'EPERM')) throw error;
    await makeWritable(path);
    await rm(path, { recursive: true, force: true });
  }
}

async function makeWritable(folder: string): Promise<void> {
  if (!(await lstat(folder).catch(unlessMissing))?.isDirectory()) return;
  await chmod(folder, 0o700);
  for (const name of await namesIn(folder)) await makeWritable(join(folder, name));
}
