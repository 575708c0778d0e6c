import type { PlanItem } from '@writ/engine-api';
import type { JsonObject } from '@writ/kernel';
import { isObject } from '@writ/kernel';
import { itemsWithin } from '../plan.ts';
import { isKnownLater } from './later.ts';
import type { Node, RunState } from './state.ts';
import { isCompound, nodesBelow } from './state.ts';

/** Takes in the variables that a step has set, once it has settled. */
export function keepVars(state: RunState, node: Node): void {
  if (node.status !== 'succeeded') return;
  mergeVars(state, node);
  setVars(state, node.sets ?? {});
}

/** Leaves the variables as the steps that the run still holds have set them. */
export function recountVars(state: RunState): void {
  const innerFirst = (node: Node): Node[] => [...nodesBelow(node).flatMap(innerFirst), node];
  const nodes = state.root ? innerFirst(state.root) : [];
  state.vars.clear();
  for (const node of nodes.sort((a, b) => (a.endedAt ?? 0) - (b.endedAt ?? 0))) keepVars(state, node);
}

function mergeVars(state: RunState, node: Node): void {
  if (isKnownLater(node)) {
    // Where each child had its one turn, the children have already said what they know.
    if (isCompound(node) && node.children.opened && !node.item.strategy.steers) return;
    for (const name of itemsWithin(node.item).flatMap(varsSetBy)) state.varsKnownLater.add(name);
  } else if (node.item.kind === 'primitive' && node.item.work.type === 'set' && isObject(node.output)) {
    setVars(state, node.output);
  }
}

function setVars(state: RunState, values: JsonObject): void {
  for (const [name, value] of Object.entries(values)) {
    state.vars.set(name, value);
    state.varsKnownLater.delete(name);
  }
}

function varsSetBy(item: PlanItem): readonly string[] {
  if (item.kind === 'compound') return item.strategy.sets ?? [];
  return item.work.type === 'set' ? Object.keys(item.work.values) : [];
}
