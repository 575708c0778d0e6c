import { readFile, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { secretsRefusal } from '@writ/engine-api/internal';
import { WritError } from '@writ/kernel';
import { replaceFile, unlessMissing } from '../disk.ts';
import { causeOf } from '../git/run.ts';
import { describeSite, nameFiles, unfinishedCommand, unfinishedError } from '../history/unfinished.ts';
import { isAncestor, makeCommit, readRefs, setRef } from '../repository/refs.ts';
import { leaksBetween } from '../secrets/search.ts';
import { withIndex } from '../trees/index-file.ts';
import { inTree, PRIMARY, type Site, siteOf } from '../trees/layout.ts';
import { snapshot } from '../trees/snapshot.ts';
import { mendWorktree } from '../trees/worktree.ts';

/* The lane is left as git leaves a merge, so a person can also finish or abort it with git. */

const MERGE_FILES = ['MERGE_MSG', 'MERGE_MODE', 'MERGE_HEAD'];
const MARKER = '^(<{7,}|>{7,}) ';

export async function beginMerge(lane: Site): Promise<{ conflicts: string[] } | undefined> {
  await mendWorktree(lane);
  const command = unfinishedCommand(lane);
  if (command && command !== 'merge') throw await unfinishedError(lane);
  const { tip, onto: primary } = await tipsOf(lane);
  const onto = (await mergeHeadOf(lane)) ?? primary;
  const merged = await mergeOf(lane, tip, onto);
  if (!command && merged.isClean) return undefined;
  if (!command) await writeConflicts(lane, tip, onto, merged);
  return { conflicts: [...new Set(merged.stages.map(pathOf))] };
}

type Merged = { readonly isClean: boolean; readonly tree: string; readonly stages: readonly string[] };

/** `tree` holds the markers, and `stages` are the index entries of the files in conflict. */
async function mergeOf({ repository }: Site, tip: string, onto: string): Promise<Merged> {
  const reply = await repository.call(['merge-tree', '--write-tree', '-z', '--no-messages', tip, onto], {
    accept: [1],
  });
  const [tree, ...stages] = fields(reply.stdout);
  if (!tree) throw new WritError('exit_status', `git merge-tree failed: ${causeOf(reply)}`);
  return { isClean: reply.exitCode === 0, tree, stages };
}

/** All before `MERGE_HEAD` can be done again. The stages come after it, since they only inform `git status`. */
async function writeConflicts(lane: Site, tip: string, onto: string, { tree, stages }: Merged): Promise<void> {
  const obstacle = await moveFiles(lane, tip, tree);
  if (obstacle) {
    throw new WritError('conflict', `primary cannot be merged into ${describeSite(lane)}: ${obstacle}`, {
      hint: `Commit or undo the changes at ${lane.root}, and resume the run.`,
    });
  }
  await replaceFile(join(lane.admin, 'MERGE_MSG'), `Merge primary into ${describeSite(lane)}\n`);
  await replaceFile(join(lane.admin, 'MERGE_HEAD'), `${onto}\n`);
  // An entry with mode 0 takes a path out, which makes room for its stages.
  const removals = stages.map((entry) => `0 ${'0'.repeat(tip.length)}\t${pathOf(entry)}`);
  const stdin = [...removals, ...stages].map((entry) => `${entry}\0`).join('');
  await inTree(lane, ['update-index', '-z', '--index-info'], { stdin });
}

export async function finishMerge(lane: Site, message: string): Promise<void> {
  const { repository, admin } = lane;
  await mendWorktree(lane);
  const { tip, onto: primary } = await tipsOf(lane);
  const onto = await mergeHeadOf(lane);
  await withIndex(lane, async (index) => {
    // The merged tree has no stages, and names the files that primary tracks even if they are ignored.
    const start = onto ? (await mergeOf(lane, tip, onto)).tree : tip;
    await inTree(lane, ['read-tree', '--reset', start], { env: { GIT_INDEX_FILE: index } });
    const tree = await snapshot(lane, index);
    await refuseMarkers(lane, tree, onto ? [tip, onto] : [primary]);
    // With no merge under way, the files may lack primary's work. The next land finds out.
    if (!onto) return;
    if (!(await isAncestor(repository, onto, tip))) {
      const leaks = await leaksBetween(repository, tip, tree);
      if (leaks.length > 0) throw secretsRefusal(`merging primary into ${describeSite(lane)}`, leaks, lane.root);
      await setRef(repository, lane.ref, await makeCommit(repository, tree, [tip, onto], message), tip);
    }
    await rename(index, join(admin, 'index'));
    for (const file of MERGE_FILES) await rm(join(admin, file), { force: true });
  });
}

/** A file that is just as one side has it is that side's own business. */
async function refuseMarkers(lane: Site, tree: string, sides: readonly string[]): Promise<void> {
  const { call } = lane.repository;
  const found = await call(['grep', '-I', '-l', '-z', '-E', MARKER, tree], { accept: [1] });
  let marked = fields(found.stdout).map((name) => name.slice(tree.length + 1));
  for (const side of marked.length > 0 ? sides : []) {
    const changed = new Set(fields((await call(['diff-tree', '-r', '-z', '--name-only', side, tree])).stdout));
    marked = marked.filter((path) => changed.has(path));
  }
  if (marked.length === 0) return;
  throw new WritError('conflict', `${describeSite(lane)} still has conflict markers in ${nameFiles(marked)}`, {
    hint: `Resume the run for another try. Or first settle the files at ${lane.root}, "git add" them and "git commit".`,
    output: { conflicts: marked },
  });
}

export async function catchUp(lane: Site): Promise<void> {
  const { tip, onto } = await tipsOf(lane);
  if (tip === onto || unfinishedCommand(lane) || !(await isAncestor(lane.repository, tip, onto))) return;
  if (!(await moveFiles(lane, tip, onto))) await setRef(lane.repository, lane.ref, onto, tip);
}

/** Takes the index and the files from one tree to another. If that would lose an edit, it only says why not. */
async function moveFiles(lane: Site, from: string, to: string): Promise<string | undefined> {
  await inTree(lane, ['update-index', '-q', '--ignore-submodules', '--refresh'], { accept: [1, 128] });
  const reply = await inTree(lane, ['read-tree', '-m', '-u', from, to], { accept: [1, 128] });
  return reply.exitCode === 0 ? undefined : causeOf(reply);
}

async function tipsOf(lane: Site): Promise<{ tip: string; onto: string }> {
  const primary = siteOf(lane.repository, PRIMARY);
  const refs = await readRefs(lane.repository, [primary.ref, lane.ref]);
  const [onto, tip] = [refs.get(primary.ref), refs.get(lane.ref)];
  if (onto && tip) return { tip, onto };
  throw new WritError('not_found', `there is no branch ${onto ? lane.branch : primary.branch}`);
}

const fields = (text: string) => text.split('\0').filter(Boolean);
const pathOf = (entry: string) => entry.slice(entry.indexOf('\t') + 1);
const mergeHeadOf = async ({ admin }: Site) =>
  (await readFile(join(admin, 'MERGE_HEAD'), 'utf8').catch(unlessMissing))?.trim();
