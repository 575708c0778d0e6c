import * as z from 'zod';
import { parseType, type Table, type Types } from '../table/route.ts';

type Shapes = Table['shapes'];

const BASES: Readonly<Record<string, () => z.ZodType>> = {
  string: z.string,
  integer: z.int,
  number: z.number,
  boolean: z.boolean,
  object: () => z.record(z.string(), z.unknown()),
  bytes: z.base64,
};
/** Shapes can hold themselves, so a schema goes only as deep as these allow. Below that, any object fits. */
const DEEPEST = 6;
const MOST_FIELDS = 2000;

/** The schema of a type. Its objects are open, since an API may know more fields than its description does. */
export function schemaOfType(type: string, shapes: Shapes): z.ZodType {
  const count = fieldCounter(shapes);
  let depth = DEEPEST;
  while (depth > 1 && count(type, depth) > MOST_FIELDS) depth--;
  return build(type, shapes, depth);
}

/** The same type with its shapes forgotten. */
export const flatten = (type: string): string => type.replace(/^#\w+/, 'object');

export function fieldsIn(type: string, shapes: Shapes): Types {
  const [, name] = /^#(\w+)/.exec(type) ?? [];
  return (name && shapes[name]) || {};
}

function build(type: string, shapes: Shapes, depth: number): z.ZodType {
  const { base, nullable, required } = parseType(type);
  const plain = buildBase(depth > 0 ? base : flatten(base), shapes, depth);
  const schema = nullable ? plain.nullable() : plain;
  return required ? schema : schema.optional();
}

function buildBase(base: string, shapes: Shapes, depth: number): z.ZodType {
  if (base.startsWith('=')) return z.enum(base.slice(1).split('|'));
  if (base.endsWith('[]')) return z.array(buildBase(base.slice(0, -2), shapes, depth));
  if (!base.startsWith('#')) return BASES[base]?.() ?? z.unknown();
  const fields = Object.entries(fieldsIn(base, shapes));
  return z.looseObject(Object.fromEntries(fields.map(([name, type]) => [name, build(type, shapes, depth - 1)])));
}

function fieldCounter(shapes: Shapes) {
  const known = new Map<string, number>();
  return function count(type: string, depth: number): number {
    if (depth === 0 || !type.startsWith('#')) return 0;
    const key = `${type} ${depth}`;
    const inner = Object.values(fieldsIn(type, shapes));
    const total = known.get(key) ?? inner.reduce((sum, each) => sum + 1 + count(each, depth - 1), 0);
    known.set(key, total);
    return total;
  };
}
