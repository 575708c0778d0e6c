import { isObject, type Json } from '@writ/kernel';
import { FUNCTIONS } from '../expression/functions.ts';
import { asMacro, type Macro, type Node, type NodeOf, operandsOf, parseExpression } from '../expression/syntax.ts';
import { parseTemplate, soleExpression } from '../expression/template.ts';
import {
  ANY,
  either,
  FLAG,
  fieldOf,
  itemOf,
  listOf,
  mapOf,
  memberOf,
  NULL,
  NUMBER,
  type Shape,
  TEXT,
  withoutNull,
} from './shape.ts';

/** The shapes of the names that an expression can read. Any other name may hold anything. */
export type Names = ReadonlyMap<string, Shape>;

export type Selection = NodeOf<'.' | '.?' | '[]' | '[?]'>;

/** One field that an expression reads. */
export interface FieldRead {
  readonly node: Selection;
  readonly from: Shape;
  readonly name: string;
  /** The expression allows for its absence, with `has` or `.?`. */
  readonly isGuarded: boolean;
}

interface Context {
  readonly names: Names;
  readonly onRead?: ((read: FieldRead) => void) | undefined;
}

const LITERALS: Readonly<Record<string, Shape>> = { string: TEXT, number: NUMBER, bigint: NUMBER, boolean: FLAG };
const KINDS: Readonly<Record<string, Shape>> = { string: TEXT, int: NUMBER, double: NUMBER, bool: FLAG };
const TESTS = new Set(['!_', '&&', '||', '==', '!=', '<', '<=', '>', '>=', 'in']);

const same = (first: Shape) => first;

/** The functions whose result says more than its kind. */
const RESULTS: Readonly<Record<string, (first: Shape, second: Shape) => Shape>> = {
  orValue: (maybe, fallback) => either(withoutNull(maybe), fallback),
  or: either,
  value: withoutNull,
  slice: same,
  sort: same,
  distinct: same,
  flatten: (lists) => listOf(itemOf(lists).flatMap((form) => (form.kind === 'list' ? form.item : [form]))),
  lines: () => listOf(TEXT),
  split: () => listOf(TEXT),
  conventional: () => mapOf({ type: either(TEXT, NULL), scope: either(TEXT, NULL), breaking: FLAG, subject: TEXT }),
  string: () => TEXT,
  int: () => NUMBER,
  double: () => NUMBER,
  contains: () => FLAG,
  startsWith: () => FLAG,
  endsWith: () => FLAG,
};

/** The shape of an expression's value. `onRead` is told of each field that it reads. */
export function shapeOfExpression(expression: string, names: Names, onRead?: Context['onRead']): Shape {
  return infer(parseExpression(expression), { names, onRead });
}

/** The shape of a value once its templates are filled. */
export function shapeOfTemplate(template: Json, names: Names): Shape {
  const inner = (each: Json) => shapeOfTemplate(each, names);
  if (Array.isArray(template)) return listOf(either(...template.map(inner)));
  if (isObject(template))
    return mapOf(Object.fromEntries(Object.entries(template).map(([key, each]) => [key, inner(each)])));
  const expression = typeof template === 'string' ? soleExpression(parseTemplate(template)) : undefined;
  return expression === undefined ? shapeOfLiteral(template) : shapeOfExpression(expression, names);
}

const shapeOfLiteral = (value: unknown) => (value === null ? NULL : (LITERALS[typeof value] ?? ANY));

function infer(node: Node, context: Context): Shape {
  const macro = asMacro(node);
  if (macro) return inferMacro(macro, context);
  if (isSelection(node)) return select(node, context, isOptional(node));
  const [operand] = operandsOf(node);
  if (node.op === 'call' && node.args[0] === 'has' && operand && isSelection(operand)) {
    select(operand, context, true);
    return FLAG;
  }
  const operands = operandsOf(node).map((each) => infer(each, context));
  const [first = ANY, second = ANY, third = ANY] = operands;
  switch (node.op) {
    case 'value':
      return shapeOfLiteral(node.args);
    case 'id':
      return context.names.get(node.args) ?? ANY;
    case 'list':
      return listOf(either(...operands));
    case 'map':
      return inferMap(node, operands);
    case '?:':
      return either(second, third);
    case 'call':
    case 'rcall': {
      const [name] = node.args;
      const result = Object.hasOwn(RESULTS, name) ? RESULTS[name]?.(first, second) : undefined;
      return result ?? either(...(FUNCTIONS.get(name)?.map(({ gives }) => KINDS[gives] ?? ANY) ?? [ANY]));
    }
    default:
      return TESTS.has(node.op) ? FLAG : inferArithmetic(operands);
  }
}

function select(node: Selection, context: Context, isGuarded: boolean): Shape {
  const [subject, selector] = node.args;
  const from = infer(subject, context);
  if (typeof selector !== 'string') infer(selector, context);
  const name = typeof selector === 'string' ? selector : keyOf(selector);
  if (name !== undefined) context.onRead?.({ node, from, name, isGuarded });
  const found = name === undefined ? memberOf(from) : fieldOf(from, name);
  // One mistake is reported once, and not again for each field after it.
  if (found.length === 0) return ANY;
  return isGuarded ? either(found, NULL) : found;
}

function inferMacro({ name, subject, variable, condition, body }: Macro, outer: Context): Shape {
  const over = infer(subject, outer);
  const item = name === 'bind' ? over : itemOf(over);
  const context = { ...outer, names: new Map(outer.names).set(variable, item) };
  if (condition) infer(condition, context);
  const result = infer(body, context);
  if (name === 'bind') return result;
  if (name === 'map') return listOf(result);
  return name === 'filter' || name === 'sortBy' ? listOf(item) : FLAG;
}

/** `operands` are its keys and values in turn. */
function inferMap({ args }: NodeOf<'map'>, operands: readonly Shape[]): Shape {
  const entries = args.map(([key], index) => [keyOf(key), operands[2 * index + 1] ?? ANY] as const);
  if (entries.every(([key]) => key !== undefined)) return mapOf(Object.fromEntries(entries));
  return mapOf({}, either(...entries.map(([, value]) => value)));
}

function inferArithmetic(operands: readonly Shape[]): Shape {
  const forms = withoutNull(either(...operands));
  if (forms.some(({ kind }) => kind === 'list')) return listOf(itemOf(forms));
  if (forms.some(({ kind }) => kind === 'string')) return TEXT;
  return forms.every(({ kind }) => kind === 'number') ? NUMBER : ANY;
}

const keyOf = (node: Node) => (node.op === 'value' && typeof node.args === 'string' ? node.args : undefined);
const isSelection = (node: Node): node is Selection => ['.', '.?', '[]', '[?]'].includes(node.op);

/** After one `.?`, the rest of a chain may be absent too. */
function isOptional(node: Node): boolean {
  return isSelection(node) && (node.op.includes('?') || isOptional(node.args[0]));
}
