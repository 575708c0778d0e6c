import { type CompoundNode, childAt } from './state.ts';

/*
 * A path names one turn of one step: `build/test`, `fleet[3]/push` for an item, `review@2` for a second turn,
 * `deploy/:finally` for a handler, and `fetch~2` for what a wrapper such as `retry` holds. People never see `~`.
 */

export type Slot = number | 'onFailure' | 'finally';

/** The path of a child's next turn. */
export function nextPath(parent: CompoundNode, slot: Slot): string {
  if (typeof slot === 'number' && parent.item.wraps) return `${parent.path}~${parent.children.turns.length + 1}`;
  const turn = typeof slot === 'number' ? (parent.children.latest[slot]?.turn ?? 0) + 1 : 1;
  return below(parent.path, parent, slot, turn);
}

/** `base` followed by the segment for this turn of this child. */
export function below(base: string, parent: CompoundNode, slot: Slot, turn: number): string {
  if (typeof slot !== 'number') return joinPath(base, `:${slot}`);
  if (parent.item.each) return `${base}[${slot}]`;
  return joinPath(base, childAt(parent, slot).key + (turn > 1 ? `@${turn}` : ''));
}

export function joinPath(base: string, segment: string): string {
  return base ? `${base}/${segment}` : segment;
}

/** Only for Writ's own packages. */
export function parentPath(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/'), path.lastIndexOf('['), path.lastIndexOf('~')));
}

/** Only for Writ's own packages. */
export function shownPath(path: string): string {
  return path.includes('~') ? path.replace(/~\d+/g, '') : path;
}
