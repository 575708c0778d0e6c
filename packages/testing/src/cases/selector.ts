type Segment = { readonly name: string; readonly turn: string | undefined; readonly items: string };

const SEGMENT = /^(:?[\w-]+)(?:@(\d+))?((?:\[\d+\])*)$/;

export const isSelector = (text: string): boolean => text.split('/').every((segment) => SEGMENT.test(segment));

/**
 * Whether a selector names the step at a path. It may leave out items, turns, and the steps above one that has an id.
 * A number means nothing without its parent, so nothing may be left out just before one.
 */
export function selects(selector: string, path: string): boolean {
  return fits(segmentsOf(selector), segmentsOf(path));
}

/** Of two selectors that name one step, the one that says more holds. */
export const precision = (selector: string): number => selector.split(/[/@[]/).length;

/** The last segment of a path, without its items and turns. */
export const idOf = (path: string): string => path.replace(/^.*\/|[@[].*/g, '');

/** The path without its turns: the same for each round of a loop. */
export const withoutTurns = (path: string): string => path.replace(/@\d+/g, '');

function fits([wanted, ...below]: readonly Segment[], path: readonly Segment[]): boolean {
  if (!wanted) return path.length === 0;
  const candidates = /^\d/.test(wanted.name) ? path.slice(0, 1) : path;
  return candidates.some((segment, index) => isSame(wanted, segment) && fits(below, path.slice(index + 1)));
}

function isSame({ name, turn, items }: Segment, found: Segment): boolean {
  return name === found.name && (turn === undefined || turn === (found.turn ?? '1')) && found.items.startsWith(items);
}

function segmentsOf(path: string): Segment[] {
  return path.split('/').map((segment) => {
    const [, name = segment, turn, items = ''] = SEGMENT.exec(segment) ?? [];
    return { name, turn, items };
  });
}
