import { lstatSync, type Stats } from 'node:fs';
import { resolve } from 'node:path';
import type { EngineContext } from '@writ/engine-api';
import { WritError } from '@writ/kernel';
import { ownPath, realPath, statOf } from './real-path.ts';

/** A path that policy has allowed. All file work is done on `real`, never on the name that was given. */
export interface Place {
  /** As the caller spelled it, for messages and results. */
  readonly name: string;
  readonly real: string;
  readonly stats: Stats | undefined;
}

export type Access = 'read' | 'write';

/** What a path leads to. */
export function placeOf(context: EngineContext, name: string, access: Access): Place {
  return allow(context, name, realPath(resolve(context.cwd, name)), access);
}

/** The entry that a path names, which may be a link: moving or deleting one leaves its target alone. */
export function entryOf(context: EngineContext, name: string, access: Access): Place {
  return allow(context, name, ownPath(resolve(context.cwd, name)), access);
}

export function allow(context: EngineContext, name: string, real: string, access: Access): Place {
  context.checkPath(real, access);
  return { name, real, stats: statOf(real, lstatSync) };
}

export function mustExist({ name, stats }: Place): Stats {
  if (stats) return stats;
  throw new WritError('not_found', `there is no file or folder ${name}`);
}

/** Opening a pipe or a device could block for ever. */
export function mustBeFileOrAbsent({ name, stats }: Place): void {
  if (!stats || stats.isFile()) return;
  throw new WritError('invalid', `${name} is ${stats.isDirectory() ? 'a folder, not a file' : 'not a regular file'}`);
}

/** Resolving a path drops its final slash, which would leave a file where a folder was meant. */
export function mustNameFile({ name }: Place): void {
  if (!name.endsWith('/')) return;
  throw new WritError('invalid', `${name} names a folder, not a file`, { hint: "Add the file's own name to it." });
}
