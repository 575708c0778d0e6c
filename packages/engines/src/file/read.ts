import { lstatSync, type Stats } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import type { EngineContext, FileEntry, FileRequest } from '@writ/engine-api';
import { hasCode, WritError } from '@writ/kernel';
import { throwIfInterrupted } from '../interruption.ts';
import { allow, mustBeFileOrAbsent, mustExist, type Place, placeOf } from './place.ts';
import { statOf } from './real-path.ts';

const LARGEST_FILE = 64 * 2 ** 20;
const MOST_ENTRIES = 200_000;

export async function read(context: EngineContext, path: string): Promise<Uint8Array | null> {
  const file = placeOf(context, path, 'read');
  if (!file.stats) return null;
  mustBeFileOrAbsent(file);
  if (file.stats.size > LARGEST_FILE) throw new WritError('too_large', `${path} is over ${LARGEST_FILE / 2 ** 20} MiB`);
  return readFile(file.real);
}

/** Describes what a link leads to, or the link itself if that is nothing. */
export function stat(context: EngineContext, path: string, withMode = false): FileEntry | null {
  const stats = placeOf(context, path, 'read').stats ?? statOf(resolve(context.cwd, path), lstatSync);
  return stats ? { ...toEntry(path, stats), ...(withMode && { mode: stats.mode & 0o777 }) } : null;
}

/** Lists in name order. It enters no link and no `.git`, and leaves out what may not be read. */
export async function list(context: EngineContext, request: FileRequest & { kind: 'list' }): Promise<FileEntry[]> {
  const root = placeOf(context, request.path, 'read');
  if (!mustExist(root).isDirectory()) throw new WritError('invalid', `${request.path} is a file, not a folder`);
  const { includes, excludes, depth } = await selection(request);
  const entries: FileEntry[] = [];

  const visit = async (folder: Place, prefix: string, level: number): Promise<void> => {
    throwIfInterrupted(context);
    for (const name of (await readdir(folder.real)).sort()) {
      const relative = prefix + name;
      const child = excludes(relative) ? undefined : readable(context, folder, name);
      if (!child?.stats) continue;
      if (includes(relative) && entries.push(toEntry(child.name, child.stats)) > MOST_ENTRIES) {
        throw new WritError('too_large', `${request.path} holds more than ${MOST_ENTRIES} entries`, {
          hint: 'List a folder within it, or give a glob.',
        });
      }
      if (child.stats.isDirectory() && level < depth && name !== '.git') await visit(child, `${relative}/`, level + 1);
    }
  };
  await visit(root, '', 1);
  return entries;
}

/** Globs are relative to the listed folder, and one that starts with `!` excludes. */
async function selection({ glob = [], recursive = false }: FileRequest & { kind: 'list' }) {
  const wanted = glob.filter((pattern) => !pattern.startsWith('!'));
  const unwanted = glob.filter((pattern) => pattern.startsWith('!')).map((pattern) => pattern.slice(1));
  if ([...wanted, ...unwanted].includes('')) throw new WritError('invalid', 'a glob cannot be empty');
  const matcher = async (patterns: string[], otherwise: boolean): Promise<(path: string) => boolean> =>
    patterns.length === 0 ? () => otherwise : (await import('picomatch')).default(patterns, { dot: true });
  const isDeep = recursive || wanted.some((pattern) => pattern.includes('**'));
  return {
    includes: await matcher(wanted, true),
    excludes: await matcher(unwanted, false),
    depth: isDeep ? Number.POSITIVE_INFINITY : Math.max(1, ...wanted.map((pattern) => pattern.split('/').length)),
  };
}

function readable(context: EngineContext, folder: Place, name: string): Place | undefined {
  try {
    return allow(context, join(folder.name, name), join(folder.real, name), 'read');
  } catch (error) {
    if (hasCode(error, 'denied')) return undefined;
    throw error;
  }
}

function toEntry(path: string, stats: Stats): FileEntry {
  if (stats.isDirectory()) return { path, type: 'directory', size: 0 };
  return stats.isSymbolicLink() ? { path, type: 'link', size: 0 } : { path, type: 'file', size: stats.size };
}
