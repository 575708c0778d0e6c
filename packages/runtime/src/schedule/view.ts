import type { PlanItem, StrategyView } from '@writ/engine-api';
import { firstUnstarted } from '../model/state/nodes.ts';
import { evaluated, holds } from '../model/state/scope.ts';
import { type CompoundNode, childAt, type Node, type RunState, sizeOf } from '../model/state/state.ts';

/** Why a compound's strategy is asked. */
export interface Occasion {
  readonly settled?: Node | undefined;
  readonly idle?: boolean;
}

/** What a strategy sees of a compound. Building it copies nothing. */
export function viewOf(state: RunState, node: CompoundNode, { settled, idle = false }: Occasion): StrategyView {
  const { children } = node;
  return {
    options: node.item.strategy.options ?? {},
    size: sizeOf(node),
    child: (index) => childAt(node, index),
    indexOf: (key) => linksOf(children.definitions).indexes.get(key) ?? -1,
    dependents: (index) => linksOf(children.definitions).dependents[index] ?? [],
    after: children.after,
    latest: (index) => children.latest[index],
    turns: children.turns,
    firstUnstarted: firstUnstarted(node),
    active: children.active,
    idle,
    settled,
    round: children.round,
    vars: () => Object.fromEntries(state.vars),
    holds: (condition, bindings) => holds(condition, { state, node, bindings }),
    evaluate: (expression, bindings) => evaluated(expression, { state, node, bindings }),
  };
}

type Links = { readonly indexes: ReadonlyMap<string, number>; readonly dependents: readonly number[][] };

const known = new WeakMap<readonly PlanItem[], Links>();

function linksOf(children: readonly PlanItem[]): Links {
  let links = known.get(children);
  if (links) return links;
  links = { indexes: new Map(children.map(({ key }, index) => [key, index])), dependents: children.map(() => []) };
  for (const [index, { needs = [] }] of children.entries()) {
    for (const key of needs) links.dependents[links.indexes.get(key) ?? -1]?.push(index);
  }
  known.set(children, links);
  return links;
}
