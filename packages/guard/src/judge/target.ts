import { basename, dirname, join } from 'node:path';
import { type FileChange, isKnown, showWord } from '@writ/commands';
import { isWithin, realPath } from '@writ/kernel/internal';
import picomatch from 'picomatch';

/** The files that a change reaches, as far as that is known. */
export interface Target {
  /** The path itself if that is known, and otherwise a folder that holds all of it. Undefined if it could be anywhere. */
  readonly base: string | undefined;
  readonly isExact: boolean;
  readonly shown: string;
  /** Whether it certainly names this path. */
  names(path: string): boolean;
  /** Whether it may name this path. */
  mayName(path: string): boolean;
}

/** `seesHidden` is for `find`, whose `*` also matches a name that starts with a dot. */
export function targetOf({ path, change }: FileChange, seesHidden: boolean): Target {
  if (isKnown(path)) {
    // Deleting or moving a link leaves what it leads to alone.
    const own = join(realPath(dirname(path)), basename(path));
    const base = change === 'delete' || change === 'move' ? own : realPath(path);
    const names = (other: string) => other === base || other === own;
    return { base, isExact: true, shown: base, names, mayName: names };
  }
  const folder = path.prefix.slice(0, path.prefix.lastIndexOf('/') + 1);
  const base = folder ? realPath(folder) : undefined;
  const rest = path.pattern?.slice(folder.length).replace(/\/$/, '');
  const glob = base && rest ? picomatch(rest, { dot: seesHidden }) : undefined;
  const isBelow = (other: string) => base === undefined || (other !== base && isWithin(other, base));
  const mayName = (other: string) => isBelow(other) && (!glob || glob(other.slice(base?.length).replace(/^\//, '')));
  // This stands for a `find` whose tests Writ does not follow.
  const isCertain = glob !== undefined && rest !== '**/*';
  return { base, isExact: false, shown: showWord(path), names: (other) => isCertain && mayName(other), mayName };
}

/** A path, and each folder above it. */
export function lineageOf(path: string): string[] {
  return dirname(path) === path ? [path] : [path, ...lineageOf(dirname(path))];
}
