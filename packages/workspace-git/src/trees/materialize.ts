import { existsSync } from 'node:fs';
import type { Watch, Worktree } from '@writ/engine-api';
import { makeCommit, readRefs, resolve, setRef } from '../repository/refs.ts';
import { requireRepository, startingCommit } from '../repository/start.ts';
import { makeFolder } from './files.ts';
import { findTree } from './find.ts';
import { PRIMARY, type Site, siteOf, uncommittedRef } from './layout.ts';
import { makeWorktree } from './worktree.ts';

/** The refs come first and say what the tree is. Its folder can always be made again from them. */
export async function materialize(site: Site, watch?: Watch): Promise<Worktree> {
  const { repository, tree } = site;
  if (tree.kind === 'checkout') return findTree(site);
  requireRepository(repository);
  if (!existsSync(site.root)) await makeWorktree(site, await contentOf(site, watch), watch);
  if (tree.kind !== 'coord') await makeFolder(site.root, repository.prefix);
  return findTree(site);
}

/** Sees to it that the branch exists, and returns the commit whose files the folder must hold. */
async function contentOf(site: Site, watch?: Watch): Promise<string> {
  const { repository, ref, baseRef, savedRef } = site;
  const uncommitted = uncommittedRef(repository.run);
  const refs = await readRefs(repository, [ref, baseRef, savedRef, uncommitted]);
  const tip = refs.get(ref);
  if (tip) {
    const files = site.tree.kind === 'primary' ? refs.get(uncommitted) : undefined;
    return files && (await resolve(repository, `${files}^`)) === tip ? files : tip;
  }
  const start = refs.get(savedRef) ?? refs.get(baseRef) ?? (await firstCommit(site, watch));
  if (!refs.has(baseRef)) await setRef(repository, baseRef, start);
  await setRef(repository, ref, start);
  return start;
}

async function firstCommit({ repository, tree }: Site, watch?: Watch): Promise<string> {
  if (tree.kind === 'coord') {
    const empty = await repository.call(['mktree']);
    return makeCommit(repository, empty.stdout.trim(), [], `Begin the records of run ${repository.run}`);
  }
  const tip = tree.kind === 'lane' ? await resolve(repository, siteOf(repository, PRIMARY).ref) : undefined;
  return tip ?? startingCommit(repository, watch);
}
