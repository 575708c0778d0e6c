import { mkdir, open, readdir, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { hasCode, newId, WritError } from '@writ/kernel';
import type { Place } from './place.ts';

export interface Replacement {
  readonly place: Place;
  /** Creates the new version at this path. */
  fill(draft: string): Promise<void>;
}

/** workspace-git keeps drafts out of commits by this name too. */
const DRAFT = /^\.writ-(\d+)-\w{12}\.tmp$/;

/** Drafts every file beside its target, then renames them all, so that a full disk changes none of them. */
export async function replaceAll(replacements: readonly Replacement[]): Promise<void> {
  const folders = new Set(replacements.map(({ place }) => dirname(place.real)));
  const drafts = replacements.map((each) => ({
    ...each,
    path: join(dirname(each.place.real), `.writ-${process.pid}-${newId()}.tmp`),
  }));
  let replaced = 0;
  try {
    for (const folder of folders) await prepare(folder);
    for (const { path, place, fill } of drafts) {
      await fill(path);
      await seal(path, place);
    }
    for (const { path, place } of drafts) {
      await rename(path, place.real);
      replaced++;
    }
    for (const folder of folders) await syncFolder(folder);
  } catch (cause) {
    await Promise.allSettled(drafts.slice(replaced).map(({ path }) => rm(path)));
    if (replaced === 0) throw cause;
    const message = `writing failed after ${replaced} of ${drafts.length} files: ${(cause as Error).message}`;
    throw new WritError('request_failed', message, { cause, outcomeUnknown: true });
  }
}

export async function syncFolder(folder: string): Promise<void> {
  const handle = await open(folder);
  try {
    await handle.sync();
  } catch (error) {
    // Some network file systems cannot sync a folder.
    if (!hasCode(error, 'EINVAL', 'ENOTSUP')) throw error;
  } finally {
    await handle.close();
  }
}

/** Creates the folder, or clears it of the drafts that a killed process left. */
async function prepare(folder: string): Promise<void> {
  const created = await mkdir(folder, { recursive: true });
  if (created) return syncFolder(dirname(created));
  for (const name of await readdir(folder)) {
    const owner = DRAFT.exec(name)?.[1];
    if (owner && !isAlive(Number(owner))) await rm(join(folder, name), { force: true });
  }
}

/** Gives a draft the owner and mode of the file that it replaces, and makes it survive a power cut. */
async function seal(draft: string, { stats }: Place): Promise<void> {
  const handle = await open(draft);
  try {
    if (stats) {
      // Only root may give a file away.
      await handle.chown(stats.uid, stats.gid).catch(() => {});
      await handle.chmod(stats.mode);
    }
    await handle.sync();
  } finally {
    await handle.close();
  }
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return hasCode(error, 'EPERM');
  }
}
