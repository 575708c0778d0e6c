import { join } from 'node:path';
import { type CommandReply, runBranch, type TreeName } from '@writ/engine-api';
import { sha256, WritError } from '@writ/kernel';
import { namesIn } from '../disk.ts';
import type { GitOptions } from '../git/run.ts';
import { readOverrides } from '../git/settings.ts';
import type { Repository } from '../repository/open.ts';

/** Where one tree and its refs are. All of it follows from the names, and nothing is read from the tree. */
export interface Site {
  readonly repository: Repository;
  readonly tree: TreeName;
  readonly root: string;
  /** The git directory of this worktree alone. */
  readonly admin: string;
  readonly branch: string | null;
  /** The branch's full name, or `HEAD` without one. */
  readonly ref: string;
  readonly baseRef: string;
  /** The tree's files as the last step left them. */
  readonly checkpointRef: string;
  /** What was staged when the last provisional commit was made. */
  readonly stagedRef: string;
  /** Where clean-up leaves what the tree held. */
  readonly savedRef: string;
}

export const PRIMARY: TreeName = { kind: 'primary' };

export function siteOf(repository: Repository, tree: TreeName): Site {
  const { run, common, folder, checkout } = repository;
  const lane = 'lane' in tree ? slug(tree.lane) : undefined;
  const slot = lane ? `${tree.kind}-${lane}` : tree.kind;
  const branches = { primary: runBranch(run), lane: `writ/lanes/${run}/${lane}`, coord: `writ/coord/${run}` };
  const branch = tree.kind === 'checkout' || tree.kind === 'candidate' ? null : branches[tree.kind];
  const own = tree.kind === 'checkout' ? checkout : undefined;
  return {
    repository,
    tree,
    root: own?.root ?? join(folder, slot),
    admin: own?.gitDir ?? join(common, 'worktrees', adminPrefix(run) + slot),
    branch,
    ref: branch ? `refs/heads/${branch}` : 'HEAD',
    baseRef: `refs/writ/runs/${run}/base/${slot}`,
    checkpointRef: `refs/writ/runs/${run}/${tree.kind === 'primary' ? 'uncommitted' : `checkpoints/${slot}`}`,
    stagedRef: `refs/writ/runs/${run}/staged/${slot}`,
    savedRef: `refs/writ/saved/${run}/${slot}`,
  };
}

/** The trees of which something is in the run's folder, whole or not. */
export async function sitesIn(repository: Repository): Promise<Site[]> {
  const slots = new Set(
    (await namesIn(repository.folder)).map((name) => name.replace(/\.(making|removing|deferred)$/, '')),
  );
  return [...slots].sort().flatMap((slot) => {
    const [, kind, lane] = /^(lane|candidate)-(.+)$/.exec(slot) ?? [];
    if (lane) return [siteOf(repository, { kind: kind === 'lane' ? 'lane' : 'candidate', lane })];
    return slot === 'primary' || slot === 'coord' ? [siteOf(repository, { kind: slot })] : [];
  });
}

/** The project's folder in a tree. Coord holds records, not the project. */
export function dirOf({ tree, root, repository }: Site): string {
  return tree.kind === 'coord' ? root : join(root, repository.prefix.replace(/\/$/, ''));
}

/** Runs git on a tree. The git directory is given, so the tree's own `.git` is never read. */
export async function inTree(site: Site, args: string[], options: Partial<GitOptions> = {}): Promise<CommandReply> {
  const { repository, tree, admin, root } = site;
  // The configuration of a checkout may include a file in it, so it is read anew.
  const config =
    tree.kind === 'checkout' ? (await readOverrides(repository.git, admin)).config : { 'core.sparseCheckout': 'false' };
  const env = { GIT_DIR: admin, GIT_WORK_TREE: root, ...options.env };
  return repository.call(args, { cwd: root, ...options, config: { ...options.config, ...config }, env });
}

export const adminPrefix = (run: string) => `writ-${run}-`;

/** The refs of a live run, and the folders of refs. */
export function refsOfRun(run: string): string[] {
  const branches = [runBranch(run), `writ/lanes/${run}`, `writ/coord/${run}`];
  return [...branches.map((branch) => `refs/heads/${branch}`), `refs/writ/runs/${run}`];
}

/** Any text can name a lane. What is not safe in a ref, and on a disk that ignores case, is told apart by a hash. */
function slug(lane: string): string {
  if (lane === '') throw new WritError('invalid', 'the name of a lane is empty');
  if (/^[a-z0-9][a-z0-9_-]{0,59}$/.test(lane)) return lane;
  const words = lane.toLowerCase().match(/[a-z0-9]+/g) ?? [];
  return [words.join('-').slice(0, 40), sha256(lane).slice(0, 10)].filter(Boolean).join('-');
}
