import { didYouMean, isObject } from '@writ/kernel';
import * as z from 'zod';

type Fault = { readonly message: string; readonly hint?: string | undefined };

const SHAPE = 'Its default export must be {providers, strategies, agents}, or a function that returns that.';

const text = z.string('must be text');
const word = text.regex(/^[a-z][a-z0-9-]*$/, 'must be one word in lower case');
const words = text.regex(/^[a-z][\w-]*( [a-z][\w-]*){0,3}$/, 'must be one to four words in lower case');
const fn = z.custom((value) => typeof value === 'function', 'must be a function');
const schema = z.custom((value) => isObject(value) && '_zod' in value, 'must be a schema of zod 4');
const oneOf = (...values: string[]) => z.enum(values, `must be one of ${values.join(', ')}`);
const list = (item: z.ZodType) => z.array(item, 'must be a list');
const object = (shape: z.ZodRawShape) => z.object(shape, 'must be an object');

const operation = object({
  name: words,
  summary: text,
  params: schema,
  output: schema,
  effect: oneOf('read', 'write', 'destroy'),
  transport: oneOf('rest', 'graphql', 'command', 'file'),
  why: text,
  recovery: z.union([z.literal('idempotent'), object({ find: fn })], 'must be "idempotent" or a probe').optional(),
  perform: fn,
});

const additions = object({
  providers: list(object({ name: word, summary: text, operations: list(operation) })).optional(),
  strategies: list(object({ name: word, summary: text, options: schema, next: fn })).optional(),
  agents: list(object({ name: word, features: list(text), turn: fn })).optional(),
});

/** What keeps a plugin's export from being used. No compiler has checked it, and policy relies on each `effect`. */
export function faultsIn(exported: unknown): Fault[] {
  if (!isObject(exported) || Object.keys(exported).length === 0) return [{ message: 'adds nothing', hint: SHAPE }];
  const kinds = Object.keys(additions.shape);
  const stray = Object.keys(exported).find((key) => !kinds.includes(key));
  if (stray) return [{ message: `exports the unknown key "${stray}"`, hint: didYouMean(stray, kinds) ?? SHAPE }];
  return (additions.safeParse(exported).error?.issues ?? []).map(({ path, message }) => ({
    message: `is malformed: ${z.core.toDotPath(path)} ${message}`,
  }));
}
