import type { JsonObject } from '@writ/kernel';
import { parseType, type Table, type Types } from '../table/route.ts';

const SIMPLE = ['string', 'integer', 'number', 'boolean', 'object'];

const definitions = new WeakMap<Table['shapes'], JsonObject>();

/** A type as JSON Schema. All of a table's schemas share one set of definitions, each built on first use. */
export function jsonSchemaOf(type: string, shapes: Table['shapes']): JsonObject {
  const $defs = definitions.get(shapes) ?? define(shapes);
  definitions.set(shapes, $defs);
  return { ...typeSchema(type), $defs };
}

function define(shapes: Table['shapes']): JsonObject {
  const $defs = {};
  for (const [name, fields] of Object.entries(shapes)) {
    let schema: JsonObject | undefined;
    Object.defineProperty($defs, name, { enumerable: true, get: () => (schema ??= objectSchema(fields)) });
  }
  return $defs;
}

function objectSchema(fields: Types): JsonObject {
  const entries = Object.entries(fields);
  return {
    type: 'object',
    properties: Object.fromEntries(entries.map(([name, type]) => [name, typeSchema(type)])),
    required: entries.filter(([, type]) => parseType(type).required).map(([name]) => name),
  };
}

function typeSchema(type: string): JsonObject {
  const { base, nullable } = parseType(type);
  if (nullable) return { anyOf: [typeSchema(base), { type: 'null' }] };
  if (base.startsWith('=')) return { enum: base.slice(1).split('|') };
  if (base.endsWith('[]')) return { type: 'array', items: typeSchema(base.slice(0, -2)) };
  if (base.startsWith('#')) return { $ref: `#/$defs/${base.slice(1)}` };
  return SIMPLE.includes(base) ? { type: base } : {};
}
