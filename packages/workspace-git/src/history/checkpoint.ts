import { hash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import type { Checkpoint } from '@writ/engine-api';
import { unlessMissing } from '../disk.ts';
import { lines } from '../git/run.ts';
import type { Repository } from '../repository/open.ts';
import { makeCommit, setRef } from '../repository/refs.ts';
import { earlierVersions, sealTree, unsealTree, type Withheld } from '../secrets/seal.ts';
import { leaksBetween } from '../secrets/search.ts';
import { withEntries } from '../trees/edits.ts';
import { withIndex } from '../trees/index-file.ts';
import type { Site } from '../trees/layout.ts';
import { snapshot, stagedTree } from '../trees/snapshot.ts';
import { refuseSubmoduleEdits } from '../trees/submodules.ts';
import type { Content } from '../trees/worktree.ts';
import { refuseFiltered } from './filters.ts';
import { unfinishedCommand } from './unfinished.ts';

/*
 * A checkpoint is a commit of a tree's files on a ref of Writ's own, and each replaces the last. As in a stash, its
 * first parent is the branch's tip, and a second one holds what was staged. Its message lists what was withheld.
 */

type Stored = Withheld & { readonly commit: string; readonly tree: string; readonly parents: readonly string[] };

/** A branch's tip, and its checkpoint if it has one. */
export interface Tips {
  readonly tip: string;
  readonly tipTree: string;
  readonly stored: Stored | undefined;
}

/** Keeps a tree's files without touching its branch or its index, which a step's own git may be using. */
export async function checkpoint(site: Site): Promise<Checkpoint> {
  // Primary is its steps' to commit, so one of them may yet deal with what Writ could not.
  const isLane = site.tree.kind !== 'primary';
  if (isLane) await refuseSubmoduleEdits(site);
  return withIndex(site, async (index) => {
    const [tips, staged] = await Promise.all([readTips(site), stagedOnce(site, index)]);
    // Restored without the state of their merge, conflict markers would pass for work.
    if (!staged || unfinishedCommand(site)) return { commit: tips.tip, pending: tips.stored?.commit, changed: false };
    const files = await snapshot(site, index);
    if (isLane && files !== tips.tipTree) await refuseFiltered(site, tips.tip, files);
    return writeCheckpoint(site, tips, files, staged);
  });
}

const stagedByIndex = new WeakMap<Repository, Map<string, string | undefined>>();

/** Few steps touch the index, so git is asked only about one that it has not seen. */
export async function stagedOnce(site: Site, index: string): Promise<string | undefined> {
  const known = stagedByIndex.get(site.repository) ?? new Map<string, string | undefined>();
  stagedByIndex.set(site.repository, known);
  const key = hash('sha1', (await readFile(index).catch(unlessMissing)) ?? '');
  if (!known.has(key)) known.set(key, await stagedTree(site, index));
  return known.get(key);
}

export async function writeCheckpoint(site: Site, tips: Tips, files: string, staged: string): Promise<Checkpoint> {
  const { repository } = site;
  const { tip, tipTree, stored } = tips;
  const isClean = files === tipTree && staged === tipTree;
  if (isClean) {
    // The ref is moved and not deleted, since a mirror would keep the old one.
    if (stored && stored.commit !== tip) await setRef(repository, site.checkpointRef, tip);
    return { commit: tip, pending: undefined, changed: false };
  }

  const { tree, sealed, leftOut } = await sealTree(site, tipTree, files);
  const parents = [tip, ...(staged === tipTree ? [] : [await commitStaged(site, tip, staged)])];
  const isSame = tree === stored?.tree && `${parents} ${leftOut}` === `${stored.parents} ${stored.leftOut}`;
  const listed = [...sealed.map((hash) => `Sealed: ${hash}`), ...leftOut.map((hash) => `Left-Out: ${hash}`)];
  const commit = isSame
    ? stored.commit
    : await makeCommit(repository, tree, parents, ['Checkpoint', '', ...listed].join('\n'));
  if (!isSame) await setRef(repository, site.checkpointRef, commit);
  const pending = files === tipTree ? undefined : commit;
  return { commit: tip, pending, changed: pending !== undefined && tree !== stored?.tree };
}

/** A commit of what is staged, without the files to which that adds a secret. */
export async function commitStaged(site: Site, parent: string, staged: string): Promise<string> {
  const leaks = await leaksBetween(site.repository, parent, staged);
  const tree = await withEntries(site, staged, earlierVersions(leaks));
  return makeCommit(site.repository, tree, [parent], 'What was staged');
}

export async function readTips({ repository, ref, checkpointRef }: Site): Promise<Tips> {
  const format = '--format=%00%(refname)%0a%(objectname)%0a%(tree)%0a%(parent)%0a%(contents)';
  const { stdout } = await repository.call(['for-each-ref', format, ref, checkpointRef]);
  const read = (name: string): Stored | undefined => {
    const found = stdout.split('\0').find((each) => each.startsWith(`${name}\n`));
    if (!found) return undefined;
    const [, commit = '', tree = '', parents = '', ...message] = found.split('\n');
    const listed = (key: string) =>
      message.filter((line) => line.startsWith(key)).map((line) => line.slice(key.length));
    return { commit, tree, parents: parents.split(' '), sealed: listed('Sealed: '), leftOut: listed('Left-Out: ') };
  };
  const branch = read(ref);
  return { tip: branch?.commit ?? '', tipTree: branch?.tree ?? '', stored: read(checkpointRef) };
}

/** What a restored worktree must hold. */
export async function restoredContent(site: Site): Promise<Content> {
  const { tip, stored } = await readTips(site);
  if (!stored || stored.commit === tip) return { files: tip };
  const [parent, staged = tip] = stored.parents;
  const tree = parent === tip ? stored.tree : await rebased(site, stored, tip);
  if (!tree) return { files: tip };
  return { files: await unsealTree(site, tip, tree, stored), staged: parent === tip ? staged : tip };
}

/** The branch has moved on since the checkpoint, as when a step was killed just after its own commit. */
async function rebased({ repository }: Site, stored: Stored, tip: string): Promise<string | undefined> {
  const merged = await repository.call(['merge-tree', '--write-tree', tip, stored.commit], { accept: [1, 128] });
  return merged.exitCode === 0 ? lines(merged.stdout)[0] : undefined;
}

/** Whether the checkpoint holds files that the branch lacks. */
export async function hasPendingWork(site: Site): Promise<boolean> {
  const { tip, tipTree, stored } = await readTips(site);
  return stored?.parents[0] === tip && stored.tree !== tipTree;
}
