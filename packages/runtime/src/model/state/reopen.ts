import { replaceTurns } from './nodes.ts';
import { type CompoundNode, isCompound, type Node, nodesBelow, type RunState, watches } from './state.ts';

/**
 * Takes a failed run back to just before its failures. Failed and cancelled turns are forgotten, so that their steps
 * start again under the same write keys. The compounds in `restart` are forgotten whole, and get new keys.
 */
export function reopen(state: RunState, restart: readonly string[], at: number): void {
  for (const node of restart.flatMap((path) => state.nodes.get(path) ?? [])) renewKeys(state, node);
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
    if (watches(node)) state.watching.add(node);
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

/** From its next start on, the writes of this compound are new ones. */
export function renewKeys({ restarts }: RunState, node: Node): void {
  const key = node.key.replace(/\^\d+$/, '');
  restarts.set(key, (restarts.get(key) ?? 0) + 1);
}

/** Whether starting it anew would repeat a write that is not marked as safe to repeat. Its own handlers do not count. */
export function wouldRepeat(state: RunState, { children }: CompoundNode): boolean {
  const repeats = (node: Node): boolean => {
    if (isCompound(node)) return nodesBelow(node).some(repeats);
    const { work } = node.item;
    if (work.type === 'gate' || (work.type === 'operation' && work.idempotent)) return false;
    return node.wrote || state.written.has(node.key);
  };
  return children.turns.some(repeats);
}

function unfinishedTurns({ children, item }: CompoundNode): Node[] {
  // A strategy that picks each next child has already reacted to every failure but the last.
  const last = children.turns.findLast((turn) => turn.status !== 'cancelled');
  return children.turns.filter((turn) => {
    if (turn.status === 'cancelled') return true;
    // A `startWhen` that never held may hold now.
    if (turn.status === 'skipped') return turn.item.dispatch === 'choreographed' && !item.strategy.steers;
    if (turn.status !== 'failed') return false;
    // In a repeating choreography, the children that ran beside a failed one were left to finish.
    if (item.strategy.watches) return turn === children.latest[turn.index] && !turn.met;
    return item.strategy.steers ? turn === last && !turn.met : !turn.met || item.completion !== undefined;
  });
}
