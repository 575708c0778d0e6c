import type * as z from 'zod';
import { childOf, entriesOf, isNull, type Path, type Tree, toValue } from './tree.ts';

export type Schema = z.core.$ZodType;

const definitionOf = (schema: Schema) => (schema as z.core.$ZodTypes)._zod.def;

/** A tree as the value that a schema expects: where it wants text, `1.10` and `true` keep their spelling. */
export function conform(tree: Tree, schema: Schema | undefined): unknown {
  const definition = schema && definitionOf(schema);
  if (definition?.type === 'nullable' && isNull(tree)) return null;
  const inner = schema && innerOf(schema, tree);
  if (inner) return conform(tree, inner);
  if (tree.kind === 'sequence') return tree.items.map((item, at) => conform(item, schema && memberOf(schema, at)));
  if (tree.kind === 'mapping') {
    const members = entriesOf(tree).map(([key, { value }]) => [key, conform(value, schema && memberOf(schema, key))]);
    return Object.fromEntries(members);
  }
  if (definition?.type === 'string' && tree.text !== '') return tree.text;
  if (definition?.type === 'number' && tree.plain && /^[-+]?\.?\d[\d._]*$/.test(tree.text)) {
    const number = Number(tree.text.replaceAll('_', ''));
    if (!Number.isNaN(number)) return number;
  }
  return toValue(tree, definition?.type === 'number' ? 'json' : 'exact');
}

/** The keys that a schema allows in the map at a path. */
export function keysAt(schema: Schema, tree: Tree, path: Path): readonly string[] {
  const inner = innerOf(schema, tree);
  if (inner) return keysAt(inner, tree, path);
  const [key, ...rest] = path;
  const definition = definitionOf(schema);
  if (key === undefined) return definition.type === 'object' ? Object.keys(definition.shape) : [];
  const [member, below] = [memberOf(schema, key), childOf(tree, key)];
  return member && below ? keysAt(member, below, rest) : [];
}

/** The schema inside a wrapper, or the option of a union that suits the tree. */
function innerOf(schema: Schema, tree: Tree): Schema | undefined {
  const definition = definitionOf(schema);
  if ('innerType' in definition) return definition.innerType;
  if (definition.type === 'lazy') return definition.getter();
  if (definition.type === 'pipe')
    return definitionOf(definition.in).type === 'transform' ? definition.out : definition.in;
  if (definition.type !== 'union') return undefined;
  const suited = definition.options.filter((option) => suits(option, tree));
  const accepts = (option: Schema) => (option as z.ZodType).safeParse(conform(tree, option)).success;
  if (suited.length < 2) return suited[0];
  const asWritten =
    tree.kind === 'scalar' && suited.find((option) => (option as z.ZodType).safeParse(toValue(tree, 'exact')).success);
  return asWritten || suited.find(accepts) || suited[0];
}

const SHAPES: Readonly<Record<string, Tree['kind']>> = { array: 'sequence', object: 'mapping', record: 'mapping' };

function suits(schema: Schema, tree: Tree): boolean {
  const inner = innerOf(schema, tree);
  return inner ? suits(inner, tree) : (SHAPES[definitionOf(schema).type] ?? 'scalar') === tree.kind;
}

function memberOf(schema: Schema, key: PropertyKey): Schema | undefined {
  const definition = definitionOf(schema);
  if (definition.type === 'array') return definition.element;
  if (definition.type === 'record') return definition.valueType;
  if (definition.type !== 'object') return undefined;
  return Object.hasOwn(definition.shape, key) ? definition.shape[String(key)] : definition.catchall;
}
