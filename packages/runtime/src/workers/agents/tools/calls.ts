import { type ErrorData, hasCode, type Json, toErrorData } from '@writ/kernel';
import { type Step, Waiting } from '../../../model/context.ts';
import { allNoted, note, noted } from '../../../model/notes.ts';
import type { Place } from '../../../model/place.ts';
import type { Node } from '../../../model/state/state.ts';
import type { CallNote } from '../../../model/stored/notes.ts';
import { act } from '../../../operations/act.ts';
import { operationOf } from '../../../registry/operations.ts';

/** A tool call or a hand-off: a child of an agent step, which the agent and no strategy has started. */
export type Call = Pick<CallNote, 'name' | 'label' | 'question' | 'request' | 'transport'>;

const KEPT_OUTPUT = 8 * 1024;

/** In the order they were first made. */
export const callsOf = (node: Node | undefined): CallNote[] => allNoted(node, 'call');

/** Does a call's work, and journals how it stands. It throws what the work throws, `Waiting` included. */
export async function recordCall(step: Step, call: Call, work: () => Promise<Json>): Promise<Json> {
  const { clock } = step.run.parts;
  const { name, label, question, request, transport } = call;
  const startedAt = noted(step.node, `call ${name}`)?.startedAt ?? clock.now();
  const save = (state: Pick<CallNote, 'status' | 'output' | 'endedAt'> & { error?: ErrorData }) =>
    note(step, `call ${name}`, { name, label, question, request, transport, startedAt, ...state });
  save({ status: 'running' });
  try {
    const output = await work();
    save({
      status: 'succeeded',
      output: JSON.stringify(output).length > KEPT_OUTPUT ? undefined : output,
      endedAt: clock.now(),
    });
    return output;
  } catch (error) {
    if (error instanceof Waiting) save({ status: 'waiting' });
    else
      save({
        status: hasCode(error, 'cancelled') ? 'cancelled' : 'failed',
        error: toErrorData(error),
        endedAt: clock.now(),
      });
    throw error;
  }
}

/** An agent's call takes the one lifecycle, as actor `agent`. */
export function performCall(step: Step, place: Place, call: Call & Required<Pick<Call, 'request'>>): Promise<Json> {
  const { request, name } = call;
  return recordCall(step, call, async () =>
    act(step, { ...(await operationOf(step.run, request)), params: request.params, place, name, actor: 'agent' }),
  );
}
