import { accessSync, constants } from 'node:fs';
import { delimiter, resolve } from 'node:path';
import { statOf } from '../file/real-path.ts';

/** Finds a program as `execvp` would. It is synchronous because a few `stat` calls cost less than one thread hop. */
export function which(program: string, { cwd, path }: { cwd: string; path: string }): string | undefined {
  const folders = program.includes('/') ? ['.'] : path.split(delimiter);
  return folders.map((folder) => resolve(cwd, folder, program)).find(isExecutable);
}

function isExecutable(path: string): boolean {
  try {
    if (!statOf(path)?.isFile()) return false;
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
