import { rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { CommitRequest, Committed, Stamp } from '@writ/engine-api';
import { WritError } from '@writ/kernel';
import { makeFolder } from '../disk.ts';
import { lines } from '../git/run.ts';
import { isAncestor, makeCommit, resolve, setRef } from '../repository/refs.ts';
import { earlierVersions } from '../secrets/seal.ts';
import { leaksBetween } from '../secrets/search.ts';
import { setEntries } from '../trees/edits.ts';
import { withIndex } from '../trees/index-file.ts';
import { inTree, type Site } from '../trees/layout.ts';
import { snapshot } from '../trees/snapshot.ts';
import { refuseSubmoduleEdits } from '../trees/submodules.ts';
import { mendWorktree } from '../trees/worktree.ts';
import { changes } from './changes.ts';
import { commitStaged, readTips, stagedOnce, writeCheckpoint } from './checkpoint.ts';
import { refuseFiltered } from './filters.ts';
import { unfinishedCommand, unfinishedError } from './unfinished.ts';

/** Where a commit goes: the ref that moves, where that is now, and the commit's parent. */
type Destination = { readonly ref: string; readonly tip: string; readonly parent: string; readonly tree: string };

/** Writes `files`, and commits all that has changed to the tree's own branch. */
export async function commitTree(site: Site, message: string, files: Record<string, string> = {}): Promise<Stamp> {
  for (const [path, text] of Object.entries(files)) {
    await makeFolder(site.root, dirname(path));
    await rm(join(site.root, path), { force: true });
    await writeFile(join(site.root, path), text, { flag: 'wx' });
  }
  const { commit, tree } = await commitPending(site, { message: () => message });
  return { commit, tree };
}

/** Makes one commit of all that has changed. A file to which a secret was added stays as it is, uncommitted. */
export async function commitPending(site: Site, request: CommitRequest): Promise<Committed> {
  const { repository } = site;
  if (!site.branch) throw new WritError('invalid', `writ does not commit to a ${site.tree.kind}`);
  await mendWorktree(site);
  await refuseSubmoduleEdits(site);
  return withIndex(site, async (index) => {
    const staged = await stagedOnce(site, index);
    if (!staged || unfinishedCommand(site)) throw await unfinishedError(site);
    const files = await snapshot(site, index);
    const { head, ...to } = await destinationOf(site, request);
    const leaks = await leaksBetween(repository, to.tree, files);
    const tree = leaks.length > 0 ? await setEntries(site, index, earlierVersions(leaks)) : files;

    let commit = to.parent;
    if (tree !== to.tree) {
      await refuseFiltered(site, to.parent, tree);
      const message = request.message(await changes(repository, to.parent, tree));
      commit = await makeCommit(repository, tree, [to.parent], repository.secrets?.mask(message) ?? message);
      if (request.provisional && staged !== to.tree) {
        await setRef(repository, site.stagedRef, await commitStaged(site, commit, staged));
      }
    }
    if (commit !== to.tip) await inTree(site, ['update-ref', '-m', 'writ', to.ref, commit, to.tip]);
    if (head === to.ref) await rename(index, join(site.admin, 'index'));

    const tips = await readTips(site);
    const { pending } = await writeCheckpoint(site, tips, files, tips.tipTree);
    const withheld = leaks.map(({ path, secret }) => ({ path: repository.secrets?.mask(path) ?? path, secret }));
    return { commit: tips.tip, tree, pending, made: commit !== to.parent, withheld };
  });
}

/** If a step has switched the tree to another branch and committed there, the tree's own branch takes those commits. */
async function destinationOf(site: Site, { onHead }: CommitRequest): Promise<Destination & { head: string }> {
  const { repository, ref } = site;
  const args = ['rev-parse', ref, `${ref}^{tree}`, 'HEAD', 'HEAD^{tree}', '--symbolic-full-name', 'HEAD'];
  // On a branch that has no commit yet, git stops after the first two.
  const reply = await inTree(site, args, { accept: [128] });
  const [tip = '', tipTree = '', at = '', atTree = '', head = ''] = lines(reply.stdout);
  if (tip === ref) throw new WritError('not_found', `there is no branch ${site.branch}`);
  if (reply.exitCode !== 0) return { head: '', ref, tip, parent: tip, tree: tipTree };
  if (onHead) return { head, ref: head, tip: at, parent: at, tree: atTree };
  const isAhead = at !== tip && (await isAncestor(repository, tip, at));
  return { head, ref, tip, parent: isAhead ? at : tip, tree: isAhead ? atTree : tipTree };
}

/**
 * Makes the work of a provisional commit pending again, staged as it was. The commit stays if somebody has built on
 * it, merged it or begun a merge since. The index moves first, so that this can be repeated after a crash.
 */
export async function takeBack(site: Site, commit: string): Promise<void> {
  const { repository, ref, branch, stagedRef } = site;
  const known = await inTree(site, ['rev-parse', ref, '--symbolic-full-name', 'HEAD'], { accept: [128] });
  const [tip, head] = lines(known.stdout);
  if (tip !== commit || unfinishedCommand(site)) return;
  const kinds = ['refs/heads', 'refs/tags', 'refs/remotes'];
  const holders = await repository.call(['for-each-ref', '--format=%(refname)', `--contains=${commit}`, ...kinds]);
  if (lines(holders.stdout).some((holder) => !holder.endsWith(`/${branch}`))) return;
  const staged = (await resolve(repository, `${stagedRef}^`)) === commit ? stagedRef : `${commit}^`;
  if (head === ref) await inTree(site, ['read-tree', '--reset', staged]);
  await setRef(repository, ref, `${commit}^`, commit);
}
