import * as z from 'zod';
import { count, decision, effect, error, json, list, object, row, text, texts, transport, values } from './fields.ts';

const capability = { name: text, description: text.nullable(), file: text, origin: text };
const listed = { name: text, summary: text, usage: text, effect, transport, program: text.nullable() };
export const capabilities = object({ capabilities: list({ ...capability, valid: z.boolean() }) });

export const description = object({
  ...capability,
  prose: text.nullable(),
  inputs: z.record(text, object({ type: text, description: text.optional(), default: json.optional() })),
  outputs: texts,
  steps: list({ ...row, effect: effect.nullable() }),
});

export const validation = object({ capability: text, warnings: z.array(error) });
export const schema = values;
export const providers = object({ providers: list({ name: text, summary: text }) });
export const operations = object({ operations: list(listed), total: count });

export const search = object({
  ranked: texts,
  capabilities: list({ ...capability, valid: z.boolean() }),
  operations: list({ ...listed, alsoIn: texts.optional() }),
  total: count,
  hint: text.optional(),
});

export const operation = object({
  ...listed,
  why: text,
  recovery: z.enum(['idempotent', 'probe', 'none']).nullable(),
  positionals: texts,
  params: values,
  output: values,
});

export const config = object({
  project: text,
  file: text.nullable(),
  checks: list({ kind: text, name: text, status: z.enum(['ok', 'warning', 'error']), detail: text }),
  edition: object({ current: z.literal([1, 2]), changes: z.array(text) }).optional(),
});

export const policyCheck = object({
  decision,
  actions: list({
    action: text,
    effect: z.enum(['read', 'write', 'destroy']),
    resource: text.nullable(),
    decision,
    reason: text,
  }),
});

export const execution = object({
  executionMode: z.enum(['writ-orchestrated', 'same-family-fallback', 'writ-prompt-only', 'host-direct']),
  requestedStrategy: z.enum(['auto', 'orchestrated', 'prompt-only']),
  effectiveStrategy: z.enum(['orchestrated', 'prompt-only', 'host-direct']),
  capabilitiesActive: z.array(z.enum(['personas', 'skills', 'workflow-routing', 'prompt-envelope'])),
  degraded: z.boolean(),
  degradationReason: z
    .enum(['no_runnable_model', 'no_plan', 'host_model_unavailable', 'cross_family_fallback'])
    .nullable(),
  resolutionSource: z.enum(['host-model', 'same-family-fallback', 'tier-default', 'config-error']),
  family: text.nullable(),
  model: text.nullable(),
  healthStatus: z.literal('unknown'),
  semantics: text,
});

export const agents = object({
  agents: list({ name: text, adapter: text, installed: z.boolean(), features: texts, family: text.nullable() }),
});
