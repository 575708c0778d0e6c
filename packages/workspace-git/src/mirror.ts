import type { Watch } from '@writ/engine-api';
import type { Repository } from './repository/open.ts';
import { readRefs, setRef } from './repository/refs.ts';
import { refsOfRun, sitesIn } from './trees/layout.ts';
import { deleteWorktree, isRegistered } from './trees/worktree.ts';

const FETCH = ['fetch', '--quiet', '--no-tags', '--no-write-fetch-head', '--no-recurse-submodules', '--refmap=', '--'];

/** Copies the run's branches and checkpoints to the mirror, all or none. */
export async function pushMirror(repository: Repository, mirror: string, watch?: Watch): Promise<void> {
  const refs = [...(await readRefs(repository, refsOfRun(repository.run))).keys()];
  if (refs.length === 0) return;
  const flags = ['--quiet', '--atomic', '--no-verify', '--no-follow-tags', '--no-signed', '--recurse-submodules=no'];
  await repository.call(['push', ...flags, '--', mirror, ...refs.map((ref) => `+${ref}:${ref}`)], { watch });
}

/**
 * Takes the run's refs from the mirror, which is the truth about a run that moves between machines. A worktree left
 * here by an earlier turn of the run is dropped if the mirror differs, to be restored when it is next needed. So is one
 * that an owner with the same repository and another home has made anew, since that owner has moved the refs here too.
 */
export async function fetchMirror(repository: Repository, mirror: string): Promise<void> {
  const { run } = repository;
  const before = await readRefs(repository, refsOfRun(run));
  const incoming = `refs/writ/incoming/${run}`;
  const refspecs = refsOfRun(run).map((ref) => `+${ref}*:${incoming}/${ref}*`);
  await repository.call([...FETCH, mirror, ...refspecs]);
  const fetched = [...(await readRefs(repository, [incoming]))];
  const moved = new Map(
    fetched
      .map(([ref, commit]) => [ref.slice(incoming.length + 1), commit] as const)
      .filter(([ref, commit]) => before.get(ref) !== commit),
  );
  for (const site of await sitesIn(repository))
    if (moved.has(site.ref) || moved.has(site.checkpointRef) || !(await isRegistered(site))) await deleteWorktree(site);
  for (const [ref, commit] of moved) await setRef(repository, ref, commit);
}

/** Takes commits from the mirror and moves no ref, so it is safe beside the run's owner. */
export async function fetchCommits(repository: Repository, mirror: string, commits: readonly string[]): Promise<void> {
  await repository.call([...FETCH, mirror, ...commits]);
}
