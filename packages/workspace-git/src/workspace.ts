import { existsSync } from 'node:fs';
import { runBranch, type TreeName, type Watch, type Workspace } from '@writ/engine-api';
import { secretsRefusal } from '@writ/engine-api/internal';
import { discardRun } from './cleanup/discard.ts';
import { changes, diff } from './history/changes.ts';
import { checkpoint } from './history/checkpoint.ts';
import { commitPending, commitTree, takeBack } from './history/commit.ts';
import { advance, finishAdvance } from './landing/advance.ts';
import { beginMerge, catchUp, finishMerge } from './landing/into-lane.ts';
import { merge } from './landing/merge.ts';
import { defer, materialize } from './materialize.ts';
import { fetchCommits, fetchMirror, pushMirror } from './mirror.ts';
import type { Repository } from './repository/open.ts';
import { isAncestor, resolve } from './repository/refs.ts';
import { requireRoomFor, startingCommit } from './repository/start.ts';
import { findSecrets } from './secrets/find.ts';
import { isDeferred } from './trees/deferred.ts';
import { findTree } from './trees/find.ts';
import { PRIMARY, refsOfRun, type Site, siteOf } from './trees/layout.ts';
import { clearLocks } from './trees/locks.ts';
import { beginSetUp, endSetUp } from './trees/prepare.ts';
import { stamp } from './trees/snapshot.ts';
import { deleteWorktree, makeWorktree } from './trees/worktree.ts';

export function createWorkspace(repository: Repository, mirror: string | undefined, defersPrimary = false): Workspace {
  const site = (tree: TreeName) => siteOf(repository, tree);
  const candidate = (lane: string) => site({ kind: 'candidate', lane });
  const primary = site(PRIMARY);
  const queues = new Map<string, Promise<unknown>>();
  const bases = new Map<string, string | undefined>();
  let recovery: Promise<void> | undefined;

  /** Mends what an earlier owner of the run left half done. */
  async function recover(): Promise<void> {
    await clearLocks(repository);
    await finishAdvance(primary);
    if (!mirror) return;
    repository.unused?.clear();
    await fetchMirror(repository, mirror);
  }

  /** Calls on one tree take turns. */
  async function takeTurn<T>(at: Site, work: (site: Site) => Promise<T>): Promise<T> {
    if (at.tree.kind !== 'checkout') {
      recovery ??= recover().catch((error) => {
        recovery = undefined;
        throw error;
      });
      await recovery;
    }
    const run = () => work(at);
    const result = (queues.get(at.root) ?? Promise.resolve()).then(run, run);
    queues.set(at.root, result);
    return result;
  }

  /** The same, for a call that needs the tree's files. */
  function inTurn<T>(at: Site, work: (site: Site) => Promise<T>): Promise<T> {
    return takeTurn(at, async () => {
      if (isDeferred(at)) await materialize(at);
      return work(at);
    });
  }

  /** A base never moves, so git is asked once. */
  async function baseOf({ baseRef }: Site): Promise<string | undefined> {
    bases.set(baseRef, bases.get(baseRef) ?? (await resolve(repository, baseRef)));
    return bases.get(baseRef);
  }

  async function make(tree: TreeName, watch?: Watch) {
    if (tree.kind === 'lane' && !existsSync(site(tree).root)) await takeTurn(primary, () => beginPrimary(watch));
    return takeTurn(site(tree), (at) => materialize(at, watch));
  }

  async function beginPrimary(watch?: Watch): Promise<void> {
    if ((await findTree(primary)).state !== 'absent') return;
    await (defersPrimary && !mirror ? defer : materialize)(primary, watch);
  }

  return {
    mirrored: mirror !== undefined,
    async requireCommit() {
      await startingCommit(repository);
      await requireRoomFor(repository, runBranch(repository.run));
    },
    find: (tree) => inTurn(site(tree), findTree),
    materialize: make,
    deferredPrimary: () => takeTurn(primary, async () => (isDeferred(primary) ? findTree(primary) : undefined)),
    beginSetUp: (tree, globs) => inTurn(site(tree), (at) => beginSetUp(at, globs)),
    endSetUp: (tree) => inTurn(site(tree), endSetUp),
    stamp: (tree) => inTurn(site(tree), stamp),
    // Read first without taking a turn, so that asking disturbs no run that is live elsewhere.
    base: async (tree) => (await baseOf(site(tree))) ?? takeTurn(site(tree), baseOf),
    commit: (tree, message, files) => inTurn(site(tree), (at) => commitTree(at, message, files)),
    history: {
      checkpoint: (tree) => inTurn(site(tree), checkpoint),
      commit: (tree, request) => inTurn(site(tree), (at) => commitPending(at, request)),
      takeBack: (tree, commit) => inTurn(site(tree), (at) => takeBack(at, commit)),
      findSecrets: (tree, search) => inTurn(site(tree), (at) => findSecrets(at, search)),
    },
    merging: {
      begin: (lane) => inTurn(site({ kind: 'lane', lane }), beginMerge),
      finish: (lane, message) => inTurn(site({ kind: 'lane', lane }), (at) => finishMerge(at, message)),
      catchUp: (lane) => inTurn(site({ kind: 'lane', lane }), catchUp),
    },
    throwaway: { drop: (tree) => inTurn(site(tree), deleteWorktree), discard: () => discardRun(repository) },
    changes: (from, to) => changes(repository, from, to),
    diff: (from, to) =>
      diff(repository, from, to).catch(async (error) => {
        if (!mirror) throw error;
        await fetchCommits(repository, mirror, [from, to]);
        return diff(repository, from, to);
      }),
    merge: (lane, message) => inTurn(site({ kind: 'lane', lane }), (at) => merge(at, message)),
    checkOut: (lane, commit, watch) =>
      inTurn(candidate(lane), async (at) => {
        await deleteWorktree(at);
        await makeWorktree(at, { files: commit }, watch);
        return findTree(at);
      }),
    discardCandidate: (lane) => inTurn(candidate(lane), deleteWorktree),
    advance: (merged, watch) => takeTurn(primary, (at) => advance(at, merged, watch)),
    holds: (commit) => takeTurn(primary, (at) => isAncestor(repository, commit, at.ref)),
    async publish(watch) {
      if (!mirror) return;
      await inTurn(primary, async (at) => {
        if (existsSync(at.root)) await checkpoint(at);
        const revisions = refsOfRun(repository.run).flatMap((ref) => (ref.startsWith('refs/heads/') ? `${ref}*` : []));
        const leaks = await findSecrets(at, { in: 'commits', revisions, since: 0 });
        if (leaks.length > 0) throw secretsRefusal("copying the run's branches to the mirror", leaks);
        await pushMirror(repository, mirror, watch);
      });
    },
  };
}
