import type { Capability, Inputs, Lanes, Topology } from '@writ/doctrine';
import type { Budget, Compound, PlanItem } from '@writ/engine-api';

/** All that a run follows. It is plain JSON, pinned in the run's first event. */
export interface Plan {
  readonly capability: string;
  readonly inputs: Inputs;
  readonly root: Compound;
  /** The capabilities that `uses` steps call, by `Compound.call.capability`. A table, since they may recur. */
  readonly called: Readonly<Record<string, Callee>>;
  readonly budget?: Budget;
  /** The run whose writes it reverses. */
  readonly undoes?: string;
  /** Absent for a single operation. */
  readonly surfaces?: Surfaces;
}

interface Callee {
  readonly inputs: Inputs;
  /** Its own gates, for the steps that a strategy proposes within it. */
  readonly gates?: Capability['gates'];
  readonly root: Compound;
}

/** What a plan pins about where its steps run. */
export interface Surfaces {
  readonly topology: Topology;
  /** As each called capability states them. The run's own, over the charter's, have the empty key. */
  readonly lanes: Readonly<Record<string, Lanes | undefined>>;
  /** The capability's own gates, for the steps that a strategy proposes later. */
  readonly gates: Capability['gates'];
  /** Some gate has `protect`, so the user's checkout is stamped before the run first writes there. */
  readonly protects: boolean;
  readonly readsBranch: boolean;
}

/** A compound's children as written: for `uses`, the called capability. */
export function childrenOf(plan: Plan, compound: Compound): readonly PlanItem[] {
  const callee = compound.call && plan.called[compound.call.capability];
  return callee ? [callee.root] : compound.children;
}

/** An item and all that is written inside it, handlers included. It does not follow `uses`. */
export function* itemsWithin(item: PlanItem): Generator<PlanItem> {
  yield item;
  if (item.kind === 'primitive') return;
  for (const child of [...item.children, item.onFailure, item.finally]) if (child) yield* itemsWithin(child);
}

/** Every item of a plan, those of called capabilities included. */
export function* itemsOf(plan: Plan): Generator<PlanItem> {
  yield* itemsWithin(plan.root);
  for (const { root } of Object.values(plan.called)) yield* itemsWithin(root);
}

/** What `run` and `script` steps, gates and set-up compile to. */
export const RUN_PROGRAM = { type: 'operation', provider: 'command', operation: 'run' } as const;
