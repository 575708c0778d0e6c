import type { Compound, PlanItem } from '@writ/engine-api';
import type { RunContext } from '../../model/context.ts';
import type { Plan } from '../../model/plan.ts';
import { childrenOf } from '../../model/plan.ts';
import { joinPath, shownPath } from '../../model/state/paths.ts';
import type { CompoundNode, Node } from '../../model/state/state.ts';
import { isCompound, lineage, nodesBelow } from '../../model/state/state.ts';
import { frameDigest, hasSameSteps, itemDigest } from './compare.ts';

/** Which of a run's steps are taken back. */
export interface Choice {
  /** They are done again as new steps. */
  readonly redone: Node[];
  /** They go on, though they may have lost no child. */
  readonly reopened: Node[];
  /** The keys under which a step would find an earlier step's writes. */
  readonly staleKeys: string[];
}

/** The steps that have changed in `plan` or are among `from`, and all that came after them. */
export function chooseRedone({ state, parts }: RunContext, plan: Plan, from: readonly Node[]): Choice {
  const choice: Choice = { redone: [], reopened: [], staleKeys: [] };
  const onTheWay = new Set(from.flatMap((node) => [...lineage(node)]));
  const digests = new Map<PlanItem, string>();
  const digestOf = (of: Plan, item: PlanItem) => digests.get(item) ?? digests.set(item, itemDigest(of, item)).get(item);

  /** Returns whether any of the step is done again. */
  function visit(node: Node, item: PlanItem | undefined): boolean {
    if (item && !onTheWay.has(node) && digestOf(state.plan, node.item) === digestOf(plan, item)) return false;
    const isAlike =
      item?.kind === 'compound' && isOpenFrame(node) && frameDigest(state.plan, node.item) === frameDigest(plan, item);
    if (isAlike && !from.includes(node)) visitChildren(node, item);
    else choice.redone.push(node);
    return true;
  }

  function visitChildren(node: CompoundNode, item: Compound): void {
    const { turns, onFailure, finally: last } = node.children;
    const definitions = childrenOf(plan, item);
    choice.reopened.push(node);
    choice.redone.push(...[onFailure, last].filter((handler) => handler !== undefined));
    if (item.each || item.wraps) {
      for (const turn of turns) visit(turn, definitions[0]);
      return;
    }
    const byKey = new Map(turns.map((turn) => [turn.item.key, turn]));
    const isByNeeds = parts.strategies.get(item.strategy.name)?.order === 'needs';
    const before = new Set(node.children.definitions.map((old) => digestOf(state.plan, old)));
    const isUnchanged = (child: PlanItem) => before.has(digestOf(plan, child));
    const moved = new Set<string>();
    for (const child of isByNeeds ? inOrderOfNeeds(definitions) : definitions) {
      const turn = byKey.get(child.key);
      byKey.delete(child.key);
      const isAfter = isByNeeds ? child.needs?.some((key) => moved.has(key)) : moved.size > 0;
      const isInPlace = isByNeeds || turn === undefined || definitions[turn.index] === child;
      if (turn && (isAfter || !isInPlace)) choice.redone.push(turn);
      else if (turn && !visit(turn, child)) continue;
      else if (!turn && !isAfter && isUnchanged(child)) continue;
      moved.add(child.key);
      if (!turn) choice.staleKeys.push(joinPath(node.key, child.key));
    }
    choice.redone.push(...byKey.values());
  }

  const { root } = state;
  if (root?.children.opened) {
    const isAllNew =
      !isOpenFrame(root) || root.item.strategy.name !== plan.root.strategy.name || Boolean(plan.root.strategy.steers);
    const isTouched = onTheWay.size > 0 || !hasSameSteps(state.plan, plan);
    if (isTouched && isAllNew) choice.redone.push(root);
    else if (isTouched) visitChildren(root, plan.root);
  }
  return choice;
}

/** The failures that the run has gone past, inner ones first. A plain resume sees to all others. */
export function chooseFailed(node: Node): Node[] {
  const isTolerated = node.status === 'failed' && (node.met || node.parent?.item.countsSettled === true);
  return [...turnsToLookInto(node).flatMap(chooseFailed), ...(isTolerated ? [node] : [])];
}

function turnsToLookInto(node: Node): readonly Node[] {
  // The losers of a race are not wanted any more, and a strategy that steers has built on its turns.
  if (!isCompound(node) || (node.item.completion !== undefined && node.status === 'succeeded')) return [];
  if (!node.item.strategy.steers) return node.children.turns;
  return node.item.wraps && node.status === 'succeeded' ? node.children.turns.slice(-1) : [];
}

/** The outermost steps that have this path or id. */
export function stepsNamed(node: Node, name: string): Node[] {
  if (node.parent && (node.item.id === name || shownPath(node.path) === name)) return [node];
  return nodesBelow(node).flatMap((child) => stepsNamed(child, name));
}

/** The `approve` steps that are kept and have been asked. */
export function keptApprovals(node: Node, redone: ReadonlySet<Node>): Node[] {
  if (redone.has(node)) return [];
  if (isCompound(node)) return node.children.turns.flatMap((turn) => keptApprovals(turn, redone));
  const isOnce = lineage(node).every(({ item }) => item.kind === 'primitive' || !item.strategy.steers);
  return node.item.work.type === 'approve' && node.status === 'succeeded' && isOnce ? [node] : [];
}

/** A compound whose children each start once, so that one can be taken back without the others. */
function isOpenFrame(node: Node): node is CompoundNode {
  return isCompound(node) && node.children.opened && !node.item.strategy.steers;
}

function inOrderOfNeeds(items: readonly PlanItem[]): Set<PlanItem> {
  const byKey = new Map(items.map((item) => [item.key, item]));
  const ordered = new Set<PlanItem>();
  const add = (item: PlanItem | undefined) => {
    if (!item || ordered.has(item)) return;
    for (const key of item.needs ?? []) add(byKey.get(key));
    ordered.add(item);
  };
  items.forEach(add);
  return ordered;
}
