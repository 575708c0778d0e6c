import { existsSync, lstatSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { WritError } from '@writ/kernel';
import type { Pack } from '../model.ts';
import { reading } from './reading.ts';

/** A folder that offers items: the built-in pack, a listed one, or the project. Its paths use `/`. */
export interface ItemFolder {
  readonly origin: string;
  /** The files at most `depth` levels below one of its folders, sorted, without hidden ones. */
  list(folder: string, depth: number): string[];
  has(path: string): boolean;
  read(path: string): string | Uint8Array;
  /** Where a file is. One held in memory comes with its text. */
  locate(path: string): { readonly file: string; readonly text?: string };
}

export function folderInMemory(origin: string, { files }: Pack): ItemFolder {
  return {
    origin,
    list: (folder) =>
      Object.keys(files)
        .filter((path) => path.startsWith(`${folder}/`))
        .sort(),
    has: (path) => Object.hasOwn(files, path),
    read: (path) => files[path] ?? '',
    locate: (path) => ({ file: `${origin}:${path}`, text: files[path] ?? '' }),
  };
}

export function folderOnDisk(origin: string, root: string): ItemFolder {
  return {
    origin,
    list: (folder, depth) => (isFolder(join(root, folder)) ? walk(root, folder, depth, []).sort() : []),
    has: (path) => reading(root, () => lstatSync(join(root, path), { throwIfNoEntry: false })) !== undefined,
    read: (path) => readFile(join(root, path)),
    locate: (path) => ({ file: join(root, path) }),
  };
}

export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

/** Follows links, except back into a folder that it is already within. */
function walk(root: string, folder: string, depth: number, within: readonly string[]): string[] {
  const dir = join(root, folder);
  const real = reading(dir, () => realpathSync.native(dir));
  if (depth === 0 || within.includes(real)) return [];
  return reading(dir, () => readdirSync(dir, { withFileTypes: true })).flatMap((entry) => {
    if (entry.name.startsWith('.') || entry.name === 'node_modules') return [];
    const path = `${folder}/${entry.name}`;
    const descend = entry.isDirectory() || (entry.isSymbolicLink() && isFolder(join(root, path)));
    return descend ? walk(root, path, depth - 1, [...within, real]) : [path];
  });
}

function readFile(file: string): Uint8Array {
  return reading(file, () => {
    if (!statSync(file).isFile()) throw new WritError('invalid', `cannot read ${file}: it is not a file`);
    return readFileSync(file);
  });
}
