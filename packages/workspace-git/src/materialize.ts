import { existsSync } from 'node:fs';
import type { Watch, Worktree } from '@writ/engine-api';
import { makeFolder } from './disk.ts';
import { restoredContent } from './history/checkpoint.ts';
import { makeCommit, readRefs, resolve, setRef } from './repository/refs.ts';
import { fetchInto, requireRepository, requireRoomFor, startingCommit } from './repository/start.ts';
import { markDeferred } from './trees/deferred.ts';
import { findTree } from './trees/find.ts';
import { PRIMARY, type Site, siteOf } from './trees/layout.ts';
import { type Content, makeWorktree } from './trees/worktree.ts';

/** The refs come first and say what the tree is. Its folder can always be made again from them. */
export async function materialize(site: Site, watch?: Watch): Promise<Worktree> {
  const { repository, tree } = site;
  if (tree.kind === 'checkout') return findTree(site);
  requireRepository(repository);
  if (!existsSync(site.root)) await makeWorktree(site, await contentOf(site, watch), watch);
  if (tree.kind !== 'coord') await makeFolder(site.root, repository.prefix);
  return findTree(site);
}

/** Makes the tree's branch, and leaves its folder to `materialize`. */
export async function defer(site: Site, watch?: Watch): Promise<void> {
  requireRepository(site.repository);
  await markDeferred(site);
  await contentOf(site, watch);
}

/** Sees to it that the branch exists, and returns what the folder must hold. */
async function contentOf(site: Site, watch?: Watch): Promise<Content> {
  const { repository, ref, baseRef, savedRef, checkpointRef } = site;
  const isUnused = repository.unused?.delete(site.tree.kind);
  const refs = isUnused
    ? new Map<string, string>()
    : await readRefs(repository, [ref, baseRef, savedRef, checkpointRef]);
  if (refs.size === 0 && site.tree.kind === 'primary' && (await fetchInto(repository, [baseRef, ref], watch)))
    return { files: ref };
  const tip = refs.get(ref) ?? refs.get(savedRef) ?? refs.get(baseRef) ?? (await firstCommit(site, watch));
  if (!refs.has(ref)) {
    if (!refs.has(baseRef)) await setRef(repository, baseRef, tip);
    await setRef(repository, ref, tip).catch(async (error) => {
      if (site.branch) await requireRoomFor(repository, site.branch);
      throw error;
    });
  }
  return refs.has(checkpointRef) ? restoredContent(site) : { files: tip };
}

async function firstCommit({ repository, tree }: Site, watch?: Watch): Promise<string> {
  if (tree.kind === 'coord') {
    const empty = await repository.call(['mktree']);
    return makeCommit(repository, empty.stdout.trim(), [], `Begin the records of run ${repository.run}`);
  }
  const tip = tree.kind === 'lane' ? await resolve(repository, siteOf(repository, PRIMARY).ref) : undefined;
  return tip ?? startingCommit(repository, watch);
}
