import { type CompoundNode, isCompound, type Node, nodesBelow, type RunState } from './state.ts';
import { replaceTurns } from './turns.ts';

/**
 * Takes a failed run back to just before its failures. Failed and cancelled turns are forgotten, so that their steps
 * start again under the same write keys. The compounds in `restart` are forgotten whole, and get new keys.
 */
export function reopen(state: RunState, restart: readonly string[], at: number): void {
  for (const path of restart) {
    const key = state.nodes.get(path)?.key.replace(/\^\d+$/, '');
    if (key !== undefined) state.restarts.set(key, (state.restarts.get(key) ?? 0) + 1);
  }
  for (const [digest, answer] of state.answers) if (answer.kind === 'reject') state.answers.delete(digest);

  const forget = (node: Node) => {
    state.nodes.delete(node.path);
    nodesBelow(node).forEach(forget);
  };
  const keeps = (node: Node): boolean => {
    // What `retry` or `until` has used up is given back, so those start over too.
    const goesOn = isCompound(node) && node.children.opened && !(node.item.wraps && node.item.strategy.steers);
    if (!goesOn || restart.includes(node.path)) {
      forget(node);
      return false;
    }
    for (const handler of [node.children.onFailure, node.children.finally]) if (handler) forget(handler);
    const again = new Set(unfinishedTurns(node));
    replaceTurns(
      node,
      node.children.turns.filter((turn) => !again.has(turn) || keeps(turn)),
    );
    Object.assign(node, { status: 'running', met: false, output: null, startedAt: at });
    Object.assign(node, { error: undefined, endedAt: undefined, closing: undefined, largeOutput: undefined });
    if (node.item.strategy.watches || node.children.definitions.some((child) => child.dispatch)) {
      state.watching.add(node);
    }
    return true;
  };

  if (state.root && !keeps(state.root)) {
    state.root = undefined;
    state.vars.clear();
  }
}

/** The failed compounds whose `onFailure` or `finally` has written. Their work may be undone, so it cannot be reused. */
export function undoneCompounds(node: Node | undefined): CompoundNode[] {
  if (!node || !isCompound(node)) return [];
  if (node.children.onFailure?.wrote || node.children.finally?.wrote) return [node];
  return unfinishedTurns(node).flatMap(undoneCompounds);
}

function unfinishedTurns({ children, item }: CompoundNode): Node[] {
  // A strategy that steers has already answered every failure but the last.
  const last = children.turns.findLast((turn) => turn.status !== 'cancelled');
  return children.turns.filter((turn) => {
    if (turn.status === 'cancelled') return true;
    if (turn.status !== 'failed') return false;
    return item.strategy.steers ? turn === last && !turn.met : !turn.met || item.completion !== undefined;
  });
}
