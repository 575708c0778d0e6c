import type { JsonObject } from '@writ/kernel';

// The parts of the JSON Schemas with which the kinds of step declare their outputs.

export const TEXT = { type: 'string' };
export const TEXT_OR_NULL = { type: ['string', 'null'] };
export const NUMBER_OR_NULL = { type: ['number', 'null'] };

export const listOf = (items: JsonObject): JsonObject => ({ type: 'array', items });

/** An object with all these fields and no other. */
export function objectOf<Value>(properties: { readonly [Key in keyof Value]-?: JsonObject }): JsonObject {
  return { type: 'object', properties, required: Object.keys(properties), additionalProperties: false };
}
