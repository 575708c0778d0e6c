import type { Compound, PlanItem, StepStatus } from '@writ/engine-api';
import type { Slot } from './paths.ts';
import { type CompoundNode, isCompound, isSettled, lineage, type Node, unstartedStatus } from './state.ts';

/** The node behind `steps.<id>` as seen from `from`, or the status of a step that has had no turn. */
export function locate(from: Node, id: string): Node | StepStatus | undefined {
  for (const scope of scopesOf(from)) {
    const route = routeTo(scope, id);
    if (route) return follow(scope, route);
  }
  return undefined;
}

/** The node behind `previous.<id>`: its turn in the last round of the nearest compound that has rounds. */
export function locatePrevious(from: Node, id: string): Node | StepStatus | undefined {
  for (const scope of scopesOf(from)) {
    const [slot, ...rest] = (scope.children.round > 0 && routeTo(scope, id)) || [];
    if (typeof slot !== 'number') continue;
    let turn = scope.children.latest[slot];
    while (turn?.round === scope.children.round) turn = turn.earlier;
    return turn && follow(turn, rest);
  }
  return undefined;
}

/** The ids that can be read from `from`. */
export function visibleIds(from: Node): string[] {
  const ids = scopesOf(from).flatMap((scope) => [
    ...routesIn(scope.item).keys(),
    ...routesAmong(scope.children.definitions).keys(),
  ]);
  return [...new Set(ids)];
}

/** The compounds whose ids `from` can see, nearest first. A called capability sees nothing of its caller. */
function scopesOf(from: Node): CompoundNode[] {
  const scopes = [];
  for (const node of lineage(from)) {
    if (isCompound(node) && !node.item.each && !node.item.call) scopes.push(node);
    if (node.parent?.item.call && node.index >= 0) break;
  }
  return scopes;
}

function follow(start: Node, route: readonly Slot[]): Node | StepStatus {
  let node = start;
  for (const slot of route) {
    if (!isCompound(node)) break;
    const next = typeof slot === 'number' ? node.children.latest[slot] : node.children[slot];
    if (typeof slot !== 'number' && !next) return isSettled(node) ? 'skipped' : 'pending';
    if (!next || (typeof slot === 'number' && next.round !== node.children.round)) return unstartedStatus(node);
    node = next;
  }
  return node;
}

type Routes = ReadonlyMap<string, readonly Slot[]>;

/** Definitions never change, so the way to each id is worked out once. */
const known = new WeakMap<object, Routes>();

function routeTo({ item, children }: CompoundNode, id: string): readonly Slot[] | undefined {
  // The second lookup finds children that a strategy has added.
  return routesIn(item).get(id) ?? routesAmong(children.definitions).get(id);
}

function routesIn(compound: Compound): Routes {
  return routes(compound, () => [
    ...(compound.each ? [] : compound.children.entries()),
    ['onFailure', compound.onFailure],
    ['finally', compound.finally],
  ]);
}

function routesAmong(children: readonly PlanItem[]): Routes {
  return routes(children, () => children.entries());
}

function routes(owner: object, slots: () => Iterable<[Slot, PlanItem | undefined]>): Routes {
  const cached = known.get(owner);
  if (cached) return cached;
  const found = new Map<string, readonly Slot[]>();
  for (const [slot, item] of slots()) {
    if (item?.id) found.set(item.id, [slot]);
    if (item?.kind === 'compound') for (const [id, route] of routesIn(item)) found.set(id, [slot, ...route]);
  }
  known.set(owner, found);
  return found;
}
