import type { Finding, Probe } from '@writ/engine-api';
import { digest, type ErrorData, type Json, toErrorData, WritError } from '@writ/kernel';
import { Waiting } from '../drive/run.ts';
import type { EventOf } from '../journal/events.ts';
import type { Intent } from '../schedule/state.ts';
import { learnFromAction } from '../secrets/notice.ts';
import type { Action } from './action.ts';
import { withEngine } from './context.ts';
import { describeAction } from './judge.ts';
import { checkFinding } from './shapes.ts';

const SETTLE_MS = 10_000;
const PROBE_TIMEOUT_MS = 60_000;

/**
 * Decides what follows a write whose outcome is unknown. It returns the output if the write landed, and nothing if it
 * may be sent again. Otherwise the step is in doubt. `cause` is what this owner saw; without it, an earlier owner sent it.
 */
export async function recover(
  action: Action,
  intent: Intent,
  cause?: ErrorData,
): Promise<{ output: Json } | undefined> {
  const { run, cancel } = action.step;
  const { recovery } = action.operation;
  const bound = digest({ doubt: intent.key, sent: intent.at });
  const answer = run.state.answers.get(bound);
  if (answer?.kind === 'done') {
    const output = outputOf(action, answer.output);
    recordOutcome(action, { outcome: 'succeeded', source: 'person', output });
    return { output };
  }
  if (answer) {
    const error = { code: 'rejected', message: `${answer.by} says that ${describeAction(intent)} did not take effect` };
    recordOutcome(action, { outcome: 'failed', source: 'person', error });
    if (answer.kind === 'retry') return undefined;
    throw WritError.from(error);
  }

  const isRepeatable = intent.idempotent || recovery === 'idempotent';
  const finding: Finding | undefined =
    !isRepeatable && typeof recovery === 'object' ? await find(action, intent, recovery, cause) : undefined;
  if (finding?.state === 'landed') {
    const output = outputOf(action, finding.output);
    recordOutcome(action, { outcome: 'succeeded', source: 'probe', output });
    return { output };
  }
  if (finding?.state === 'absent') {
    recordOutcome(action, {
      outcome: 'failed',
      source: 'probe',
      error: cause ?? { code: 'interrupted', message: 'it did not land' },
    });
  }
  cancel.throwIfAborted();
  if (isRepeatable || finding?.state === 'absent') return undefined;
  const write = { ...action.record, params: intent.params, key: intent.key, pinned: intent.pinned };
  const what = (cause ?? intent.error)?.message ?? 'the run stopped before its outcome was recorded';
  const why = finding?.reason ?? 'there is no way to ask whether it took effect';
  throw new Waiting({
    reason: 'in_doubt',
    message: `${describeAction(intent)} is in doubt: ${what}, and ${why}`,
    digest: bound,
    write,
  });
}

/** Asks the platform. It says `absent` only where that permits a repeat. */
async function find(action: Action, intent: Intent, probe: Probe, cause: ErrorData | undefined): Promise<Finding> {
  const { run, cancel } = action.step;
  const { clock, settleMs = probe.settleMs ?? SETTLE_MS } = run.parts;
  const ask = async (): Promise<Finding> => {
    // The step's own signals may be spent. The question is about the write as it was sent.
    const deadline = AbortSignal.timeout(PROBE_TIMEOUT_MS);
    const asking = { ...action, params: intent.params, step: { ...action.step, cancel: deadline, deadline } };
    try {
      const found = await withEngine(asking, intent, (context) => probe.find(intent.params, context));
      return checkFinding(action.record.operation, found);
    } catch (error) {
      return { state: 'unclear', reason: `asking failed: ${toErrorData(error).message}` };
    }
  };

  const first = await ask();
  if (first.state !== 'absent' || probe.rejectsDuplicates) return first;
  // This process made the change itself, and has seen it end.
  if (cause && intent.transport === 'file') return first;
  const isRemote = intent.transport === 'rest' || intent.transport === 'graphql';
  if (cancel.aborted) return { state: 'unclear', reason: 'it has not shown yet' };
  const deadSince = cause ? clock.now() : run.soleOwnerSince;
  await clock.sleep((deadSince ?? clock.now()) + settleMs - clock.now(), cancel);
  const second = await ask();
  if (second.state !== 'absent') return second;
  if (deadSince === undefined)
    return { state: 'unclear', reason: 'it has not shown, but its sender may still be alive' };
  if (isRemote && cause?.code === 'timeout')
    return { state: 'unclear', reason: 'it has not shown, but the platform may still be at work on it' };
  return second;
}

type Outcome = Pick<EventOf<'action.ended'>, 'outcome' | 'source' | 'output' | 'error'>;

export function recordOutcome({ step, key, record }: Action, outcome: Outcome): void {
  step.run.record({ type: 'action.ended', step: step.node.path, operation: record.operation, key, ...outcome });
}

/** Exactly what a resumed run would read back from the journal. The secrets in it are known from here on. */
export function outputOf(action: Action, given: unknown): Json {
  const output = JSON.parse(JSON.stringify(given) ?? 'null');
  learnFromAction(action.step.run, action, 'output', output);
  return output;
}
