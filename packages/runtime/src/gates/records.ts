import type { Step } from '../drive/run.ts';
import { asRecord } from '../placement/bounds.ts';
import { keepTree } from '../placement/kept.ts';
import { writeTarget } from '../placement/place.ts';
import { topologyOf } from '../placement/target.ts';
import { hasCoord } from '../placement/topology.ts';
import { workspaceOf } from '../placement/workspace.ts';
import { shownPath } from '../schedule/paths.ts';
import type { Verdict } from './verdict.ts';

/** Verdicts go to the step's log, and to coord where the topology has one. They never enter the product's history. */
export async function recordVerdicts(step: Step, verdicts: readonly Verdict[]): Promise<void> {
  const { run, node } = step;
  for (const { message } of verdicts)
    run.record({ type: 'step.log', step: node.path, stream: 'note', text: `${message}\n` });
  if (verdicts.length === 0 || !hasCoord(topologyOf(run))) return;
  // A step that ran out of time still has its verdict recorded.
  const place = await writeTarget({ ...step, deadline: new AbortController().signal }, 'status');
  const workspace = await workspaceOf(run, place.repo);
  const path = shownPath(node.path);
  const files = { [`verdicts/${path.replaceAll(':', '_')}.json`]: asRecord(run, verdicts) };
  const { commit } = await workspace.commit(place.tree, `Record the verdicts of step ${path}`, files);
  keepTree(run, place, { commit: commit ?? undefined });
  await workspace.publish();
}
