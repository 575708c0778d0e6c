import type { Merge } from '@writ/engine-api';
import { WritError } from '@writ/kernel';
import { causeOf } from '../git/run.ts';
import { describeSite, nameFiles } from '../history/unfinished.ts';
import { makeCommit, readRefs } from '../repository/refs.ts';
import { PRIMARY, type Site, siteOf } from '../trees/layout.ts';

/** Merges in the object store alone, so a conflict leaves nothing behind. */
export async function merge(lane: Site, message: string): Promise<Merge> {
  const { repository } = lane;
  const primary = siteOf(repository, PRIMARY);
  const refs = await readRefs(repository, [primary.ref, lane.ref, lane.savedRef]);
  const [onto, tip] = [refs.get(primary.ref), refs.get(lane.ref) ?? refs.get(lane.savedRef)];
  if (!onto || !tip) throw new WritError('not_found', `there is no branch ${onto ? lane.branch : primary.branch}`);
  const shared = (await repository.call(['merge-base', onto, tip], { accept: [1] })).stdout.trim();
  if (shared === tip) return { onto, tip, commit: onto };
  if (shared === onto) return { onto, tip, commit: tip };

  const args = ['merge-tree', '--write-tree', '-z', '--name-only', '--no-messages', onto, tip];
  const reply = await repository.call(args, { accept: [1, 129] });
  const [tree, ...files] = reply.stdout.split('\0').filter(Boolean);
  if (reply.exitCode === 129) throw new WritError('program_missing', 'merging a lane needs git 2.38 or later');
  if (!tree) throw new WritError('exit_status', `git merge-tree failed: ${causeOf(reply)}`);
  if (reply.exitCode === 0) return { onto, tip, commit: await makeCommit(repository, tree, [onto, tip], message) };
  const named = nameFiles(files) || 'the place of a renamed folder';
  throw new WritError('conflict', `${describeSite(lane)} conflicts with primary in ${named}`, {
    hint: `Nothing was changed. Merge ${primary.branch} into the lane at ${lane.root}, and resume the run.`,
    output: { conflicts: files },
  });
}
