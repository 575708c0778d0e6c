import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Worktree } from '@writ/engine-api';
import { readRefs } from '../repository/refs.ts';
import { dirOf, type Site } from './layout.ts';
import { PREPARED_FILE } from './prepare.ts';
import { emptySubmodules } from './submodules.ts';
import { mendWorktree } from './worktree.ts';

export async function findTree(site: Site): Promise<Worktree> {
  const { repository, root, branch, admin, tree } = site;
  const where = { root, dir: dirOf(site), branch, repository: repository.common };
  if (!existsSync(root)) {
    const known = await readRefs(repository, [site.ref, site.savedRef]);
    return { ...where, state: known.size > 0 ? 'deleted' : 'absent', prepared: false, emptySubmodules: [] };
  }
  if (tree.kind === 'checkout') {
    const { stdout } = await repository.call(['branch', '--show-current'], { env: { GIT_DIR: admin } });
    const current = (!repository.checkout?.plain && stdout.trim()) || null;
    return { ...where, branch: current, state: 'present', prepared: true, emptySubmodules: [] };
  }
  await mendWorktree(site);
  const prepared = existsSync(join(admin, PREPARED_FILE));
  return { ...where, state: 'present', prepared, emptySubmodules: await emptySubmodules(site) };
}
