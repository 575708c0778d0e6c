import type { ErrorData, Json } from '@writ/kernel';
import { toErrorData, WritError } from '@writ/kernel';
import { denial } from '../classify/verdict.ts';
import type { Action, Facts, Judged } from '../model/action.ts';
import { describeAction } from '../model/action.ts';
import type { Run } from '../model/context.ts';
import type { Intent } from '../model/state/state.ts';
import { approverOf } from './approval.ts';
import type { ActionOutcome } from './recover.ts';
import { decideRecovery } from './recover.ts';

/** How often a write is sent in one go, where recovery says each time that it did not take effect. */
const TRIES = 3;
const PAUSE_MS = 250;

/**
 * The one lifecycle of every action: recover, judge, approve, intend, perform, record. Only this file writes `action.*`
 * events. Returns the output, or throws a WritError or `Waiting`.
 */
export async function govern(run: Run, action: Action): Promise<Json> {
  const earlier = action.key === undefined ? undefined : run.state.unsettled.get(action.key);
  const recovered = earlier && (await recover(run, action, earlier));
  if (recovered || action.onlyRecover) return recovered?.output ?? null;
  if (action.verdict.decision === 'deny') throw deny(run, action.node.path, action);

  const proceed = async () => {
    const ready = action.prepare ? { ...action, ...(await action.prepare()) } : action;
    const approvedBy =
      ready.verdict.decision === 'ask' ? (ready.approvedBy ?? (await approverOf(run, ready))) : undefined;
    for (const other of ready.alsoAsk ?? [])
      if (other.verdict.decision === 'ask') await approverOf(run, { ...other, node: action.node });
    return carryOut(run, ready, approvedBy, earlier?.before);
  };
  return action.around?.(proceed) ?? proceed();
}

/** Records a denial, and returns its error. A run's first check calls it too, for a step that then never starts. */
export function deny(run: Run, step: string, { record, verdict, what }: Judged): WritError {
  run.record({ type: 'action.denied', step, ...record, reason: verdict.reason });
  return denial(what ?? describeAction(record), verdict);
}

/** Ends the reads and clones that an earlier owner began and did not live to finish. Writes are left to `recover`. */
export function endCutOff(run: Run): void {
  for (const { path: step, openActions = [] } of run.state.working) {
    for (const operation of openActions) run.record({ type: 'action.ended', step, operation, outcome: 'unknown' });
  }
}

async function carryOut(run: Run, action: Action, approvedBy: string | undefined, known: Facts['before']) {
  const { node, record, key, idempotent, endpoint, pinned, reverses, cancel, deadline } = action;
  for (let [tries, before] = [1, known]; ; tries++) {
    before = await action.before?.({ pinned, before });
    const undo = key ? await action.undoFacts?.({ pinned, before }) : undefined;
    cancel.throwIfAborted();
    if (key) deadline.throwIfAborted();
    const intent = {
      key,
      idempotent,
      approvedBy,
      overridden: action.verdict.overridden,
      endpoint,
      pinned,
      before,
      undo,
      reverses,
    };
    run.record({ type: 'action.began', step: node.path, ...record, ...intent });
    if (record.effect !== 'read') await run.flush({ sync: true });

    try {
      const output = await action.perform({ pinned, before });
      end(run, action, { outcome: 'succeeded', output: key ? output : undefined });
      return output;
    } catch (error) {
      const { outcome, isUnseen } = failureOf(action, error);
      end(run, action, { outcome, error: toErrorData(error) });
      const open = key && isUnseen && run.state.unsettled.get(key);
      if (!open) throw error;
      const recovered = await recover(run, action, open, toErrorData(error));
      if (recovered) return recovered.output;
      if (tries === TRIES || deadline.aborted) throw error;
      await run.parts.clock.sleep(PAUSE_MS * tries, cancel);
    }
  }
}

/** A write's end is unseen if its reply was lost, or if it was stopped between two of its calls. */
function failureOf(action: Action, error: unknown): { outcome: 'failed' | 'unknown'; isUnseen: boolean } {
  if (!action.key || action.recovery === 'disposable') return { outcome: 'failed', isUnseen: false };
  if (!(error instanceof WritError) || error.outcomeUnknown || error.code === 'cancelled' || action.deadline.aborted)
    return { outcome: 'unknown', isUnseen: true };
  return { outcome: !action.idempotent && action.mayHaveWritten?.(error) ? 'unknown' : 'failed', isUnseen: false };
}

/** Returns the output if the write took effect, and nothing if it may be sent again. */
async function recover(run: Run, action: Action, intent: Intent, cause?: ErrorData) {
  const { outcome, stop } = await decideRecovery(run, action, intent, cause);
  if (outcome) end(run, action, outcome);
  if (outcome?.outcome === 'succeeded') return { output: outcome.output ?? null };
  action.cancel.throwIfAborted();
  if (stop) throw stop;
  return undefined;
}

function end(run: Run, { node, key, record }: Action, outcome: ActionOutcome): void {
  run.record({ type: 'action.ended', step: node.path, operation: record.operation, key, ...outcome });
}
