import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { unlessMissing } from '../disk.ts';
import { readTips } from '../history/checkpoint.ts';
import { isAncestor, makeCommit, readRefs, resolve, setRef } from '../repository/refs.ts';
import { among, earlierVersions } from '../secrets/seal.ts';
import { editsBetween, withEntries } from '../trees/edits.ts';
import { withIndex } from '../trees/index-file.ts';
import { inTree, type Site } from '../trees/layout.ts';
import { headOf, snapshot, stagedTree } from '../trees/snapshot.ts';
import { editedSubmodules } from '../trees/submodules.ts';
import { mendWorktree } from '../trees/worktree.ts';

/**
 * Points the tree's saved ref at a commit of its files as they are. As in a stash, the parents keep the rest: the
 * branch, what was staged, a commit that the tree was switched to, and whatever was saved before.
 */
export async function save(site: Site): Promise<void> {
  const { repository, savedRef } = site;
  await rm(join(repository.common, `${savedRef}.lock`), { force: true }).catch(unlessMissing);
  const refs = await readRefs(repository, [site.ref, savedRef]);
  const [tip, earlier] = [refs.get(site.ref), refs.get(savedRef)];
  if (!existsSync(site.root)) {
    if (!tip || (earlier && (await isAncestor(repository, tip, earlier)))) return;
    const both = earlier && (await makeCommit(repository, `${tip}^{tree}`, [tip, earlier], 'Save the branch'));
    return setRef(repository, savedRef, both ?? tip);
  }
  if (tip) await mendWorktree(site);
  const { staged, files } = await treesOf(site);
  const parents = new Set([tip, await headOf(site), earlier].filter((commit) => commit !== undefined));
  const [first] = parents;
  const committed = first && (await resolve(repository, `${first}^{tree}`));
  if (staged && staged !== committed && staged !== files) {
    parents.add(await makeCommit(repository, staged, first ? [first] : [], 'What was staged'));
  }
  const clean = parents.size === 1 && files === committed ? first : undefined;
  const commit = clean ?? (await makeCommit(repository, files, [...parents], `Save the files of ${site.root}`));
  await setRef(repository, savedRef, commit);
}

function treesOf(site: Site): Promise<{ staged: string | undefined; files: string }> {
  return withIndex(site, async (index) => {
    const env = { GIT_INDEX_FILE: index };
    // An index in the middle of a merge has no tree. Its files are still saved.
    const staged = await stagedTree(site, index);
    // Without its entry, an edited submodule is saved as the folder that it is.
    const edited = await editedSubmodules(site);
    if (edited.length > 0) await inTree(site, ['update-index', '--force-remove', '--', ...edited], { env });
    const files = await snapshot(site, index);
    return { staged: staged && (await withoutSecrets(site, staged)), files: await withoutSecrets(site, files) };
  });
}

/** Clean-up knows no secret, so it goes by the files in which the last checkpoint found one. */
async function withoutSecrets(site: Site, tree: string): Promise<string> {
  const { tip, stored } = await readTips(site);
  const withheld = [...(stored?.sealed ?? []), ...(stored?.leftOut ?? [])];
  if (!tip || withheld.length === 0) return tree;
  return withEntries(site, tree, earlierVersions(among(await editsBetween(site.repository, tip, tree), withheld)));
}
