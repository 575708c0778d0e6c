import type { Json } from '@writ/kernel';
import type { Span } from '../source/source.ts';

/** YAML with its aliases resolved, in which every value knows its place and its spelling. */
export type Tree = Scalar | Sequence | Mapping;

export interface Scalar extends Span {
  readonly kind: 'scalar';
  readonly text: string;
  /** It is unquoted, so it may be a number, a boolean or null. */
  readonly plain: boolean;
  /** YAML misread it, and that is reported. Nothing more should be said about it. */
  readonly misread?: boolean;
}

export interface Sequence extends Span {
  readonly kind: 'sequence';
  readonly items: readonly Tree[];
}

export interface Mapping extends Span {
  readonly kind: 'mapping';
  readonly entries: ReadonlyMap<string, Entry>;
}

export interface Entry {
  readonly key: Span;
  readonly value: Tree;
}

export type Path = readonly PropertyKey[];

export function childOf(tree: Tree | undefined, key: PropertyKey): Tree | undefined {
  if (tree?.kind === 'mapping') return tree.entries.get(String(key))?.value;
  return tree?.kind === 'sequence' ? tree.items[Number(key)] : undefined;
}

/** The value at a path, or the deepest one on the way there. */
export function nearestTo(tree: Tree, path: Path): Tree {
  const child = path[0] === undefined ? undefined : childOf(tree, path[0]);
  return child ? nearestTo(child, path.slice(1)) : tree;
}

export const entriesOf = (tree: Tree | undefined) => (tree?.kind === 'mapping' ? [...tree.entries] : []);
export const itemsOf = (tree: Tree | undefined) => (tree?.kind === 'sequence' ? tree.items : []);
export const isNull = (tree: Tree) => tree.kind === 'scalar' && tree.plain && NULL.test(tree.text);

const NULL = /^(?:|~|null|Null|NULL)$/;
const BOOLEAN = /^(?:true|True|TRUE|false|False|FALSE)$/;
const JSON_NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?$/;

/** Ways to read an unquoted scalar. Whatever a reading does not take for a number stays text. */
const READINGS = {
  /** A number only if it prints as it was written, so `1.10` and `007` are text. */
  exact: (text: string) => JSON_NUMBER.test(text) && String(Number(text)) === text,
  /** A number if it is one in JSON and loses no digits, so `1.10` is 1.1 and `007` is text. */
  json: (text: string) =>
    JSON_NUMBER.test(text) && (/[.eE]/.test(text) ? Number.isFinite(Number(text)) : Number.isSafeInteger(Number(text))),
  /** Numbers and booleans are text too. */
  spelled: () => false,
};

export type Reading = keyof typeof READINGS;

export function toValue(tree: Tree, reading: Reading): Json {
  if (tree.kind === 'sequence') return tree.items.map((item) => toValue(item, reading));
  if (tree.kind === 'mapping') {
    return Object.fromEntries(entriesOf(tree).map(([key, { value }]) => [key, toValue(value, reading)]));
  }
  const { text, plain } = tree;
  if (!plain) return text;
  if (NULL.test(text)) return null;
  if (reading !== 'spelled' && BOOLEAN.test(text)) return text.toLowerCase() === 'true';
  return READINGS[reading](text) ? Number(text) : text;
}
