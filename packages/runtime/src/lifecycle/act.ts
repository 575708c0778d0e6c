import type { CommandReply, Preview } from '@writ/engine-api';
import { type Json, toErrorData, WritError } from '@writ/kernel';
import type { Step } from '../drive/run.ts';
import { type Action, type ActionRequest, keyOf, resolveAction } from './action.ts';
import { approvalOf } from './approval.ts';
import { type Facts, withEngine } from './context.ts';
import { denial, describeAction } from './judge.ts';
import { outputOf, recordOutcome, recover } from './recover.ts';

/** How often a write is sent in one go, where recovery says each time that it did not land. */
const TRIES = 3;
const PAUSE_MS = 250;

/**
 * The one lifecycle of every action: resolve, policy, credentials, intent, perform, record.
 * Returns the output, or throws a WritError or `Waiting`.
 */
export async function act(step: Step, request: ActionRequest): Promise<Json> {
  const { state } = step.run;
  const key = keyOf(step, request);
  if (!request.fresh && state.written.has(key)) return state.written.get(key) ?? null;
  const action = await resolveAction(step, request);

  const earlier = state.unsettled.get(key);
  const recovered = earlier && (await recover(action, earlier));
  if (recovered) return recovered.output;

  const { judgement, record } = action;
  if (judgement.decision === 'deny') {
    step.run.record({ type: 'action.denied', step: step.node.path, ...record, reason: judgement.reason });
    throw denial(describeAction(judgement), judgement);
  }
  const proceed = () => carryOut(action, earlier?.before);
  return request.around?.(judgement, proceed) ?? proceed();
}

async function carryOut(action: Action, before: Facts['before']): Promise<Json> {
  const { judgement, operation, record, request } = action;
  if (judgement.effect === 'read') return read(action, await approvalOf(action, {}));
  if (request.fresh && !request.idempotent) {
    const hint = 'If it is safe to repeat, say "idempotent: true".';
    throw new WritError('invalid', `only a read can be repeated, and ${judgement.action} may write`, { hint });
  }

  const preview = operation.ensures ? await previewOf(action) : undefined;
  if (preview?.changes.length === 0)
    return read({ ...action, record: { ...record, effect: 'read' } }, undefined, preview);
  const { pin } = operation;
  const pinned = pin && (await withEngine(action, {}, (context) => pin(action.params, context)));
  const approvedBy = await approvalOf(action, { pinned, preview: async () => preview ?? previewOf(action) });
  return write(action, { pinned, before }, approvedBy);
}

export async function previewOf(action: Action): Promise<Preview | undefined> {
  const { preview } = action.operation;
  return preview && withEngine(action, {}, (context) => preview(action.params, context));
}

async function read(action: Action, approvedBy: string | undefined, unchanged?: Preview): Promise<Json> {
  const { step, record } = action;
  step.cancel.throwIfAborted();
  step.run.record({ type: 'action.began', step: step.node.path, ...record, approvedBy });
  const ended = { type: 'action.ended', step: step.node.path, operation: record.operation } as const;
  try {
    const output = unchanged ? outputOf(action, unchanged.output) : await perform(action, {});
    step.run.record({ ...ended, outcome: 'succeeded' });
    return output;
  } catch (error) {
    step.run.record({ ...ended, outcome: 'failed', error: toErrorData(error) });
    throw error;
  }
}

async function write(action: Action, known: Facts, approvedBy: string | undefined): Promise<Json> {
  const { step, key, record, operation, request } = action;
  const { run } = step;
  const probe = typeof operation.recovery === 'object' ? operation.recovery : undefined;
  let facts = known;
  for (let tries = 1; ; tries++) {
    await run.credentials.connect(action.provider, action.params);
    const before =
      probe?.before && (await withEngine(action, facts, async (context) => probe.before?.(action.params, context)));
    facts = { ...facts, before };
    step.cancel.throwIfAborted();
    step.deadline.throwIfAborted();
    run.record({
      type: 'action.began',
      step: step.node.path,
      ...record,
      key,
      idempotent: request.idempotent,
      approvedBy,
      ...facts,
    });
    await run.flush({ sync: true });
    try {
      const output = await perform(action, facts);
      await request.keep?.();
      recordOutcome(action, { outcome: 'succeeded', output });
      return output;
    } catch (error) {
      // An operation that was stopped between two of its calls may have made the first.
      const isUnknown =
        !(error instanceof WritError) || error.outcomeUnknown || step.deadline.aborted || error.code === 'cancelled';
      const isOpen = isUnknown || (!request.idempotent && mayHaveWritten(action, error));
      recordOutcome(action, { outcome: isOpen ? 'unknown' : 'failed', error: toErrorData(error) });
      const intent = run.state.unsettled.get(key);
      if (!intent || !isUnknown) throw error;
      const recovered = await recover(action, intent, toErrorData(error));
      if (recovered) return recovered.output;
      if (tries === TRIES || step.deadline.aborted) throw error;
      await run.parts.clock.sleep(PAUSE_MS * tries, step.cancel);
    }
  }
}

/** A program that has failed may have sent its write first. Only its provider can read from its words that it did not. */
function mayHaveWritten({ judgement: { claim } }: Action, error: WritError): boolean {
  if (error.mayHaveWritten) return true;
  if (!['exit_status', 'sandbox_refused'].includes(error.code) || !claim?.ofProgram) return false;
  const reply = error.output as unknown as CommandReply;
  return claim.actions.some((each) => each.effect !== 'read' && !claim.provider.wroteNothing?.(each, reply));
}

async function perform(action: Action, facts: Facts): Promise<Json> {
  const output = await withEngine(action, facts, (context) => action.operation.perform(action.params, context));
  return outputOf(action, output);
}
