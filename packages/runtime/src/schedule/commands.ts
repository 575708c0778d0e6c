import type { PlanItem } from '@writ/engine-api';
import type { Json } from '@writ/kernel';
import type { Ending, Event } from '../model/events.ts';
import { nextPath, type Slot } from '../model/state/paths.ts';
import { type CompoundNode, childAt, type Node } from '../model/state/state.ts';

/** What the scheduler is told. */
export type Input =
  | Event
  /** A worker has returned. */
  | { readonly type: 'finished'; readonly node: Node; readonly ending: Ending }
  /** A compound's time limit has passed. */
  | { readonly type: 'alarm'; readonly node: CompoundNode }
  /** No step is running, and every event has been handled. */
  | { readonly type: 'idle' };

/** What the scheduler asks of the driver. */
export type Command =
  /** Journal the event, fold it, and hand it back. */
  | { readonly do: 'record'; readonly event: Event }
  /** Start a primitive's worker, or take a compound's lock. */
  | { readonly do: 'dispatch'; readonly node: Node }
  | { readonly do: 'stop'; readonly node: Node; readonly graceMs: number }
  /** Compile steps that a strategy has proposed. */
  | { readonly do: 'expand'; readonly node: CompoundNode; readonly steps: Json; readonly reason?: string | undefined }
  | { readonly do: 'alarm'; readonly node: CompoundNode; readonly at: number };

export const record = (event: Event): Command => ({ do: 'record', event });
export const settle = (step: string, ending: Ending): Command => record({ type: 'step.settled', step, ...ending });
export const close = (step: string, ending: Ending): Command => record({ type: 'step.closing', step, ...ending });

type StartOptions = Pick<Extract<Event, { type: 'step.started' }>, 'bindings' | 'sets' | 'memo' | 'again'>;

export function start(parent: CompoundNode, slot: Slot, options: StartOptions = {}): Command {
  const item = typeof slot === 'number' ? childAt(parent, slot) : parent.item[slot];
  return started(nextPath(parent, slot), slot, item, options);
}

export function started(step: string, child: Slot, item: PlanItem | undefined, options: StartOptions = {}): Command {
  const { bindings, sets, memo, again } = options;
  const compound = item?.kind === 'compound' || undefined;
  return record({ type: 'step.started', step, label: item?.label ?? '', child, compound, bindings, sets, memo, again });
}
