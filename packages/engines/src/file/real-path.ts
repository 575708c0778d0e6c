import { lstatSync, readlinkSync, realpathSync, type Stats, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, sep } from 'node:path';
import { hasCode, WritError } from '@writ/kernel';

const MOST_LINKS = 40;

/** Where an absolute path leads, also if it does not exist yet or passes through a link that dangles. */
export function realPath(path: string): string {
  if (path.includes('\0')) throw new WritError('invalid', `the path ${JSON.stringify(path)} holds a NUL character`);
  let links = 0;
  const walk = (each: string): string => {
    try {
      return realpathSync.native(each);
    } catch (error) {
      if (!hasCode(error, 'ENOENT', 'ENOTDIR', 'ELOOP')) throw error;
    }
    const place = join(walk(dirname(each)), basename(each));
    if (!statOf(place, lstatSync)?.isSymbolicLink()) return place;
    if (++links > MOST_LINKS) throw new WritError('invalid', `the symbolic links in ${path} form a loop`);
    const target = readlinkSync(place);
    // Not `join`, which would fold a `..` before the link in front of it is resolved.
    return walk(isAbsolute(target) ? target : dirname(place) + sep + target);
  };
  return walk(path);
}

/** Like `realPath`, but a link in the last place stands for itself. */
export function ownPath(path: string): string {
  const place = join(realPath(dirname(path)), basename(path));
  return statOf(place, lstatSync)?.isSymbolicLink() ? place : realPath(place);
}

/** Undefined if nothing is there. */
export function statOf(path: string, stat = statSync): Stats | undefined {
  try {
    return stat(path, { throwIfNoEntry: false });
  } catch (error) {
    if (hasCode(error, 'ENOTDIR')) return undefined;
    throw error;
  }
}
