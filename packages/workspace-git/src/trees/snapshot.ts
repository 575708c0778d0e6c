import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Stamp } from '@writ/engine-api';
import { lines } from '../git/run.ts';
import { withIndex } from './index-file.ts';
import { inTree, type Site } from './layout.ts';

/** In a worktree's git directory: what set-up has added, as ignore patterns. */
export const LEFT_OUT_FILE = 'writ-left-out';
/** The file engine's drafts, which belong to another step's write or to a killed one. */
const NO_DRAFTS = '--exclude=.writ-[0-9]*-????????????.tmp';
/** Another program has removed or shortened a file between git's looking at it and reading it. */
const CHANGED_MEANWHILE = /open\(.*\): No such file|short read/;
const UPDATE_TRIES = 5;

export async function stamp(site: Site): Promise<Stamp> {
  const tree = await withIndex(site, (index) => snapshot(site, index));
  return { commit: (await headOf(site)) ?? null, tree };
}

export async function headOf(site: Site): Promise<string | undefined> {
  const env = { GIT_DIR: site.admin };
  const { stdout } = await site.repository.call(['rev-parse', '--quiet', '--verify', 'HEAD'], { env, accept: [1] });
  return stdout.trim() || undefined;
}

/** The tree of what an index holds. In the middle of a merge it has none. */
export async function stagedTree(site: Site, index: string): Promise<string | undefined> {
  const { stdout } = await inTree(site, ['write-tree'], { env: { GIT_INDEX_FILE: index }, accept: [128] });
  return stdout.trim() || undefined;
}

export function leavingOutSetUp({ admin }: Site): string[] {
  const file = join(admin, LEFT_OUT_FILE);
  return existsSync(file) ? [`--exclude-from=${file}`] : [];
}

/**
 * Brings an index up to the tree's files, and returns their tree. It does not use `git add`, which starts git inside
 * each nested repository, under that repository's configuration. Paths stay in git's quoting, so any bytes survive.
 */
export async function snapshot(site: Site, index: string): Promise<string> {
  const git = async (args: string[], input?: readonly string[]) => {
    const stdin = input?.map((line) => `${line}\n`).join('');
    return (await inTree(site, args, { env: { GIT_INDEX_FILE: index }, stdin })).stdout;
  };
  const leftOut = [NO_DRAFTS, ...leavingOutSetUp(site)];
  const list = async () => lines(await git(['ls-files', '--modified', '--others', '--exclude-standard', ...leftOut]));
  const isNested = (path: string) => /\/"?$/.test(path);

  let paths = await list();
  // Git looks into a nested repository as into any folder once the index names a path in it.
  while (site.tree.kind !== 'checkout' && paths.some(isNested)) {
    const blob = (await git(['hash-object', '--stdin'])).trim();
    const seeds = paths.filter(isNested).map((path) => `100644 ${blob}\t${path.replace(/\/("?)$/, '/.writ-seed$1')}`);
    await git(['update-index', '--index-info'], seeds);
    const before = paths.join();
    paths = await list();
    if (paths.join() === before) break;
  }
  // The files of a folder that git does not know are hashed and not copied.
  const plain = site.repository.checkout?.plain;
  const files = inUpdateOrder(paths.filter((path) => !isNested(path)));
  const update = ['update-index', '--add', '--remove', '--replace', ...(plain ? ['--info-only'] : []), '--stdin'];
  const updateAll = (tries: number): Promise<unknown> =>
    git(update, files).catch((error) => {
      if (tries === UPDATE_TRIES || !CHANGED_MEANWHILE.test(error.message)) throw error;
      return updateAll(tries + 1);
    });
  if (files.length > 0) await updateAll(1);
  return (await git(['write-tree', ...(plain ? ['--missing-ok'] : [])])).trim();
}

/**
 * Tracked paths are listed last and must go first, since a file may have become a folder. Where a folder has become a
 * link, git refuses the paths below it, and `--replace` drops them by itself.
 */
function inUpdateOrder(paths: readonly string[]): string[] {
  const unquoted = (path: string) => path.replace(/^"|"$/g, '');
  const seen = new Set<string>();
  const kept = paths.filter((path) => {
    const segments = unquoted(path).split('/');
    seen.add(unquoted(path));
    return !segments.some((_, depth) => depth > 0 && seen.has(segments.slice(0, depth).join('/')));
  });
  return kept.reverse();
}
