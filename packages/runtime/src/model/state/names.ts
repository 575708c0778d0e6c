import type { Json } from '@writ/kernel';
import { isObject } from '@writ/kernel';
import { shownPath } from './paths.ts';
import type { CompoundNode, Node, RunState } from './state.ts';

/** A longer value, or one of several lines, does not fit in a name or a label. */
const LONGEST = 80;

export function asName(value: Json | undefined): string | undefined {
  if (value === undefined || typeof value === 'object') return undefined;
  const text = String(value);
  return text !== '' && text.length <= LONGEST && !/[\r\n]/.test(text) ? text : undefined;
}

/** What an item is called where no `key` says. */
export const ownName = (item: Json | undefined): string | undefined =>
  asName(isObject(item) ? (item.full_name ?? item.name ?? item.id) : item);

/** The name of one item of a `for`. */
export function itemName(parent: CompoundNode | undefined, index: number): string | undefined {
  return parent?.children.items && (parent.children.names?.[index] ?? ownName(parent.children.items[index]));
}

/** A step's path for people, as in `fleet[acme/api]/push`. Undefined if it lies in no item that has a name. */
export function stepName(node: Pick<Node, 'path' | 'parent' | 'index'>): string | undefined {
  if (!liesInNamedItem(node)) return undefined;
  const names: (string | undefined)[] = [];
  for (let at: typeof node | undefined = node; at; at = at.parent) {
    if (at.parent?.children.items && at.index >= 0) names.unshift(itemName(at.parent, at.index));
  }
  return shownPath(node.path).replace(/\[(\d+)\]/g, (_, index) => `[${names.shift() ?? index}]`);
}

/** Asked for every step of a run, so it builds nothing. */
function liesInNamedItem({ parent, index }: Pick<Node, 'parent' | 'index'>): boolean {
  return !!parent && ((index >= 0 && itemName(parent, index) !== undefined) || liesInNamedItem(parent));
}

/**
 * The path of the step that a person has named as it was shown. A number is always an item's position, and any other
 * text is returned as it is. Only for Writ's own packages.
 */
export function numberedPath({ nodes }: RunState, given: string): string {
  const node = /\[(?!\d+\])/.test(given) ? nodes.values().find((each) => stepName(each) === given) : undefined;
  return node ? shownPath(node.path) : given;
}
