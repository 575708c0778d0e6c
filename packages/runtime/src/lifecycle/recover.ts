import type { Finding } from '@writ/engine-api';
import { TRANSPORTS } from '@writ/engine-api/internal';
import { digest, type ErrorData, type Json, WritError } from '@writ/kernel';
import { type Action, describeAction, type Prober } from '../model/action.ts';
import { type Run, Waiting } from '../model/context.ts';
import type { Answer, EventOf } from '../model/events.ts';
import type { Intent } from '../model/state/state.ts';

export type ActionOutcome = Pick<EventOf<'action.ended'>, 'outcome' | 'source' | 'output' | 'error'>;

/** What to record, and what keeps the write from being sent again. */
type Decision = { readonly outcome?: ActionOutcome | undefined; readonly stop?: Error | undefined };

const SETTLE_MS = 10_000;
const CUT_OFF = { code: 'interrupted', message: 'the run stopped before its outcome was recorded' };

/**
 * Decides what follows a write whose outcome is unknown: by a person's answer, by what the action declares, or by its
 * probe. `cause` is what this owner saw. Without it, an earlier owner sent the write.
 */
export async function decideRecovery(run: Run, action: Action, intent: Intent, cause?: ErrorData): Promise<Decision> {
  const { recovery } = action;
  const bound = digest({ doubt: intent.key, sent: intent.at });
  const answer = run.state.answers.get(bound);
  if (answer) return answered(intent, answer);
  if (recovery === 'disposable') return { outcome: { outcome: 'failed', error: CUT_OFF } };
  if (intent.idempotent || recovery === 'idempotent')
    return { outcome: intent.error ? undefined : { outcome: 'unknown', error: CUT_OFF } };

  const finding = recovery && (await probe(run, action, recovery, intent, cause));
  if (finding?.state === 'landed')
    return { outcome: { outcome: 'succeeded', source: 'probe', output: finding.output } };
  if (finding?.state === 'absent') {
    const error = cause ?? { code: 'interrupted', message: 'it did not take effect' };
    return { outcome: { outcome: 'failed', source: 'probe', error } };
  }
  const what = (cause ?? intent.error ?? CUT_OFF).message;
  const why = finding?.reason ?? 'there is no way to ask whether it took effect';
  const message = `${describeAction(intent)} is in doubt: ${what}, and ${why}`;
  const write = { ...action.record, params: intent.params, key: intent.key, pinned: intent.pinned };
  return { stop: new Waiting({ reason: 'in_doubt', message, digest: bound, write }) };
}

function answered(intent: Intent, answer: Answer): Decision {
  if (answer.kind === 'done')
    return { outcome: { outcome: 'succeeded', source: 'person', output: answer.output ?? null } };
  const error = { code: 'rejected', message: `${answer.by} says that ${describeAction(intent)} did not take effect` };
  const stop = answer.kind === 'retry' ? undefined : WritError.from(error);
  return { outcome: { outcome: 'failed', source: 'person', error }, stop };
}

/** Asks the platform. It says `absent` only where that permits a repeat. */
async function probe(
  run: Run,
  { cancel }: Action,
  prober: Prober,
  intent: Intent,
  cause: ErrorData | undefined,
): Promise<Finding<Json>> {
  const { clock, settleMs = prober.settleMs ?? SETTLE_MS } = run.parts;
  const { endsWith } = TRANSPORTS[intent.transport];
  const first = await prober.find(intent);
  if (first.state !== 'absent' || prober.rejectsDuplicates || (cause && endsWith === 'call')) return first;
  if (cancel.aborted) return { state: 'unclear', reason: 'it has not shown yet' };

  const deadSince = cause ? clock.now() : run.soleOwnerSince;
  await clock.sleep((deadSince ?? clock.now()) + settleMs - clock.now(), cancel);
  const second = await prober.find(intent);
  if (second.state !== 'absent') return second;
  if (deadSince === undefined)
    return { state: 'unclear', reason: 'it has not shown, but its sender may still be alive' };
  if (endsWith === 'server' && cause?.code === 'timeout')
    return { state: 'unclear', reason: 'it has not shown, but the platform may still be at work on it' };
  return second;
}
