import type { AgentAdapter, Operation, Provider, Strategy } from '@writ/engine-api';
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
const unchecked = z.unknown().optional();

/**
 * It may have keys of its own, but not one that is a slip: with `secretVariable`, a token would go unmasked.
 * Only the keys of the first release are listed, so that a later key never makes a working plugin invalid.
 */
function table<Table>(shape: Partial<Record<keyof Table, z.ZodType>>) {
  const known = Object.keys(shape);
  return z.looseObject(shape as z.ZodRawShape, 'must be an object').superRefine((value, context) => {
    for (const key of Object.keys(value)) {
      const likely = known.includes(key) ? undefined : didYouMean(key, known);
      if (likely) context.addIssue(`has the unknown key "${key}". ${likely}`);
    }
  });
}

const operation = table<Operation>({
  name: words,
  summary: text,
  params: schema,
  positionals: list(text).optional(),
  output: schema,
  effect: oneOf('read', 'write', 'destroy'),
  transport: oneOf('rest', 'graphql', 'command', 'file'),
  why: text,
  program: text.optional(),
  raw: unchecked,
  resource: fn.optional(),
  reach: fn.optional(),
  recovery: z.union([z.literal('idempotent'), z.object({ find: fn })], 'must be "idempotent" or a probe').optional(),
  undo: z
    .strictObject({
      summary: z.string(),
      before: fn.optional(),
      inspect: fn,
      local: z.boolean().optional(),
      partial: z.boolean().optional(),
      handlesMasks: z.boolean().optional(),
    })
    .optional(),
  preview: fn.optional(),
  ensures: unchecked,
  details: fn.optional(),
  pin: fn.optional(),
  perform: fn,
});

const provider = table<Provider>({
  name: word,
  summary: text,
  operations: list(operation),
  catalogue: fn.optional(),
  secretVariables: list(text).optional(),
  secretPaths: fn.optional(),
  connectBy: list(text).optional(),
  connect: fn.optional(),
  completeBy: list(text).optional(),
  complete: fn.optional(),
  programs: unchecked,
  steeringVariables: unchecked,
  programEnvironment: fn.optional(),
  classifyRequest: fn.optional(),
});

const strategy = table<Strategy>({
  name: word,
  summary: text,
  options: schema,
  failFast: unchecked,
  steers: fn.optional(),
  order: oneOf('position', 'needs').optional(),
  watches: fn.optional(),
  expressions: fn.optional(),
  binds: list(text).optional(),
  sets: fn.optional(),
  adds: fn.optional(),
  check: fn.optional(),
  next: fn,
});

const adapter = table<AgentAdapter>({
  name: word,
  command: list(text).optional(),
  help: unchecked,
  features: list(oneOf('edit', 'mcp', 'hooks', 'resume', 'cost')),
  family: unchecked,
  footprint: fn.optional(),
  turn: fn,
});

const additions = z.object({
  providers: list(provider).optional(),
  strategies: list(strategy).optional(),
  agents: list(adapter).optional(),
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
