import type { PlanItem, StepStatus } from '@writ/engine-api';
import { childrenOf, type Plan } from '../model/plan.ts';
import { itemName } from '../model/state/names.ts';
import { joinPath, shownPath } from '../model/state/paths.ts';
import { isCompound, type Node, sizeOf, unstartedStatus } from '../model/state/state.ts';
import { onConflict } from '../strategies/mending.ts';

/** One step as people see it: a wrapper and what it wraps are one, and a step that never started is there too. */
export interface Row {
  readonly path: string;
  readonly depth: number;
  /** The outermost item and its turn. */
  readonly item: PlanItem;
  readonly node: Node | undefined;
  /** What does the work, and its latest turn. */
  readonly core: PlanItem;
  readonly coreNode: Node | undefined;
  readonly status: StepStatus;
  readonly needs: readonly string[] | undefined;
  /** If it is an item of a `for`, its name. */
  readonly name: string | undefined;
}

type Spot = {
  item: PlanItem;
  node: Node | undefined;
  path: string;
  status: StepStatus;
  base: string;
  name?: string | undefined;
  after?: string[] | undefined;
};

/**
 * Every step below the root, flat and in plan order. It is lazy, so a page of a huge run costs a page.
 * Only for Writ's own packages.
 */
export function outline(plan: Plan, root: Node | undefined, status: StepStatus = 'pending'): Generator<Row> {
  return rowsBelow(plan, [{ item: plan.root, node: root, path: '', status, base: '' }], 0, []);
}

function* rowsBelow(plan: Plan, layers: readonly Spot[], depth: number, calls: readonly string[]): Generator<Row> {
  for (const spot of [...spotsIn(layers.at(-1)), ...layers.toReversed().flatMap(handlersOf)]) {
    const inner = unwrap(plan, spot, calls);
    const core = inner.at(-1) ?? spot;
    const { item, node, path, base } = spot;
    const needs = spot.after ?? item.needs?.map((key) => joinPath(base, key));
    const isActive = node?.status === 'running' && isWaiting(core.node);
    yield {
      path,
      depth,
      item,
      node,
      core: core.item,
      coreNode: core.node,
      status: isActive ? 'waiting' : (node?.status ?? spot.status),
      needs,
      name: spot.name,
    };
    const entered = inner.flatMap(({ item }) => (item.kind === 'compound' && item.call ? [item.call.capability] : []));
    if (item.kind === 'compound') yield* rowsBelow(plan, inner, depth + 1, [...calls, ...entered]);
  }
}

/** A step and, beneath it, each item that it stands for. A call that has not happened is not followed into itself. */
function unwrap(plan: Plan, spot: Spot, calls: readonly string[]): Spot[] {
  const { item, node } = spot;
  if (item.kind === 'primitive' || !item.wraps) return [spot];
  const [child] = childrenOf(plan, item);
  const turn = node?.children?.latest[0];
  if (!child || (!turn && item.call && calls.includes(item.call.capability))) return [spot];
  return [spot, ...unwrap(plan, { ...spot, item: child, node: turn, status: statusBelow(spot) }, calls)];
}

function spotsIn(spot: Spot | undefined): Spot[] {
  if (spot?.item.kind !== 'compound' || spot.item.wraps) return [];
  const { item, node, path } = spot;
  const status = statusBelow(spot);
  const of = (turn: Node): Spot => ({ item: turn.item, node: turn, path: shownPath(turn.path), status, base: path });
  const compound = node && isCompound(node) && node.children.opened ? node : undefined;
  const definitions = compound?.children.definitions ?? item.children;
  const unstarted = (child: PlanItem, at: string): Spot => ({
    item: child,
    node: undefined,
    path: at,
    status,
    base: path,
  });
  if (item.each) {
    const [child] = definitions;
    if (!child || !compound) return child ? [unstarted(child, `${path}[*]`)] : [];
    return Array.from({ length: sizeOf(compound) }, (_, index) => {
      const turn = compound.children.latest[index];
      const after = compound.children.after?.[index]?.map((other) => `${path}[${other}]`);
      return { ...(turn ? of(turn) : unstarted(child, `${path}[${index}]`)), name: itemName(compound, index), after };
    });
  }
  const rest = definitions.map(
    (child, index) => compound?.children.latest[index] ?? unstarted(child, joinPath(path, child.key)),
  );
  if (!compound || !item.strategy.steers) return rest.map((each) => ('key' in each ? of(each) : each));
  return [...compound.children.turns.map(of), ...rest.filter((each): each is Spot => !('key' in each))];
}

function handlersOf({ item, node, path, status }: Spot): Spot[] {
  if (item.kind === 'primitive') return [];
  return (['onFailure', 'finally'] as const).flatMap((name) => {
    const handler = item[name];
    const idle = node ? (node.endedAt === undefined ? 'pending' : 'skipped') : status;
    return handler
      ? [{ item: handler, node: node?.children?.[name], path: joinPath(path, `:${name}`), status: idle, base: path }]
      : [];
  });
}

const statusBelow = ({ node, status }: Spot): StepStatus => (node && isCompound(node) ? unstartedStatus(node) : status);

/** A land also waits while the agent that mends its conflict does. */
function isWaiting(core: Node | undefined): boolean {
  const mender = core?.parent?.item.strategy.name === onConflict.name ? core.parent.children.latest[1] : undefined;
  return core?.status === 'waiting' || mender?.status === 'waiting';
}
