import { existsSync } from 'node:fs';
import { lstat, mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Watch } from '@writ/engine-api';
import { makeFolder, removeFolder, unlessMissing } from '../disk.ts';
import { storeFacts } from '../repository/open.ts';
import { unmarkDeferred } from './deferred.ts';
import { inTree, type Site } from './layout.ts';
import { fillSubmodules } from './submodules.ts';

/** The commit or git tree whose files a worktree gets, and that of its index where it differs. */
export type Content = { readonly files: string; readonly staged?: string };

/** Git still writes fewer than 100 files by itself. */
const ON_EVERY_CORE = { 'checkout.workers': '0' };

/** Checks out the files apart and renames the folder into place, so a tree whose folder exists is whole. */
export async function makeWorktree(site: Site, { files, staged }: Content, watch?: Watch): Promise<void> {
  const draft = { ...site, root: `${site.root}.making` };
  await storeFacts(site.repository);
  await removeFolder(draft.root);
  await mkdir(draft.root);
  await register(site, files);
  await inTree(draft, ['read-tree', '--reset', '-u', files], { watch, config: ON_EVERY_CORE });
  await fillSubmodules(draft, watch);
  if (staged) await inTree(draft, ['read-tree', '--reset', staged], { watch });
  if (site.tree.kind !== 'coord') await makeFolder(draft.root, site.repository.prefix);
  await writeFile(join(draft.root, '.git'), linkTo(site));
  await rename(draft.root, site.root);
  await unmarkDeferred(site);
  await rm(join(site.admin, 'locked'), { force: true });
}

/** Puts back the two links between a tree and its repository, whatever has replaced them. It keeps the files. */
export async function mendWorktree(site: Site): Promise<void> {
  const link = join(site.root, '.git');
  const found = await lstat(link).catch(unlessMissing);
  if (!found?.isFile() || (await readFile(link, 'utf8')) !== linkTo(site)) {
    await removeFolder(link);
    await writeFile(link, linkTo(site), { flag: 'wx' });
  }
  if (existsSync(join(site.admin, 'index')) || !site.branch || !existsSync(site.repository.common)) return;
  await register(site, site.ref);
  await inTree(site, ['read-tree', site.ref]);
  await rm(join(site.admin, 'locked'), { force: true });
}

/** Whether the repository takes this folder for the tree. */
export async function isRegistered({ root, admin }: Site): Promise<boolean> {
  return (await readFile(join(admin, 'gitdir'), 'utf8').catch(unlessMissing)) === `${join(root, '.git')}\n`;
}

/** The folder is renamed first, so that half of a tree is never taken for work. */
export async function deleteWorktree(site: Site): Promise<void> {
  const { root, admin } = site;
  await unmarkDeferred(site);
  await removeFolder(`${root}.making`);
  await removeFolder(`${root}.removing`);
  await rename(root, `${root}.removing`).catch(unlessMissing);
  await rm(join(admin, 'gitdir'), { force: true });
  await removeFolder(admin);
  await removeFolder(`${root}.removing`);
}

/**
 * Writes the files that gitrepository-layout(5) describes. `git worktree add` picks the name itself, and fails while
 * another one is half done. Git overlooks the entry until `gitdir` is there, and `locked` keeps it from being pruned.
 */
async function register({ repository, admin, root, branch, ref }: Site, commit: string): Promise<void> {
  await rm(join(admin, 'gitdir'), { force: true });
  await removeFolder(admin);
  await mkdir(admin, { recursive: true });
  await writeFile(join(admin, 'locked'), 'writ is making this worktree\n');
  await writeFile(join(admin, 'commondir'), '../..\n');
  if (existsSync(join(repository.common, 'reftable'))) {
    await mkdir(join(admin, 'reftable'));
    await writeFile(join(admin, 'HEAD'), 'ref: refs/heads/.invalid\n');
    const point = branch ? ['symbolic-ref', 'HEAD', ref] : ['update-ref', '--no-deref', 'HEAD', commit];
    await repository.call(point, { env: { GIT_DIR: admin } });
  } else {
    await writeFile(join(admin, 'HEAD'), branch ? `ref: ${ref}\n` : `${commit}\n`);
  }
  await writeFile(join(admin, 'gitdir'), `${join(root, '.git')}\n`);
}

const linkTo = (site: Site) => `gitdir: ${site.admin}\n`;
