import { replaceTurns } from './nodes.ts';
import { type CompoundNode, isCompound, type Node, nodesBelow, type RunState, watches } from './state.ts';
import { isWhollyUndone } from './writes.ts';

/**
 * Takes a failed run back to just before its failures. Failed and cancelled turns are forgotten, so that their steps
 * start again under the same write keys. The compounds in `restart` are forgotten whole, and get new keys.
 */
export function reopen(state: RunState, restart: readonly string[], at: number): void {
  for (const node of restart.flatMap((path) => state.nodes.get(path) ?? [])) renewKeys(state, node);
  for (const [digest, answer] of state.answers) if (answer.kind === 'reject') state.answers.delete(digest);
  // These hold the run's other steps back, so they keep their place.
  for (const node of state.askedAgain.flatMap((path) => state.nodes.get(path) ?? []))
    if (!node.met) openAgain(state, node, at);

  if (state.root && !retryWithin(state, state.root, restart, at)) {
    state.root = undefined;
    state.vars.clear();
  }
}

/** Tries a failed step again. Returns whether it goes on from where it was, and is not forgotten whole. */
export function retryWithin(state: RunState, node: Node, restart: readonly string[], at: number): boolean {
  // What `retry` or `until` has used up is given back, so those start over too.
  const goesOn = isCompound(node) && node.children.opened && !(node.item.wraps && node.item.strategy.steers);
  if (!goesOn || restart.includes(node.path)) {
    forgetNode(state, node);
    return false;
  }
  const again = new Set(unfinishedTurns(node));
  node.children.turns = node.children.turns.filter((turn) => !again.has(turn) || retryWithin(state, turn, restart, at));
  openAgain(state, node, at);
  return true;
}

/** Removes a step and all below it. Its parent still lists it. */
export function forgetNode(state: RunState, node: Node): void {
  state.nodes.delete(node.path);
  state.working.delete(node);
  if (isCompound(node)) state.watching.delete(node);
  for (const child of nodesBelow(node)) forgetNode(state, child);
}

/** Takes back a step's ending. A compound keeps its turns, and loses its handlers. */
export function openAgain(state: RunState, node: Node, at: number): void {
  Object.assign(node, { status: 'running', met: false, output: null, startedAt: at, wait: undefined });
  Object.assign(node, { error: undefined, endedAt: undefined, closing: undefined, largeOutput: undefined });
  if (!isCompound(node)) {
    state.working.add(node);
    return;
  }
  for (const handler of [node.children.onFailure, node.children.finally]) if (handler) forgetNode(state, handler);
  replaceTurns(node, node.children.turns);
  if (watches(node)) state.watching.add(node);
}

/** The failed compounds whose `onFailure` or `finally` has written. Their work may be undone, so it cannot be reused. */
export function undoneCompounds(node: Node | undefined): CompoundNode[] {
  if (!node || !isCompound(node)) return [];
  if (wasCleanedUp(node)) return [node];
  return unfinishedTurns(node).flatMap(undoneCompounds);
}

export const wasCleanedUp = ({ children }: CompoundNode): boolean =>
  Boolean(children.onFailure?.wrote || children.finally?.wrote) || hasUndone(children.onFailure?.children?.turns[0]);

/** A rollback may find writes undone already, and then makes none of its own. */
function hasUndone(step: Node | undefined): boolean {
  const isRollback = step?.item.kind === 'primitive' && step.item.work.type === 'undo';
  return isRollback && (step.output as { undone?: unknown[] } | null)?.undone?.[0] !== undefined;
}

/** From its next start on, the writes of this compound are new ones. Returns its new key. */
export function renewKeys({ restarts }: RunState, node: Pick<Node, 'key'>): string {
  const key = node.key.replace(/\^\d+$/, '');
  restarts.set(key, (restarts.get(key) ?? 0) + 1);
  return `${key}^${restarts.get(key)}`;
}

/** Whether a write's key is from before its step, or a compound around it, was started anew. */
export function isEarlierKey({ restarts }: Pick<RunState, 'restarts'>, key: string): boolean {
  const isEarlier = (base: string, mark: string | undefined) => Number(mark ?? 0) < (restarts.get(base) ?? 0);
  const ends = key.replace(/#.*/s, '').matchAll(/(?:\^(\d+))?(?=[/[]|$)/g);
  return (
    isEarlier('', /^\^(\d+)/.exec(key)?.[1]) || ends.some(({ index, 1: mark }) => isEarlier(key.slice(0, index), mark))
  );
}

/** Whether starting it anew would repeat a write that is not marked as safe to repeat. Its own handlers do not count. */
export function wouldRepeat(state: RunState, { children }: CompoundNode): boolean {
  const repeats = (node: Node): boolean => {
    if (isCompound(node)) return nodesBelow(node).some(repeats);
    const { work } = node.item;
    if (work.type === 'gate' || (work.type === 'operation' && work.idempotent)) return false;
    return (node.wrote || state.written.has(node.key)) && !isWhollyUndone(state, node.key);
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
