import { isObject, type Json, type JsonObject } from '@writ/kernel';
import { ANY, either, type Field, FLAG, type Form, NULL, NUMBER, type Shape, TEXT } from './shape.ts';

const SCALARS: Readonly<Record<string, Shape>> = {
  null: NULL,
  string: TEXT,
  integer: NUMBER,
  number: NUMBER,
  boolean: FLAG,
};

/** Schemas that share their definitions get the same shapes for them. */
const known = new WeakMap<JsonObject, Shape>();

/** The shape that a JSON Schema describes. It is read only as deep as it is used, and may hold itself. */
export function shapeOfSchema(root: JsonObject): Shape {
  function read(schema: Json | undefined, isShared = false): Shape {
    if (!isObject(schema)) return ANY;
    if (!known.has(schema)) {
      // Holds its place, in case its references lead in a circle.
      known.set(schema, ANY);
      known.set(schema, formsOf(schema, isShared));
    }
    return known.get(schema) ?? ANY;
  }

  function formsOf(schema: JsonObject, isShared: boolean): Shape {
    const { $ref, type, properties, items, anyOf = schema.oneOf } = schema;
    const values = 'const' in schema ? [schema.const] : schema.enum;
    if (Array.isArray(values)) return either(...values.map(formOfValue));
    if (typeof $ref === 'string' && !properties) return read(resolve(root, $ref), true);
    if (Array.isArray(anyOf) && !properties) return either(...anyOf.map((each) => read(each)));
    const types = [type ?? (properties ? 'object' : items ? 'array' : 'any')].flat();
    return types.flatMap((each) => {
      if (each === 'object') return objectOf(schema, isShared);
      if (each === 'array') return arrayOf(schema);
      return Object.hasOwn(SCALARS, String(each)) ? (SCALARS[String(each)] ?? ANY) : ANY;
    });
  }

  const arrayOf = ({ items, prefixItems }: JsonObject): Form => ({
    kind: 'list',
    get item() {
      return prefixItems ? ANY : read(items);
    },
  });

  function objectOf(schema: JsonObject, isShared: boolean): Form {
    const { properties, required, additionalProperties: others, patternProperties } = schema;
    const fieldOf = (name: string, field: Json): Field => ({
      get shape() {
        return read(field);
      },
      optional: !(Array.isArray(required) && required.includes(name)),
      description: isObject(field) && typeof field.description === 'string' ? field.description : undefined,
    });
    const entries = Object.entries(isObject(properties) ? properties : {});
    return {
      kind: 'map',
      fields: new Map(entries.map(([name, field]) => [name, fieldOf(name, field)])),
      get others() {
        return patternProperties ? ANY : others === false ? undefined : read(others);
      },
      isShared,
    };
  }

  return read(root);
}

function formOfValue(value: unknown): Shape {
  const kind = typeof value;
  if (kind === 'string' || kind === 'number' || kind === 'boolean') return [{ kind, values: [value] }];
  return value === null ? NULL : ANY;
}

function resolve(root: JsonObject, pointer: string): Json | undefined {
  const [start, ...keys] = pointer.split('/');
  if (start !== '#') return undefined;
  return keys.reduce<Json | undefined>((at, key) => (isObject(at) ? at[key] : undefined), root);
}
