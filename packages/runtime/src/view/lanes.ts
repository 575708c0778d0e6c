import { type Workspaces, withoutLogin } from '@writ/engine-api';
import { WritError } from '@writ/kernel';
import type { RunState } from '../model/state/state.ts';
import type { TreeNote } from '../model/stored/notes.ts';
import type { LaneWork, Patch } from '../model/views.ts';
import { keptTrees } from '../placement/kept.ts';
import { judgedLanes } from '../workers/gates/records.ts';

const MOST_LANES = 50;

/** What each of a run's first lanes holds, and what the gates said of it. Only for Writ's own packages. */
export async function laneWorkOf(state: RunState, workspaces: Workspaces): Promise<LaneWork[]> {
  const judged = judgedLanes(state);
  const work: LaneWork[] = [];
  for (const kept of keptTrees(state)) {
    const { tree, repo, branch, commit, landed, pending } = kept;
    if (tree.kind !== 'lane' || work.length === MOST_LANES) continue;
    const own = judged.filter(({ lane, url }) => lane === tree.lane && url === repo?.url);
    work.push({
      lane: tree.lane,
      repo: repo ? withoutLogin(repo.url) : null,
      branch,
      landed: commit !== undefined && commit === landed && !pending,
      verdicts: own.flatMap(({ verdicts }) => verdicts),
      diff: await diffOf(state, workspaces, kept).catch(() => null),
    });
  }
  return work.sort((a, b) => a.branch.localeCompare(b.branch));
}

/** The work on one lane. With no lane: on each primary that has moved or, if none has, on the lanes that are not landed. */
export async function patchesOf(state: RunState, workspaces: Workspaces, lane: string | undefined): Promise<Patch[]> {
  const kept = keptTrees(state);
  const laneOf = ({ tree }: TreeNote) => (tree.kind === 'lane' ? tree.lane : null);
  const moved = kept.filter(({ tree, commit }) => tree.kind === 'primary' && commit);
  const unlanded = kept.filter((each) => laneOf(each) && (each.pending || each.commit !== each.landed));
  const chosen =
    lane === undefined ? (moved.length > 0 ? moved : unlanded) : kept.filter((each) => laneOf(each) === lane);
  if (lane !== undefined && chosen.length === 0) {
    const lanes = [...new Set(kept.flatMap((each) => laneOf(each) ?? []))];
    const hint = lanes.length > 0 ? `Its lanes are: ${lanes.slice(0, MOST_LANES).join(', ')}.` : 'It has no lanes.';
    throw new WritError('invalid', `run ${state.start.run} has no lane "${lane}"`, { hint });
  }
  const patches: Patch[] = [];
  for (const each of chosen) {
    const repo = each.repo ? withoutLogin(each.repo.url) : null;
    patches.push({ lane: laneOf(each), repo, branch: each.branch, diff: await diffOf(state, workspaces, each) });
  }
  return patches;
}

async function diffOf({ start }: RunState, workspaces: Workspaces, { repo, base, ...kept }: TreeNote) {
  const commit = kept.pending ?? kept.commit;
  if (commit === undefined) return '';
  const workspace = await workspaces.open({ run: start.continues?.trees ?? start.run, project: start.project, repo });
  const from = base ?? (await workspace.base(kept.tree));
  return from === undefined ? null : workspace.diff(from, commit);
}
