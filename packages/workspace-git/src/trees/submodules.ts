import { existsSync } from 'node:fs';
import { lstat, readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import type { Watch } from '@writ/engine-api';
import { WritError } from '@writ/kernel';
import { makeFolder, namesIn, removeFolder, unlessMissing } from '../disk.ts';
import { inTree, type Site } from './layout.ts';

type Submodule = { readonly path: string; readonly commit: string };

export async function submodulesOf(site: Site): Promise<Submodule[]> {
  if (!existsSync(join(site.root, '.gitmodules'))) return [];
  const { stdout } = await inTree(site, ['ls-files', '-z', '--stage']);
  return stdout.split('\0').flatMap((entry) => {
    const [, commit, path] = /^160000 (\w+) 0\t(.*)$/s.exec(entry) ?? [];
    return commit && path ? [{ path, commit }] : [];
  });
}

/**
 * Fills each empty submodule from the copy in the user's checkout. No address is taken from `.gitmodules`, which an
 * agent could have written, so a submodule that the checkout lacks stays empty.
 */
export async function fillSubmodules(site: Site, watch?: Watch, from = site.repository.checkout?.root): Promise<void> {
  if (!from) return;
  const { git, overrides } = site.repository;
  for (const { path, commit } of await submodulesOf(site)) {
    const [source, root] = [join(from, path), join(site.root, path)];
    if (!existsSync(join(source, '.git')) || (await namesIn(root)).length > 0) continue;
    await makeFolder(site.root, path);
    const options = { cwd: root, watch, config: (await overrides()).config };
    await git(['clone', '--quiet', '--shared', '--no-checkout', '--template=', '--', source, '.'], options);
    const { exitCode } = await git(['checkout', '--quiet', '--detach', commit], { ...options, accept: [1, 128] });
    if (exitCode === 0) await fillSubmodules({ ...site, root, admin: join(root, '.git') }, watch, source);
    else await removeFolder(join(root, '.git'));
  }
}

export async function emptySubmodules(site: Site): Promise<string[]> {
  const empty: string[] = [];
  for (const { path } of await submodulesOf(site)) {
    if ((await namesIn(join(site.root, path))).length === 0) empty.push(path);
  }
  return empty;
}

/** A commit holds only a submodule's commit, so an edit inside one would be dropped without a word. */
export async function refuseSubmoduleEdits(site: Site): Promise<void> {
  const [path] = await editedSubmodules(site);
  if (path === undefined) return;
  throw new WritError('unprocessable', `files in the submodule ${path} were changed, and a lane cannot commit those`, {
    hint: 'Change the submodule in its own repository, with "repo:" on the step.',
  });
}

/** A submodule's index is read as data, under the outer repository's configuration and never its own. */
export async function editedSubmodules(site: Site): Promise<string[]> {
  const edited: string[] = [];
  for (const { path } of await submodulesOf(site)) {
    const root = join(site.root, path);
    if (!(await lstat(root).catch(unlessMissing))?.isDirectory()) continue;
    const link = await readFile(join(root, '.git'), 'utf8').catch(() => 'gitdir: .git');
    const env = { GIT_INDEX_FILE: resolve(root, link.replace(/^gitdir: /, '').trim(), 'index') };
    const found = await inTree({ ...site, root }, ['ls-files', '--modified', '--others', '--exclude-standard'], {
      env,
    });
    if (found.stdout) edited.push(path);
  }
  return edited;
}
