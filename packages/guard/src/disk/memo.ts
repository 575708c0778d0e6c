import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Charter } from '@writ/charter';
import { realPath } from '@writ/kernel/internal';
import type { Options } from '../model/options.ts';
import { folderWith, readIfThere, stateOf, statOf } from './paths.ts';
import { writeWhole } from './write.ts';

/** The programs that policy may have something to say about. It lets most calls pass without the charter being read. */
export interface Watched {
  /** Those that a provider or a table knows. Their reads are harmless. */
  readonly known: readonly string[];
  /** Those whose reads a rule could restrict. `*` is every program, and `files` the agent's own reading tool. */
  readonly ruled: readonly string[];
}

/** As much of a charter as the guard uses. */
export type Terms = Pick<Charter, 'project' | 'policy' | 'env' | 'secrets'> & {
  /** The programs that the built-in providers claim. */
  readonly claimed: readonly string[];
};

/** `sources` are the files beside `writ.yaml` that state policy, or would if they existed. */
type Memo = Watched & { readonly terms: Terms; readonly sources: readonly string[] };

/** A file's times come from a coarser clock than ours. */
const CLOCK_STEP_MS = 20;

/** What was noted for the project, if nothing that it came from has changed. */
export function recallMemo(options: Options): Memo | undefined {
  const { file, charter } = locate(options);
  try {
    const memo: (Memo & { stamp: string }) | null = JSON.parse(readIfThere(file) ?? 'null');
    return memo && memo.stamp === stampOf([charter, ...memo.sources], options) ? memo : undefined;
  } catch {
    return undefined;
  }
}

/** The files were read after `since`. Nothing is noted if one may have changed meanwhile. */
export function noteMemo(options: Options, memo: Memo, since: number): void {
  const { sources } = memo;
  const { file, charter } = locate(options);
  try {
    const stamp = stampOf([charter, ...sources], options);
    const isSettled = [charter, ...sources].every((path) => (changeOf(path)?.ctimeMs ?? 0) < since - CLOCK_STEP_MS);
    if (isSettled) writeWhole(file, JSON.stringify({ ...memo, stamp }));
  } catch {
    // Without the note, the next call is only slower.
  }
}

function locate({ cwd, env }: Options) {
  const start = realPath(cwd);
  const folder = folderWith('writ.yaml', start) ?? folderWith('.git', start) ?? start;
  return { charter: join(folder, 'writ.yaml'), file: stateOf(env, 'memos', `${statOf(folder)?.ino}.json`) };
}

const changeOf = (path: string) => statOf(path) && statSync(path);

function stampOf(files: readonly string[], { env, program }: Options): string {
  const stamps = [...files, ...(program ? [program] : [])].map((path) => {
    const { ino, size, ctimeMs } = changeOf(path) ?? {};
    return [path, ino, size, ctimeMs];
  });
  return JSON.stringify([env.HOME, env.XDG_CONFIG_HOME, env.APPDATA, env.WRIT_POLICY, stamps]);
}
