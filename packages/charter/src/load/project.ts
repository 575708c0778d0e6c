import { existsSync, lstatSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { WritError } from '@writ/kernel';
import { reading } from './reading.ts';

const WRITABLE_BY_ALL = 0o002;

/** The folder of the nearest `writ.yaml`, else the git root, else `cwd`. */
export function findProject(cwd: string): { project: string; file: string | null } {
  const start = reading(cwd, () => realpathSync.native(cwd));
  const folders = upwardFrom(start);
  for (const project of folders) {
    const file = join(project, 'writ.yaml');
    // A link that leads nowhere still counts: passing over it would drop the project's policy.
    const found = reading(file, () => lstatSync(file, { throwIfNoEntry: false }));
    if (found) {
      refusePlanted(file, found.uid);
      return { project, file };
    }
    const slip = join(project, 'writ.yml');
    if (existsSync(slip))
      throw new WritError('invalid', `${slip} would be ignored`, { hint: 'Rename it to writ.yaml.' });
  }
  return { project: folders.find((folder) => existsSync(join(folder, '.git'))) ?? start, file: null };
}

export function upwardFrom(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...upwardFrom(dirname(folder))];
}

export function expandHome(path: string): string {
  return path === '~' || path.startsWith('~/') ? join(homedir(), path.slice(1)) : path;
}

/** A charter can run code, and anyone can leave one in a folder such as /tmp. */
function refusePlanted(file: string, owner: number): void {
  if (owner === 0 || owner === process.getuid?.() || !(statSync(dirname(file)).mode & WRITABLE_BY_ALL)) return;
  throw new WritError('invalid', `${file} belongs to another user, and lies in a folder that anyone can write to`, {
    hint: 'Take ownership of it if you trust it, or give your project a writ.yaml of its own.',
  });
}
