import type { StepStatus, Transport } from '@writ/engine-api';
import { type ErrorData, hasCode, type Json, type JsonObject, toErrorData } from '@writ/kernel';
import { type Step, Waiting } from '../../../model/context.ts';
import { note, noted } from '../../../model/notes.ts';
import type { Place } from '../../../model/place.ts';
import type { Node } from '../../../model/state/state.ts';
import { act } from '../../../operations/act.ts';
import { operationOf } from '../../../registry/operations.ts';

/** A tool call or a hand-off: a child of an agent step, which the agent and no strategy has started. */
export type Call = {
  /** The same when a turn that was cut short asks again, so that no write or finished hand-off is repeated. */
  readonly name: string;
  readonly label: string;
  readonly request?: { readonly provider: string; readonly operation: string; readonly params: JsonObject };
  readonly transport?: Transport;
};

type CallRecord = Call & {
  readonly status: StepStatus;
  /** Left out if it is large. */
  readonly output?: Json;
  readonly error?: ErrorData;
  readonly startedAt: number;
  readonly endedAt?: number;
};

const PREFIX = 'call ';
const KEPT_OUTPUT = 8 * 1024;

/** In the order they were first made. */
export function callsOf(node: Node | undefined): CallRecord[] {
  return [...(node?.notes ?? [])]
    .filter(([name]) => name.startsWith(PREFIX))
    .map(([, call]) => call as unknown as CallRecord);
}

/** Does a call's work, and journals how it stands. It throws what the work throws, `Waiting` included. */
export async function recordCall(step: Step, call: Call, work: () => Promise<Json>): Promise<Json> {
  const { clock } = step.run.parts;
  const { name, label, request, transport } = call;
  const startedAt = noted<CallRecord>(step.node, PREFIX + name)?.startedAt ?? clock.now();
  const save = (state: Pick<CallRecord, 'status' | 'output' | 'error' | 'endedAt'>) =>
    note(step, PREFIX + name, { name, label, request, transport, startedAt, ...state });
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
