import type { Json } from '@writ/kernel';
import { hasCode, toErrorData, WritError } from '@writ/kernel';
import { denial } from '../../classify/verdict.ts';
import { describeAction } from '../../model/action.ts';
import type { Step } from '../../model/context.ts';
import { Waiting } from '../../model/context.ts';
import { note, noted, noteRun } from '../../model/notes.ts';
import { shownPath } from '../../model/state/paths.ts';
import type { RunState, Write } from '../../model/state/state.ts';
import { undoingOf, writesWithin } from '../../model/state/writes.ts';
import type { UndoNote } from '../../model/stored/notes.ts';
import { withInspector } from './inspect.ts';
import { reportOf } from './report.ts';
import type { Undoing } from './reversal.ts';
import { judgeReversal, reversalAction, reversalKey } from './reversal.ts';
import { enlist, readWhole, undoneElsewhere } from './source.ts';

/** The run whose writes are taken back, and what other runs have taken back of them. */
type Source = { readonly state: RunState; readonly elsewhere: ReadonlyMap<string, UndoNote> };

/**
 * Reverses, newest first, the writes of the run that the plan undoes, or else those of the compound whose failure the
 * step handles. It fails if any is left. With `dryRun` it only looks and judges.
 */
export async function undoWrites(step: Step, { dryRun = false } = {}): Promise<Json> {
  const { run, node } = step;
  const source = await sourceOf(step, dryRun);
  const compound = source.state === run.state ? node.parent?.parent : undefined;
  const writes = (compound ? writesWithin(run.state, compound) : [...source.state.writes.values()]).reverse();
  for (const write of writes) {
    // After a wait or a crash, the writes that this step has been through are not looked at again.
    if (noted(node, `through ${write.key}`)) continue;
    await undoWrite(step, source, write, dryRun);
    note(step, `through ${write.key}`, true);
  }
  const output = reportOf(writes.flatMap(({ key }) => undoingOf(run.state, key) ?? []));
  const [first, ...others] = output.left;
  if (!first || dryRun) return output;
  const more = others.length > 0 ? ` and ${others.length} more` : '';
  throw new WritError('not_undone', `${first.subject}${more} could not be undone`, { output });
}

async function sourceOf({ run }: Step, dryRun: boolean): Promise<Source> {
  const { undoes } = run.state.plan;
  if (!undoes) return { state: run.state, elsewhere: new Map() };
  const store = await run.parts.store();
  if (!dryRun) await enlist(store, undoes, run.id);
  const state = await readWhole(store, undoes);
  if (state.endedAt === undefined) throw new WritError('conflict', `run ${undoes} has been resumed since`);
  return { state, elsewhere: await undoneElsewhere(store, undoes, run.id) };
}

async function undoWrite(step: Step, source: Source, write: Write, dryRun: boolean): Promise<void> {
  const { run } = step;
  const { key, intent, stepName } = write;
  const undone = [...(undoingOf(run.state, key)?.undone ?? [])];
  const left: UndoNote['left'][number][] = [];
  const earlier = [undoingOf(source.state, key), source.elsewhere.get(key)].flatMap((each) => each?.undone ?? []);
  const isDone = (subject: string) => [...earlier, ...undone].some((each) => each.subject === subject);
  const save = () =>
    noteRun(run, `undo ${key}`, {
      step: shownPath(intent.step),
      ...(stepName && { stepName }),
      operation: intent.action,
      undone,
      left,
    });
  const orLeave = (subject: string, work: Promise<unknown>) =>
    work.catch((error) => {
      if (error instanceof Waiting || hasCode(error, 'cancelled', 'store_failed')) throw error;
      left.push({ subject, reason: toErrorData(error).message });
    });

  const reverseAll = async (undoing: Undoing) => {
    for (const done of await recoverReversals(undoing)) if (!isDone(done.subject)) undone.push(done);
    for (const reversal of await undoing.inspector.inspect()) {
      const { subject } = reversal;
      if (isDone(subject)) continue;
      if (reversal.state === 'left') left.push({ subject, reason: reversal.reason });
      else if (reversal.state === 'undone') undone.push({ subject, action: null });
      else {
        const judged = judgeReversal(undoing, reversal);
        const reverse = async () => {
          if (!dryRun) await run.govern(reversalAction(undoing, judged, reversal.perform));
          else if (judged.verdict.decision === 'deny') throw denial(describeAction(judged.record), judged.verdict);
          undone.push({ subject, action: judged.record.action });
          save();
        };
        await orLeave(subject, reverse());
      }
    }
  };
  const isRollback = source.state === run.state;
  await orLeave(
    intent.resource ?? intent.action,
    withInspector(step, source.state, write, (inspector) => reverseAll({ step, write, inspector, isRollback })),
  );
  save();
}

/** Finds out how the reversals ended that an earlier owner sent, and returns those that took effect. */
async function recoverReversals(undoing: Undoing): Promise<UndoNote['undone']> {
  const { run } = undoing.step;
  const done = [];
  for (const intent of [...run.state.unsettled.values()]) {
    const subject = String(intent.params.subject);
    if (intent.key !== reversalKey(undoing, subject)) continue;
    const { operation, action, transport, effect, resource, params, actor, verdict } = intent;
    const record = { operation, action, transport, effect, resource, params, actor, verdict };
    const sent = reversalAction(undoing, { record, verdict: { decision: verdict, reason: '' } }, async () => {});
    await run.govern({ ...sent, onlyRecover: true });
    if (run.state.written.has(intent.key)) done.push({ subject, action });
  }
  return done;
}
