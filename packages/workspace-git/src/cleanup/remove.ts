import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import type { KeptWorktree } from '@writ/engine-api';
import { WritError } from '@writ/kernel';
import type { Git } from '../git/run.ts';
import { finishAdvance } from '../landing/advance.ts';
import { readRefs } from '../repository/refs.ts';
import { isDeferred } from '../trees/deferred.ts';
import { siteOf, sitesIn } from '../trees/layout.ts';
import { clearLocks } from '../trees/locks.ts';
import { deleteWorktree } from '../trees/worktree.ts';
import { removeRunFolder } from './discard.ts';
import { repositoryIn } from './list.ts';
import { save } from './save.ts';

/** A branch that holds a run's result stays. The others leave the list of branches for their saved refs. */
export async function removeWorktree(git: Git, kept: KeptWorktree): Promise<string> {
  const repository = await repositoryIn(git, dirname(kept.root));
  if (!repository || !existsSync(repository.common)) {
    throw new WritError('not_found', `its repository ${kept.repository} is gone, so its files cannot be saved`, {
      hint: `Delete ${dirname(kept.root)} yourself if you do not need them.`,
    });
  }
  const site = siteOf(repository, kept.tree);
  await clearLocks(repository);
  await finishAdvance(site);
  await save(site);
  await deleteWorktree(site);
  const refs = await readRefs(repository, [site.ref, site.baseRef]);
  const holdsResult = site.tree.kind === 'primary' && refs.get(site.ref) !== refs.get(site.baseRef);
  if (site.branch && !holdsResult) {
    // Git refuses if the user has checked the branch out, and then it should stay.
    await repository.call(['branch', '--quiet', '-D', site.branch], { accept: [1] });
  }
  const [last, ...others] = await sitesIn(repository);
  if (!last) await removeRunFolder(repository);
  else if (others.length === 0 && isDeferred(last)) await removeWorktree(git, { ...kept, tree: last.tree });
  return site.savedRef;
}
