import type { Json } from '@writ/kernel';
import type { Ending, Event } from '../model/events.ts';
import { stepName } from '../model/state/names.ts';
import { createNode } from '../model/state/nodes.ts';
import { nextPath, type Slot } from '../model/state/paths.ts';
import type { CompoundNode, Node, RunState } from '../model/state/state.ts';
import { labelAt } from './label.ts';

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

export function start(state: RunState, parent: CompoundNode, slot: Slot, options: StartOptions = {}): Command {
  const { bindings, sets, memo, again } = options;
  const event = {
    type: 'step.started',
    step: nextPath(parent, slot),
    child: slot,
    bindings,
    sets,
    memo,
    again,
  } as const;
  const node = createNode(state, parent, { ...event, label: '', at: 0 });
  const compound = node.item.kind === 'compound' || undefined;
  return record({ ...event, label: labelAt({ state, node }), stepName: stepName(node), compound });
}

export const startRoot = ({ plan }: RunState): Command =>
  record({ type: 'step.started', step: '', label: plan.root.label, child: 0, compound: true });
