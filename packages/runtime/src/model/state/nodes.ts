import type { PlanItem } from '@writ/engine-api';
import type { EventOf, Timed } from '../events.ts';
import { below, type Slot } from './paths.ts';
import { type Children, type CompoundNode, childAt, isSettled, type Node, type RunState, sizeOf } from './state.ts';

export function createNode(
  state: RunState,
  parent: CompoundNode | undefined,
  event: Timed<EventOf<'step.started'>>,
): Node {
  const index = parent && typeof event.child === 'number' ? event.child : -1;
  const item = parent ? definitionAt(parent, event.child) : state.plan.root;
  const earlier = parent?.children.latest[index];
  const distinctTurn = earlier ? earlier.distinctTurn + (event.again ? 0 : 1) : 1;
  const key = parent ? below(parent.key, parent, event.child, distinctTurn) : '';
  const restarts = state.restarts.get(key);
  return {
    item,
    children: item.kind === 'compound' ? noChildren() : undefined,
    path: event.step,
    label: event.label === item.label ? item.label : event.label,
    // Most keys equal their path, and then share its text.
    key: restarts ? `${key}^${restarts}` : key === event.step ? event.step : key,
    parent,
    index,
    earlier,
    turn: (earlier?.turn ?? 0) + 1,
    distinctTurn,
    round: parent?.children.round ?? 0,
    bindings: event.bindings,
    sets: event.sets,
    memo: event.memo,
    status: 'running',
    met: false,
    output: null,
    largeOutput: undefined,
    error: undefined,
    startedAt: event.at,
    endedAt: undefined,
    closing: undefined,
    wait: undefined,
    wrote: false,
    action: undefined,
    openActions: undefined,
    notes: undefined,
    groups: undefined,
  } as Node;
}

export function addTurn(parent: CompoundNode, turn: Node): void {
  const { children } = parent;
  children.turns.push(turn);
  children.latest[turn.index] = turn;
  children.active.add(turn);
  children.firstUnstarted = firstUnstarted(parent);
}

/** Skips ahead from the last known answer, so that over a compound's life it costs one pass. */
export function firstUnstarted(node: CompoundNode): number {
  let index = node.children.firstUnstarted;
  const size = sizeOf(node);
  while (index < size && (node.children.latest[index] || childAt(node, index).dispatch === 'choreographed')) index++;
  return index;
}

export function countSettled({ children, item }: CompoundNode, turn: Node): void {
  children.active.delete(turn);
  if (turn.status === 'failed' && !turn.met) children.failed++;
  if (turn.status === 'succeeded' || (turn.status === 'failed' && item.countsSettled)) {
    children.counted++;
    children.winner ??= turn;
  }
}

/** Leaves a compound with exactly these turns. */
export function replaceTurns(node: CompoundNode, turns: readonly Node[]): void {
  const { opened, queued, lock, definitions, items, names, after, inputs, round, decisions } = node.children;
  Object.assign(node.children, noChildren(), {
    opened,
    queued,
    lock,
    definitions,
    items,
    names,
    after,
    inputs,
    round,
    decisions,
  });
  for (const turn of turns) {
    addTurn(node, turn);
    if (isSettled(turn)) countSettled(node, turn);
  }
}

export function definitionAt(parent: CompoundNode, slot: Slot): PlanItem {
  const item = typeof slot === 'number' ? childAt(parent, slot) : parent.item[slot];
  if (!item) throw new RangeError(`step "${parent.path}" has no ${slot}`);
  return item;
}

function noChildren(): Children {
  return {
    opened: false,
    queued: false,
    lock: undefined,
    definitions: [],
    items: undefined,
    names: undefined,
    after: undefined,
    inputs: undefined,
    round: 0,
    turns: [],
    latest: [],
    active: new Set(),
    firstUnstarted: 0,
    counted: 0,
    winner: undefined,
    failed: 0,
    onFailure: undefined,
    finally: undefined,
    decisions: [],
  };
}
