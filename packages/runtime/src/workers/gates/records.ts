import type { Step } from '../../model/context.ts';
import { allNoted, logNote, noteRun } from '../../model/notes.ts';
import { shownPath } from '../../model/state/paths.ts';
import type { RunState } from '../../model/state/state.ts';
import { hasCoord, topologyOf } from '../../model/topology.ts';
import { asRecord } from '../../placement/bounds.ts';
import { keepTree } from '../../placement/kept.ts';
import { writeTarget } from '../../placement/place.ts';
import { targetOf } from '../../placement/target.ts';
import { workspaceOf } from '../../placement/workspace.ts';
import type { Verdict } from './verdict.ts';

/** Verdicts go to the step's log, and to coord where the topology has one. They never enter the product's history. */
export async function recordVerdicts(step: Step, verdicts: readonly Verdict[]): Promise<void> {
  const { run, node } = step;
  for (const { message } of verdicts) logNote(step, message);
  noteForLane(step, verdicts);
  if (verdicts.length === 0 || !hasCoord(topologyOf(run.state.plan))) return;
  // A step that ran out of time still has its verdict recorded.
  const place = await writeTarget({ ...step, deadline: new AbortController().signal }, 'status');
  const workspace = await workspaceOf(run, place.repo);
  const path = shownPath(node.path);
  const files = { [`verdicts/${path.replaceAll(':', '_')}.json`]: asRecord(run, verdicts) };
  const { commit } = await workspace.commit(place.tree, `Record the verdicts of step ${path}`, files);
  keepTree(run, place, { commit: commit ?? undefined });
  await workspace.publish();
}

/** Each step's latest verdicts on a lane. */
export const judgedLanes = (state: RunState) => allNoted(state, 'verdicts');

function noteForLane(step: Step, all: readonly Verdict[]): void {
  const lane = all[0]?.lane;
  if (!lane) return;
  const path = shownPath(step.node.path);
  const verdicts = all.map(({ gate, verdict, message, tree }) => ({ step: path, gate, verdict, message, tree }));
  noteRun(step.run, `verdicts ${path}`, { lane, url: targetOf(step).repo?.url, verdicts });
}
