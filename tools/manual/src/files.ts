import { globSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export const ROOT = join(import.meta.dirname, '../../..');

/** The whole content of a generated folder: text by file name. */
export type Folder = Record<string, string>;

export const read = (path: string): string => readFileSync(join(ROOT, path), 'utf8');

export const find = (...patterns: string[]): string[] => globSync(patterns, { cwd: ROOT }).sort();

export function readFolder(folder: string): Folder {
  return Object.fromEntries(find(`${folder}/*`).map((path) => [path.slice(folder.length + 1), read(path)]));
}

export function writeFolder(folder: string, files: Folder): void {
  rmSync(join(ROOT, folder), { recursive: true, force: true });
  for (const [name, text] of Object.entries(files)) {
    const path = join(ROOT, folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }
}
