import { existsSync } from 'node:fs';
import { copyFile, mkdtemp, rename, rm, stat, utimes } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { unlessMissing } from '../disk.ts';
import type { Repository } from '../repository/open.ts';
import { inTree, type Site } from './layout.ts';

/** In a worktree's git directory: its index, as git has brought it up to date in a later second. */
const REFRESHED_FILE = 'writ-refreshed';
/** Some 1,000 files. Fewer are read again in less time than git takes to start. */
const WORTH_REFRESHING_BYTES = 80_000;

/** For each git directory, the version of the index from which this process made the refreshed one. */
const refreshedFrom = new WeakMap<Repository, Map<string, string>>();

/** Lends a copy of the tree's index, so that the real one is neither locked nor changed. */
export async function withIndex<T>(site: Site, use: (index: string) => Promise<T>): Promise<T> {
  const isOwn = site.tree.kind !== 'checkout';
  const folder = await mkdtemp(join(isOwn ? site.admin : tmpdir(), 'writ-index-'));
  const [real, copy] = [join(site.admin, 'index'), join(folder, 'index')];
  try {
    const found = await stat(real, { bigint: true }).catch(unlessMissing);
    if (!found) return await use(copy);
    // Git never edits an index. It renames a new file over it.
    const version = [found.ino, found.ctimeNs, found.size].join(' ');
    const isDue = isOwn && found.size > WORTH_REFRESHING_BYTES && secondOf(found.mtimeMs) < secondOf(Date.now());
    await copyIndex(isDue ? await refreshed(site, version, copy) : real, copy);
    return await use(copy);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/**
 * Git reads every file that was written in the same second as its index, which after a checkout may be all of them.
 * It goes on doing so until it writes the index again, and so Writ keeps one that it has.
 */
async function refreshed(site: Site, version: string, draft: string): Promise<string> {
  const known = refreshedFrom.get(site.repository) ?? new Map<string, string>();
  refreshedFrom.set(site.repository, known);
  const kept = join(site.admin, REFRESHED_FILE);
  if (known.get(site.admin) === version && existsSync(kept)) return kept;
  await copyIndex(join(site.admin, 'index'), draft);
  const args = ['update-index', '-q', '--ignore-submodules', '--unmerged', '--refresh', '--force-write-index'];
  await inTree(site, args, { env: { GIT_INDEX_FILE: draft }, accept: [1] });
  await rename(draft, kept);
  known.set(site.admin, version);
  return kept;
}

/** Git rereads a file that is no older than its index. A newer copy would hide an edit made in the same instant. */
async function copyIndex(from: string, to: string): Promise<void> {
  const { atime, mtimeMs } = await stat(from);
  await copyFile(from, to);
  await utimes(to, atime, secondOf(mtimeMs));
}

const secondOf = (ms: number | bigint) => Math.floor(Number(ms) / 1000);
