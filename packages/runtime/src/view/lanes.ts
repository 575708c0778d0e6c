import { type Workspaces, withoutLogin } from '@writ/engine-api';
import type { RunState } from '../model/state/state.ts';
import type { TreeNote } from '../model/stored/notes.ts';
import type { LaneWork } from '../model/views.ts';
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

/** The run may be live elsewhere, and a call that names a tree would begin by mending what its owner has in hand. */
async function diffOf({ start }: RunState, workspaces: Workspaces, { repo, base, ...kept }: TreeNote) {
  const commit = kept.pending ?? kept.commit;
  if (commit === undefined) return '';
  const workspace = await workspaces.open({ run: start.run, project: start.project, repo });
  return base === undefined ? null : workspace.diff(base, commit);
}
