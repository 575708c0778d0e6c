import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { namesIn, unlessMissing } from '../disk.ts';
import type { Repository } from '../repository/open.ts';
import { adminPrefix, refsOfRun } from './layout.ts';

/**
 * Removes the lock files that a killed git left on this run's refs and worktrees. A run has one owner, so before
 * that owner has begun no such lock has a living holder. No lock of the user's, or of another run, is touched.
 */
export async function clearLocks(repository: Repository): Promise<void> {
  const { common, run } = repository;
  const admins = (await namesIn(join(common, 'worktrees'))).filter((name) => name.startsWith(adminPrefix(run)));
  for (const place of [...refsOfRun(run), ...admins.map((name) => `worktrees/${name}`)]) {
    const path = join(common, place);
    const inside = (await namesIn(path, true)).filter((name) => name.endsWith('.lock'));
    for (const lock of [`${path}.lock`, ...inside.map((name) => join(path, name))]) {
      await rm(lock, { force: true }).catch(unlessMissing);
    }
  }
}
