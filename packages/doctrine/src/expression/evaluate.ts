import type { Json, JsonObject } from '@writ/kernel';
import { memoize } from '../memoize.ts';
import { interpret } from './interpret.ts';
import { type NamePath, readsOf } from './reads.ts';
import { parseExpression } from './syntax.ts';
import { unwrap } from './template.ts';

/**
 * The value of a CEL expression, bare or wrapped in `${…}`. A `Date` among the names is a timestamp.
 * Throws `missing_key` when a name, key or index is absent, and `expression` for any other fault.
 */
export function evaluate(expression: string, names: Readonly<Record<string, Json | Date>>): Json {
  return interpret(parseExpression(unwrap(expression)), names as JsonObject);
}

/** The names that an expression reads, as fixed paths up to three deep: `['steps', 'a', 'output']`. */
export const namesInExpression: (expression: string) => readonly NamePath[] = memoize((expression) =>
  readsOf(parseExpression(unwrap(expression))),
);
