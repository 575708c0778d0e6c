import type { Operation } from '@writ/engine-api';
import type { Json, JsonObject } from '@writ/kernel';
import { fieldsOf, isRequired } from '@writ/runtime';
import * as z from 'zod';

const GUESSES: readonly Json[] = ['example', 'acme/example', 'https://example.com/', 1, true, ['example'], {}];

/** Valid parameters: the example's, and a guess for each required one that it leaves out. */
export function sampleOf(operation: Operation, example: JsonObject = {}): JsonObject | undefined {
  const required = Object.entries(fieldsOf(operation).fields).filter(([, field]) => isRequired(field));
  const guessed = required.map(([name, field]) => {
    const choices = [...(field._zod.values ?? []), ...GUESSES];
    return [name, choices.find((value) => z.safeParse(field, value).success)];
  });
  return operation.params.safeParse({ ...Object.fromEntries(guessed), ...example }).data;
}
