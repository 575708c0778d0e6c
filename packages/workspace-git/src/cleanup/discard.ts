import { rmdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { hasCode } from '@writ/kernel';
import { removeFolder } from '../disk.ts';
import type { Repository } from '../repository/open.ts';
import { readRefs } from '../repository/refs.ts';
import { refsOfRun, sitesIn } from '../trees/layout.ts';
import { deleteWorktree } from '../trees/worktree.ts';

/** Removes a run's worktrees and refs from a repository, and saves nothing. */
export async function discardRun(repository: Repository): Promise<void> {
  for (const site of await sitesIn(repository)) await deleteWorktree(site);
  const refs = [...(await readRefs(repository, refsOfRun(repository.run))).keys()];
  if (refs.length > 0)
    await repository.call(['update-ref', '--stdin'], { stdin: refs.map((ref) => `delete ${ref}\n`).join('') });
  await removeRunFolder(repository);
}

/** The run's own folder goes with that of its last repository. */
export async function removeRunFolder({ folder }: Repository): Promise<void> {
  await removeFolder(folder);
  await rmdir(dirname(folder)).catch((error) => {
    if (!hasCode(error, 'ENOTEMPTY', 'ENOENT')) throw error;
  });
}
