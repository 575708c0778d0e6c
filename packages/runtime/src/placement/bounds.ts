import { runBranch } from '@writ/engine-api';
import { toErrorData } from '@writ/kernel';
import type { Plan } from '../compile/plan.ts';
import type { Run } from '../drive/run.ts';
import type { Ending } from '../journal/events.ts';
import type { Parts } from '../parts.ts';
import { type Kept, keepTree, keptTrees } from './kept.ts';
import { hasLanes, topologyOf } from './topology.ts';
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

/** As a run ends, puts what is left in primary on its branch, and its status on coord. */
export async function closeSurfaces(run: Run, ending: Ending): Promise<void> {
  const kept = keptTrees(run.state).filter(({ tree }) => tree.kind !== 'lane');
  // After a kill, the last step must not run again and find its files committed.
  if (kept.length > 0) await run.flush();
  for (const each of kept) {
    try {
      keepTree(run, { repo: undefined, ...each }, { problem: undefined, commit: await close(run, each, ending) });
    } catch (error) {
      keepTree(run, { repo: undefined, ...each }, { problem: toErrorData(error).message });
    }
  }
}

async function close(run: Run, { tree, repo, commit }: Kept, ending: Ending): Promise<string | undefined> {
  const { state, id } = run;
  const workspace = await workspaceOf(run, repo);
  if ((await workspace.find(tree)).state !== 'present' && !workspace.mirrored) return commit;
  await workspace.materialize(tree);
  const status = { run: id, capability: state.start.capability, status: ending.status, error: ending.error ?? null };
  const files = tree.kind === 'coord' ? { 'status.json': asRecord(run, status) } : undefined;
  const tip = await workspace.commit(tree, `${state.start.capability}\n\nWrit-Run: ${id}`, files);
  await workspace.publish();
  return tip.commit && tip.commit !== (await workspace.base(tree)) ? tip.commit : undefined;
}

export function asRecord(run: Run, value: object): string {
  return `${JSON.stringify(run.credentials.secrets.mask(value), null, 2)}\n`;
}
