import { cp, glob, lstat, rename, writeFile } from 'node:fs/promises';
import { dirname, isAbsolute, join } from 'node:path';
import { WritError } from '@writ/kernel';
import { makeFolder, removeFolder, unlessMissing } from './files.ts';
import { dirOf, inTree, type Site } from './layout.ts';
import { PREPARED_FILE } from './snapshot.ts';

/** Past this many files, whole folders are left out instead: each pattern is tried on each new file. */
const MOST_PATTERNS = 1000;

export async function copyInto(site: Site, globs: readonly string[]): Promise<string[]> {
  const outside = globs.find((each) => isAbsolute(each) || each.split('/').includes('..'));
  if (outside) throw new WritError('invalid', `lanes.copy names ${outside}, which is outside the project`);
  const { project, prefix } = site.repository;
  const draft = `${site.root}.making`;
  const matches: string[] = [];
  for await (const path of glob([...globs], { cwd: project })) matches.push(path);
  const copied: string[] = [];
  for (const path of matches.sort()) {
    if (path.split('/').includes('.git')) continue;
    const to = join(dirOf(site), path);
    await makeFolder(site.root, dirname(prefix + path));
    if (await lstat(to).catch(unlessMissing)) continue;
    await removeFolder(draft);
    await cp(join(project, path), draft, { recursive: true, verbatimSymlinks: true });
    await rename(draft, to);
    copied.push(path);
  }
  return copied;
}

export async function markPrepared(site: Site): Promise<void> {
  const untracked = async (...flags: string[]) => {
    const { stdout } = await inTree(site, ['ls-files', '-z', '--others', '--exclude-standard', ...flags]);
    return stdout.split('\0').filter(Boolean);
  };
  const files = await untracked();
  const paths = files.length > MOST_PATTERNS ? await untracked('--directory') : files;
  const patterns = paths.map((path) => `/${path.replace(/[\\*?[ ]/g, '\\$&').replaceAll('\n', '?')}\n`);
  const file = join(site.admin, PREPARED_FILE);
  await writeFile(`${file}.lock`, patterns.join(''));
  await rename(`${file}.lock`, file);
}
