import type { JsonObject } from '@writ/kernel';
import * as z from 'zod';
import { type Key, KINDS, STEP_KEYS, stepList, TOP_KEYS } from './keys.ts';

/** The JSON Schema of a capability, for editors. It covers shape; names and expressions need `parseCapability`. */
export function capabilitySchema(): JsonObject {
  const step = { ...objectOf(STEP_KEYS), oneOf: KINDS.map((kind) => ({ required: [kind] })) };
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'Writ capability',
    ...objectOf(TOP_KEYS),
    required: ['steps'],
    definitions: { step },
  };
}

function objectOf(table: Readonly<Record<string, Key>>): JsonObject {
  const properties = Object.entries(table).map(([name, key]) => [name, { description: key.about, ...shapeOf(key) }]);
  return { type: 'object', properties: Object.fromEntries(properties), additionalProperties: false };
}

function shapeOf({ schema }: Key): object {
  if (schema === stepList) return { type: 'array', minItems: 1, items: { $ref: '#/definitions/step' } };
  const { $schema: _, ...shape } = z.toJSONSchema(schema, {
    io: 'input',
    target: 'draft-7',
    // Where text is expected, an unquoted 8080 or true is read as it is spelled.
    override({ jsonSchema }) {
      if (jsonSchema.type === 'string' && !jsonSchema.enum)
        Object.assign(jsonSchema, { type: ['string', 'number', 'boolean'] });
    },
  });
  return shape;
}
