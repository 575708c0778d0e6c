import { existsSync, lstatSync, readFileSync, type Stats } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Environment } from '@writ/engine-api';
import { homeOf, realPath } from '@writ/kernel/internal';

/** A place in the guard's part of Writ's state. */
export const stateOf = (env: Environment, ...names: string[]): string => join(homeOf(env), 'guard', ...names);

/** What is at a path, without following a link. */
export function statOf(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch (error) {
    if (/^(ENOTDIR|ENAMETOOLONG|EACCES)$/.test((error as NodeJS.ErrnoException).code ?? '')) return undefined;
    throw error;
  }
}

/** The nearest folder, from this one upward, that holds the name. */
export function folderWith(name: string, from: string): string | undefined {
  if (statOf(join(from, name))) return from;
  return dirname(from) === from ? undefined : folderWith(name, dirname(from));
}

/** The `.git` folder that all the worktrees of a repository share. */
export function gitFolderOf(root: string): string {
  const own = join(root, '.git');
  if (!statOf(own)?.isFile()) return realPath(own);
  const linked = resolve(
    root,
    readFileSync(own, 'utf8')
      .replace(/^gitdir: /, '')
      .trim(),
  );
  return realPath(resolve(linked, readIfThere(join(linked, 'commondir'))?.trim() ?? '.'));
}

export function readIfThere(file: string): string | undefined {
  return bytesIfThere(file)?.toString();
}

export function bytesIfThere(file: string): Buffer | undefined {
  return existsSync(file) ? readFileSync(file) : undefined;
}
