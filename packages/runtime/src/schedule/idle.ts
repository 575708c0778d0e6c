import { type CompoundNode, lineage, type Node, type RunState } from '../model/state/state.ts';

/**
 * A compound that waits for a change which cannot come: no step is left, or those that are left wait for locks, and it
 * is in the way of one.
 */
export function idleWatcher({ watching, working }: RunState): CompoundNode | undefined {
  if (watching.size === 0 || working.values().some(({ wait }) => wait?.reason !== 'lock')) return undefined;
  const quiet = [...watching].filter(({ children }) => children.active.size === 0 && !children.queued);
  return quiet.findLast((node) => working.size === 0 || working.values().some((other) => contend(node, other)));
}

/** Whether they lie in two different calls that take the same lock. */
function contend(one: Node, other: Node): boolean {
  const [ours, theirs] = [new Set(lineage(one)), new Set(lineage(other))];
  const locksOf = (nodes: Set<Node>, shared: Set<Node>) =>
    [...nodes].flatMap((node) => (shared.has(node) ? [] : (node.children?.lock ?? [])));
  const wanted = locksOf(theirs, ours);
  return locksOf(ours, theirs).some((lock) => wanted.includes(lock));
}
