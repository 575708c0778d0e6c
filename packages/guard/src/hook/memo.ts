import { statSync } from 'node:fs';
import { join } from 'node:path';
import { folderWith, readIfThere, realPath, stateOf, statOf } from '../disk/paths.ts';
import { writeWhole } from '../disk/write.ts';
import type { Options } from '../model/options.ts';

/** The programs that policy may have something to say about. It lets most calls pass without the charter being read. */
export interface Watched {
  /** Those that a provider or a table knows. Their reads are harmless. */
  readonly known: readonly string[];
  /** Those whose reads a rule could restrict. `*` is every program, and `files` the agent's own reading tool. */
  readonly ruled: readonly string[];
}

type Memo = Watched & { readonly sources: readonly string[]; readonly stamp: string };

/** What was noted for the project, if nothing that it came from has changed. */
export function recallWatched(from: string, options: Options): Watched | undefined {
  const { file, charter } = locate(from, options);
  try {
    const memo: Memo | null = JSON.parse(readIfThere(file) ?? 'null');
    return memo && memo.stamp === stampOf([charter, ...memo.sources], options) ? memo : undefined;
  } catch {
    return undefined;
  }
}

/** `sources` are the other files that state policy, or would if they existed. They were read after `since`. */
export function noteWatched(from: string, options: Options, watched: Watched, sources: string[], since: number): void {
  const { file, charter } = locate(from, options);
  try {
    const stamp = stampOf([charter, ...sources], options);
    const isSettled = [charter, ...sources].every((path) => (changeOf(path)?.ctimeMs ?? 0) < since);
    if (isSettled) writeWhole(file, JSON.stringify({ ...watched, sources, stamp }));
  } catch {
    // Without the note, the next call is only slower.
  }
}

function locate(from: string, { env }: Options) {
  const start = realPath(from);
  const folder = folderWith('writ.yaml', start) ?? folderWith('.git', start) ?? start;
  return { charter: join(folder, 'writ.yaml'), file: stateOf(env, 'watched', `${statOf(folder)?.ino}.json`) };
}

const changeOf = (path: string) => statOf(path) && statSync(path);

function stampOf(files: readonly string[], { env, program }: Options): string {
  const stamps = [...files, ...(program ? [program] : [])].map((path) => {
    const { ino, size, ctimeMs } = changeOf(path) ?? {};
    return [path, ino, size, ctimeMs];
  });
  return JSON.stringify([env.HOME, env.XDG_CONFIG_HOME, env.APPDATA, env.WRIT_POLICY, stamps]);
}
