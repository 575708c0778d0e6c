import type { Json, JsonObject } from '@writ/kernel';
import * as z from 'zod';
import { RUN_STATUSES } from './replies.ts';

// No request says who is calling: that is for whoever has authenticated the caller to add.

export const json = z.unknown() as z.ZodType<Json>;
const values = z.looseObject({}) as z.ZodType<JsonObject>;
const text = z.string().optional();
const flag = z.boolean().optional();
const limit = z.int().min(1).max(1000).optional();
const run = z.string().describe('An id, a unique prefix, or "last"');

export const nothing = z.strictObject({});
export const named = z.strictObject({ name: z.string() });
export const runRef = z.strictObject({ run });

export const target = z.strictObject({
  capability: text.describe('A name or a path'),
  text: text.describe('A capability as YAML'),
  file: text.describe('What to call "text" in messages'),
  operation: text.describe('Such as "github issue view"'),
  args: z.array(z.string()).optional(),
  with: values.optional(),
});

export const plan = target.extend({ inputs: values.optional() });
export const start = plan.extend({ yes: flag });
export const resume = runRef.extend({
  yes: flag,
  budget: z.strictObject({ usd: z.number().optional(), tokens: z.int().optional(), duration: text }).optional(),
});
export const answer = runRef.extend({ step: text, all: flag, note: text, digest: text });
export const resolve = runRef.extend({
  step: z.string(),
  as: z.enum(['done', 'retry', 'fail']),
  output: json.optional(),
});

export const respond = runRef.extend({ step: text, text, data: json.optional(), model: text, digest: text });
export const contract = z.strictObject({
  capability: text,
  strategy: z.enum(['auto', 'orchestrated', 'prompt-only']).optional(),
  hostModel: text,
  hostProvider: text,
  tier: z.enum(['fast', 'standard', 'reasoning']).optional(),
  hostDirect: flag,
});

export const lanes = z.strictObject({ everywhere: flag });
export const gc = lanes.extend({ olderThan: text, dryRun: flag });
export const schema = z.strictObject({ of: z.enum(['capability', 'charter']).optional() });
export const operations = z.strictObject({ provider: text, search: text, limit });
export const runs = z.strictObject({
  status: z.array(z.enum(RUN_STATUSES)).optional(),
  capability: text,
  everywhere: flag,
  limit,
  cursor: text,
});
export const show = runRef.extend({ cursor: text });
export const value = runRef.extend({ hash: z.string() });
export const logs = runRef.extend({ step: text, cursor: text });
export const tail = z.strictObject({ limit });
export const verify = z.strictObject({ head: text });
