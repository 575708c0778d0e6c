import type { Json } from '@writ/kernel';
import type { Step } from '../drive/run.ts';
import { act } from '../lifecycle/act.ts';
import { keyOf } from '../lifecycle/action.ts';
import type { Place } from './place.ts';

/** Runs a gate's or set-up's command through the one lifecycle. It is safe to repeat, and no earlier result counts. */
export async function runProgram(step: Step, place: Place, name: string, argv: readonly string[]): Promise<Json> {
  const { run, node } = step;
  try {
    const request = { provider: 'command', operation: 'run', params: { argv }, place, name };
    return await act(step, { ...request, idempotent: true, fresh: true });
  } finally {
    // Such a program that was stopped has simply failed. Nobody needs to find out how far it got.
    const intent = run.state.unsettled.get(keyOf(step, { name }));
    if (intent)
      run.record({
        type: 'action.ended',
        step: node.path,
        operation: intent.operation,
        key: intent.key,
        outcome: 'failed',
      });
  }
}
