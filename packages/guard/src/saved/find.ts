import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Git } from '../disk/git.ts';
import { gitFolderOf, statOf } from '../disk/paths.ts';
import { type Changed, readStatus } from './status.ts';
import type { Loss, SavedFile, Work } from './work.ts';

const MOST_FILES = 10_000;
const MOST_BYTES = 500 * 2 ** 20;
/** Beyond this many places, one look at the whole worktree is cheaper. */
const MOST_PLACES = 50;

/** The work that these losses would really take, as the worktrees are now. Throws if it cannot be saved. */
export async function findWork(git: Git, losses: readonly Loss[]): Promise<Work[]> {
  const byRoot = Map.groupBy(losses, ({ root }) => root);
  const all = await Promise.all([...byRoot].map(([root, own]) => workIn(git, root, own)));
  return all.filter(({ resets, files, refs, stashes }) => resets || files.length + refs.length + stashes.length > 0);
}

async function workIn(git: Git, root: string, losses: readonly Loss[]): Promise<Work> {
  const any = (kind: keyof Loss) => losses.some((loss) => loss[kind]);
  const places = losses.flatMap(({ files }) => files ?? []);
  const isWhole = any('changes') || any('untracked') || places.length > MOST_PLACES;
  const status =
    isWhole || places.length > 0
      ? await readStatus(git, root, isWhole ? [] : places.map(({ under }) => under))
      : undefined;
  const { head, branch, changed = [] } = status ?? {};

  const isNamed = ({ path }: Changed) => places.some(({ covers }) => covers(join(root, path)));
  const isLost = (file: Changed) => isNamed(file) || any(file.tracked ? 'changes' : 'untracked');
  const lost = filesOf(root, changed.filter(isLost), isNamed);
  const excess = excessOf(root, lost);
  if (excess) throw new Error(excess);
  // Git overwrites an untracked file that is in its way. That is rare, so these are saved only if there is room.
  const wider = any('changes') ? filesOf(root, changed, isNamed) : lost;
  const resets = any('head') && head !== undefined;
  return {
    root,
    repository: gitFolderOf(root),
    head,
    branch,
    resets,
    files: wider === lost || excessOf(root, wider) ? lost : wider,
    refs: await refsIn(
      git,
      root,
      losses.flatMap(({ ref }) => ref ?? []),
    ),
    stashes: any('stashes') ? await stashesIn(git, root) : [],
  };
}

/** Git lists a repository within the worktree as one folder, and leaves it alone. `rm` does not. */
function filesOf(root: string, changed: readonly Changed[], isNamed: (file: Changed) => boolean): SavedFile[] {
  const files = changed.flatMap((each): SavedFile[] => {
    const { tracked, ...file } = each;
    const found = statOf(join(root, file.path));
    if (!found?.isDirectory()) return [{ ...file, exists: found !== undefined }];
    return isNamed(each)
      ? filesUnder(root, file.path)
          .take(MOST_FILES + 1)
          .toArray()
      : [];
  });
  // After `git rm --cached`, a file is both a staged deletion and untracked.
  return [...Map.groupBy(files, ({ path }) => path).values()].flatMap((same) => same.slice(0, 1));
}

function* filesUnder(root: string, folder: string): Generator<SavedFile> {
  for (const entry of readdirSync(join(root, folder), { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) yield* filesUnder(root, path);
    else if (entry.isFile() || entry.isSymbolicLink()) yield { path, exists: true };
  }
}

function excessOf(root: string, files: readonly SavedFile[]): string | undefined {
  if (files.length > MOST_FILES) return `it is more than ${MOST_FILES} files`;
  if (files.some(({ path, exists }) => !exists && path.includes('\uFFFD'))) return "a file's name is not UTF-8";
  const bytes = files.reduce((sum, { path }) => sum + (statOf(join(root, path))?.size ?? 0), 0);
  return bytes > MOST_BYTES ? `it is more than ${MOST_BYTES / 2 ** 20} MiB` : undefined;
}

async function refsIn(git: Git, root: string, names: readonly string[]): Promise<Work['refs']> {
  if (names.length === 0) return [];
  const list = (...args: string[]) => git(root, ['for-each-ref', '--format=%(HEAD)%(objectname) %(refname)', ...args]);
  const rowsOf = (text: string) => text.split('\n').filter(Boolean);
  const [all, merged = ''] = await Promise.all([
    list(...names),
    list('--merged=HEAD', 'refs/heads/').catch(() => undefined),
  ]);
  const kept = new Set(rowsOf(merged).filter((row) => !row.startsWith('*')));
  return rowsOf(all)
    .filter((row) => !kept.has(row))
    .map((row) => {
      const [object = '', name = ''] = row.slice(1).split(' ');
      return { name, object };
    });
}

export async function stashesIn(git: Git, root: string): Promise<Work['stashes']> {
  const rows = (await git(root, ['stash', 'list', '--format=%H %gs'])).split('\n').filter(Boolean);
  return rows.map((row) => ({ commit: row.slice(0, row.indexOf(' ')), message: row.slice(row.indexOf(' ') + 1) }));
}
