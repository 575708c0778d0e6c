import { type Json, type JsonObject, parseDuration } from '@writ/kernel';
import * as z from 'zod';
import { isSelector } from './selector.ts';

const value = z.unknown() as z.ZodType<Json>;
const values = z.record(z.string(), value) as z.ZodType<JsonObject>;
const bySelector = <T>(item: z.ZodType<T>) =>
  z.record(z.string().refine(isSelector, 'this names no step: write an id or a path, as in fleet[0]/check@2'), item);

const error = z.union([
  z.string(),
  z.strictObject({ code: z.string(), message: z.string().optional(), status: z.int().optional() }),
]);

const stub = z.strictObject({
  output: value.optional(),
  error: error.optional(),
  takes: z
    .string()
    .refine((text) => parseDuration(text) !== undefined, 'this is not a duration: write 500ms, 30s, 5m, 2h or 1d')
    .optional(),
});

const stubs = bySelector(z.union([stub, z.array(stub).min(1)]));
const stepStatus = z.enum(['pending', 'waiting', 'succeeded', 'failed', 'skipped', 'cancelled']);
const patterns = <Key extends string>(...keys: Key[]) =>
  Object.fromEntries(keys.map((key) => [key, value.optional()])) as Record<Key, z.ZodOptional<typeof value>>;

const expectation = z.strictObject({
  status: z.enum(['succeeded', 'failed', 'waiting']).optional(),
  ...patterns('outputs', 'error'),
  writes: z
    .array(z.union([z.string(), z.strictObject(patterns('step', 'operation', 'action', 'resource', 'params'))]))
    .optional(),
  steps: bySelector(
    z.union([stepStatus, z.strictObject({ status: stepStatus.optional(), ...patterns('output', 'error', 'params') })]),
  ).optional(),
});

const testCase = z.strictObject({
  name: z.string().min(1),
  inputs: values.optional(),
  actor: z.enum(['person', 'agent']).optional(),
  by: z.string().min(1).optional(),
  at: z.iso.datetime({ offset: true, error: 'write a time such as 2030-01-05T10:00:00Z' }).optional(),
  yes: z.boolean().optional(),
  approvedBy: z.array(z.string().min(1)).optional(),
  override: z.string().min(1).optional(),
  stubs: stubs.optional(),
  expect: expectation.optional(),
});

/** A `NAME.test.yaml`. Its own `inputs` and `stubs` hold for each case that does not state them anew. */
export const testFileSchema = z.strictObject({
  capability: z.string().optional(),
  inputs: values.optional(),
  stubs: stubs.optional(),
  cases: z.array(testCase).min(1),
});

export type Stub = z.infer<typeof stub>;
export type Stubs = z.infer<typeof stubs>;
export type Expectation = z.infer<typeof expectation>;
export type TestCase = z.infer<typeof testCase>;
