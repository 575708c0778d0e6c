import { existsSync } from 'node:fs';
import { cp, glob, lstat, readFile, rename } from 'node:fs/promises';
import { dirname, isAbsolute, join } from 'node:path';
import { WritError } from '@writ/kernel';
import { makeFolder, removeFolder, replaceFile, unlessMissing } from '../disk.ts';
import { dirOf, inTree, type Site } from './layout.ts';
import { LEFT_OUT_FILE, leavingOutSetUp } from './snapshot.ts';

/** In a worktree's git directory, once its set-up has ended. */
export const PREPARED_FILE = 'writ-prepared';
/** There until then. It lists the untracked files from before the set-up, which are work. */
const EARLIER_FILE = 'writ-preparing';
/** Past this many files, whole folders are left out instead: each pattern is tried on each new file. */
const MOST_PATTERNS = 1000;

export async function beginSetUp(site: Site, globs: readonly string[]): Promise<string[]> {
  const outside = globs.find((each) => isAbsolute(each) || each.split('/').includes('..'));
  if (outside) throw new WritError('invalid', `lanes.copy names ${outside}, which is outside the project`);
  const earlier = join(site.admin, EARLIER_FILE);
  if (!existsSync(earlier)) await replaceFile(earlier, (await untracked(site)).join('\0'));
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

export async function endSetUp(site: Site): Promise<void> {
  const note = (name: string) => readFile(join(site.admin, name), 'utf8').catch(unlessMissing);
  const earlier = new Set((await note(EARLIER_FILE))?.split('\0'));
  let added = (await untracked(site)).filter((path) => !earlier.has(path));
  if (added.length > MOST_PATTERNS) {
    const isNew = (folder: string) => folder.endsWith('/') && !earlier.values().some((path) => path.startsWith(folder));
    const folders = (await untracked(site, '--directory')).filter(isNew);
    added = [...folders, ...added.filter((path) => !folders.some((folder) => path.startsWith(folder)))];
  }
  const patterns = added.map((path) => `/${path.replace(/[\\*?[ ]/g, '\\$&').replaceAll('\n', '?')}\n`);
  await replaceFile(join(site.admin, LEFT_OUT_FILE), ((await note(LEFT_OUT_FILE)) ?? '') + patterns.join(''));
  await rename(join(site.admin, EARLIER_FILE), join(site.admin, PREPARED_FILE));
}

async function untracked(site: Site, ...flags: string[]): Promise<string[]> {
  const args = ['ls-files', '-z', '--others', '--exclude-standard', ...leavingOutSetUp(site), ...flags];
  return (await inTree(site, args)).stdout.split('\0').filter(Boolean);
}
