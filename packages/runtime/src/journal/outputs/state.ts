import { type Json, WritError } from '@writ/kernel';
import type { Event } from '../../model/events.ts';
import { lineage, type Node, type RunState } from '../../model/state/state.ts';
import type { Origin, Outputs } from './outputs.ts';

const MOST_HELD_GIB = 1;

export const outputIn = (event: Event): Json | undefined => ('output' in event ? event.output : undefined);

export function originOf({ nodes }: RunState, event: Event): Origin {
  const item = 'step' in event ? nodes.get(event.step)?.item : undefined;
  if (item?.kind === 'compound') return 'compound';
  return item?.work.type === 'set' ? 'set' : 'work';
}

/** Puts an equal value, which takes less memory, wherever `fold` has left this event's output. */
export function replaceOutput(state: RunState, event: Event, equal: Json): void {
  const output = outputIn(event);
  const node = 'step' in event ? state.nodes.get(event.step) : undefined;
  if (node && node.output === output) node.output = equal;
  if (node?.closing && node.closing.output === output) node.closing = { ...node.closing, output: equal };
  if (event.type !== 'action.ended' || event.key === undefined) return;
  if (state.written.get(event.key) === output) state.written.set(event.key, equal);
  const write = state.writes.get(event.key);
  if (write && write.output === output) write.output = equal;
}

/** Stops a run before the process runs out of memory. Its `onFailure` and `finally` steps may still run. */
export function refuseIfFull(outputs: Outputs, node: Node): void {
  if (outputs.weight() <= MOST_HELD_GIB * 2 ** 30 || lineage(node).some(({ closing }) => closing)) return;
  throw new WritError('too_large', `the run's outputs take more than the limit of ${MOST_HELD_GIB} GiB of memory`, {
    hint: 'Keep large data in files and pass their paths, or divide the work among several runs.',
  });
}
