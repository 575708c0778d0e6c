import type { Operation } from '@writ/engine-api';
import type { JsonObject } from '@writ/kernel';
import * as z from 'zod';

const known = new WeakMap<Operation, JsonObject>();

/** An operation's output as JSON Schema. Only for Writ's own packages. */
export function outputSchemaOf(operation: Operation): JsonObject {
  const schema =
    known.get(operation) ??
    operation.outputSchema?.() ??
    (z.toJSONSchema(operation.output, { io: 'output', unrepresentable: 'any' }) as JsonObject);
  known.set(operation, schema);
  return schema;
}
