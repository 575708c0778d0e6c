import { escapeTemplate } from '@writ/doctrine';
import type { Compound, PlanItem, Store } from '@writ/engine-api';
import { WritError } from '@writ/kernel';
import { describeAction } from '../model/action.ts';
import type { Run } from '../model/context.ts';
import { noteRun } from '../model/notes.ts';
import type { Plan } from '../model/plan.ts';
import { shownPath } from '../model/state/paths.ts';
import type { RunState } from '../model/state/state.ts';
import { undoingOf } from '../model/state/writes.ts';
import { readWhole, undoneElsewhere } from '../workers/undo/source.ts';

/** The plan that reverses a run's writes, under the locks that they were made under. */
export async function planUndo(store: Store, run: string): Promise<Plan> {
  const state = await readWhole(store, run);
  refuseUndoing(state);
  await undoneElsewhere(store, run);
  const label = `undo ${run}`;
  const locks = new Set([label, ...state.writes.values().flatMap((write) => write.locks)]);
  const undo: PlanItem = { kind: 'primitive', key: 'undo', label, work: { type: 'undo' } };
  const under = (child: PlanItem, lock: string): Compound => ({
    kind: 'compound',
    key: 'undo',
    label,
    children: [child],
    strategy: { name: 'sequential' },
    lock: escapeTemplate(lock),
    wraps: true,
  });
  const [own = label, ...others] = locks;
  const root = { ...under(others.reduceRight<PlanItem>(under, undo), own), key: '', wraps: undefined };
  return { capability: `undo ${state.start.capability}`, inputs: {}, root, called: {}, undoes: run };
}

function refuseUndoing({ start: { run }, plan, status, endedAt, unsettled, working }: RunState): void {
  if (plan.undoes) {
    throw new WritError('invalid', `run ${run} is an undo, and cannot be undone`, {
      hint: `To try again what it left: writ undo ${plan.undoes}`,
    });
  }
  const isStopped = status === 'failed' || working.values().some(({ wait }) => wait?.reason === 'in_doubt');
  // One that is safe to repeat is never in doubt, and a cancelled run has no way to settle one.
  const doubt = isStopped && unsettled.values().find(({ idempotent, undo }) => !idempotent && !undo?.partial);
  if (doubt) {
    throw new WritError('conflict', `run ${run} cannot be undone while ${describeAction(doubt)} is in doubt`, {
      hint: `"writ resume ${run}" asks the platform. If that cannot tell, say what happened: writ resolve ${run} ${shownPath(doubt.step)}`,
    });
  }
  if (endedAt === undefined)
    throw new WritError('conflict', `run ${run} has not ended`, { hint: `Stop it first: writ cancel ${run}` });
}

/** Notes in a run's journal what `writ undo` has taken back of it since. It can then only start again from its beginning. */
export async function noteUndos(run: Run): Promise<void> {
  const { state } = run;
  for (const [key, note] of await undoneElsewhere(await run.parts.store(), run.id)) {
    const known = undoingOf(state, key)?.undone ?? [];
    const added = note.undone.filter(({ subject }) => !known.some((each) => each.subject === subject));
    if (added.length === 0) continue;
    noteRun(run, `undo ${key}`, { ...note, undone: [...known, ...added] });
    noteRun(run, 'undone', state.root?.key ?? '');
  }
}
