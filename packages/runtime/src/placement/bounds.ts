import { runBranch } from '@writ/engine-api';
import { describeLeaks } from '@writ/engine-api/internal';
import { toErrorData } from '@writ/kernel';
import type { RunContext } from '../model/context.ts';
import type { Ending } from '../model/events.ts';
import type { Parts } from '../model/parts.ts';
import type { Plan } from '../model/plan.ts';
import type { TreeNote } from '../model/stored/notes.ts';
import { hasLanes, topologyOf } from '../model/topology.ts';
import { keepTree, keptTrees } from './kept.ts';
import { commitPending } from './pending.ts';
import { workspaceOf } from './workspace.ts';

/** What `run.branch` reads in the project: primary's own branch, or else the one that the user is on. */
export async function branchAtStart(
  parts: Parts,
  run: string,
  plan: Plan,
  project: string,
): Promise<string | undefined> {
  if (hasLanes(topologyOf(plan))) return runBranch(run);
  if (!plan.surfaces?.readsBranch) return undefined;
  const workspace = await (await parts.workspaces()).open({ run, project });
  return (await workspace.find({ kind: 'checkout' })).branch ?? undefined;
}

/** As a run ends, puts what is left in each worktree on its branch, and its status on coord. */
export function closeSurfaces(run: RunContext, ending: Ending): Promise<void> {
  const kept = keptTrees(run.state).filter((each) =>
    each.tree.kind === 'lane' ? holdsPendingWork(each) : !each.accounted,
  );
  return commitEach(run, kept, ending);
}

/** As a run is left waiting or interrupted, puts each lane's pending work on its branch until the run goes on. */
export function pauseSurfaces(run: RunContext): Promise<void> {
  return commitEach(run, keptTrees(run.state).filter(holdsPendingWork));
}

const holdsPendingWork = ({ pending, provisional }: TreeNote) => pending !== undefined && provisional === undefined;

async function commitEach(run: RunContext, kept: readonly TreeNote[], ending?: Ending): Promise<void> {
  // After a kill, the last step must not run again and find its files committed.
  if (kept.length > 0) await run.flush();
  for (const each of kept) {
    const tree = { repo: undefined, ...each };
    const problem = await commitLeftovers(run, tree, ending).catch((error) => toErrorData(error).message);
    keepTree(run, tree, { problem });
  }
}

/** Returns what could not be committed, in words. */
async function commitLeftovers(
  run: RunContext,
  kept: TreeNote & { repo: TreeNote['repo'] },
  ending: Ending | undefined,
): Promise<string | undefined> {
  const { state, id } = run;
  const { tree } = kept;
  const workspace = await workspaceOf(run, kept.repo);
  if (tree.kind === 'primary' && (await workspace.deferredPrimary?.())) return undefined;
  const isRestored = workspace.mirrored || tree.kind === 'lane';
  if ((await workspace.find(tree)).state !== 'present' && !isRestored) return undefined;
  await workspace.materialize(tree);
  if (tree.kind === 'coord' && ending) {
    const status = { run: id, capability: state.start.capability, status: ending.status, error: ending.error ?? null };
    await workspace.commit(tree, `${state.start.capability}\n\nWrit-Run: ${id}`, {
      'status.json': asRecord(run, status),
    });
  }
  const provisional = tree.kind === 'lane' && ending?.status !== 'succeeded';
  const { commit, made, withheld } = await commitPending(run, kept, { provisional });
  if (provisional && made) keepTree(run, kept, { provisional: commit });
  await workspace.publish();
  return withheld.length > 0 ? describeLeaks(withheld) : undefined;
}

export function asRecord(run: RunContext, value: object): string {
  return `${JSON.stringify(run.credentials.secrets.mask(value), null, 2)}\n`;
}
