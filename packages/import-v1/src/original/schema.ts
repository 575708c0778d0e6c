import * as z from 'zod';

/* The block is read with every scalar as text, so `-5` and `1.10` keep their spelling. */

const flag = z.stringbool({ truthy: ['true'], falsy: ['false'], error: 'must be true or false' });
/** A key with nothing after it reads as empty text. */
const optional = <Schema extends z.ZodType>(schema: Schema) =>
  z.preprocess((value) => (value === '' || value === null ? undefined : value), schema.optional());

const condition = z
  .strictObject({
    ref: z.string(),
    equals: z.string().optional(),
    not_equals: z.string().optional(),
    exists: z.literal('true', 'can only be true').optional(),
    missing: z.literal('true', 'can only be true').optional(),
  })
  .refine((keys) => Object.keys(keys).length === 2, 'needs exactly one of equals, not_equals, exists and missing');

const output = z.strictObject({
  pointer: z.string().refine((text) => /^(\/|$)/.test(text) && !/~(?![01])/.test(text), 'must be a JSON Pointer'),
  type: z.string().optional(),
  optional: flag.optional(),
});

const step = z
  .strictObject({
    id: z.string().optional(),
    provider: z.string().optional(),
    binary: z.string().optional(),
    args: optional(z.array(z.string())),
    needs: optional(z.array(z.string())),
    outputs: optional(z.record(z.string(), output)),
    when: optional(z.array(condition)),
    expect: optional(z.array(condition)),
  })
  .refine(
    ({ provider, binary }) => (provider === undefined) !== (binary === undefined),
    'needs exactly one of provider and binary',
  );

export const block = z.strictObject({
  version: z.literal('v1', 'must be v1'),
  capability_version: z.string().optional(),
  engrt_version: z.string().optional(),
  inputs: optional(
    z.record(z.string(), optional(z.strictObject({ description: z.string().optional(), required: flag.optional() }))),
  ),
  workflow: z.array(step, 'must be a list of steps').min(1, 'must have a step'),
});

const KINDS: Readonly<Record<string, string>> = { array: 'a list', object: 'a map', record: 'a map', string: 'text' };

/** Words for a value of the wrong kind, to follow its name. */
export const mustBe: z.core.$ZodErrorMap = (issue) => {
  if (issue.code !== 'invalid_type') return undefined;
  return issue.input === undefined ? 'is missing' : `must be ${KINDS[issue.expected] ?? issue.expected}`;
};

export type Block = z.infer<typeof block>;
export type Step = z.infer<typeof step>;
export type Condition = z.infer<typeof condition>;
