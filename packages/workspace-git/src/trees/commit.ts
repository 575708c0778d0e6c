import { rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Stamp } from '@writ/engine-api';
import { WritError } from '@writ/kernel';
import { lines } from '../git/run.ts';
import { makeCommit, setRef } from '../repository/refs.ts';
import { makeFolder } from './files.ts';
import { inTree, type Site } from './layout.ts';
import { snapshot, withIndex } from './snapshot.ts';
import { refuseSubmoduleEdits } from './submodules.ts';
import { mendWorktree } from './worktree.ts';

/** The commit goes to the tree's own branch, also if a step has switched the tree to another. */
export async function commitTree(site: Site, message: string, files: Record<string, string> = {}): Promise<Stamp> {
  const { repository, root, ref } = site;
  if (!site.branch) throw new WritError('invalid', `writ does not commit to a ${site.tree.kind}`);
  await mendWorktree(site);
  for (const [path, text] of Object.entries(files)) {
    await makeFolder(root, dirname(path));
    await rm(join(root, path), { force: true });
    await writeFile(join(root, path), text, { flag: 'wx' });
  }
  await refuseSubmoduleEdits(site);
  return withIndex(site, async (index) => {
    const tree = await snapshot(site, index);
    const known = await inTree(site, ['rev-parse', ref, `${ref}^{tree}`, '--symbolic-full-name', 'HEAD']);
    const [tip = '', committed, head] = lines(known.stdout);
    let commit = tip;
    if (tree !== committed) {
      await refuseFiltered(site, tip, tree);
      commit = await makeCommit(repository, tree, [tip], message);
      await setRef(repository, ref, commit, tip);
    }
    if (head === ref) await rename(index, join(site.admin, 'index'));
    return { commit, tree };
  });
}

/** Stored as it is, a file that should be encrypted or kept in LFS would reach the history in the wrong form. */
async function refuseFiltered(site: Site, from: string, to: string): Promise<void> {
  const { requiredFilters } = await site.repository.overrides();
  if (requiredFilters.length === 0) return;
  const changed = await inTree(site, ['diff-tree', '-r', '--name-only', '--diff-filter=d', from, to]);
  const { stdout } = await inTree(site, ['check-attr', '--stdin', 'filter'], { stdin: changed.stdout });
  for (const line of lines(stdout)) {
    const [, path, filter = ''] = /^(.*): filter: (.*)$/.exec(line) ?? [];
    if (!requiredFilters.includes(filter)) continue;
    throw new WritError('unprocessable', `${path} needs the git filter "${filter}", and writ runs no filter`, {
      hint: 'Add and commit that file in the step that changes it.',
    });
  }
}
