import * as z from 'zod';
import { RUN_STATUSES } from '../../api/requests.ts';
import { execution } from './catalogue.ts';
import { actor, count, decision, effect, error, json, list, object, row, text, texts, values } from './fields.ts';

const heading = {
  ...row,
  id: text.nullable(),
  strategy: text.nullable(),
  needs: texts.optional(),
  name: text.optional(),
  stepName: text.optional(),
};

const summary = {
  id: text,
  capability: text,
  status: z.enum(RUN_STATUSES),
  actor,
  startedAt: text,
  endedAt: text.nullable(),
  failedSteps: count.optional(),
  capabilityChanged: z.literal(true).optional(),
};

export const plan = object({
  execution: execution.nullable(),
  digest: text,
  diffs: list({ repo: text.nullable(), lane: text.nullable(), patch: text }).optional(),
  capability: text,
  inputs: values,
  steps: list({
    ...heading,
    state: z.enum(['read', 'computed', 'planned', 'unchanged', 'later', 'skipped', 'failed', 'tried']),
    action: text.optional(),
    effect: effect.optional(),
    verdict: decision.optional(),
    mayBe: z.enum(['ask', 'deny']).optional(),
    resource: text.optional(),
    params: values.optional(),
    knownLater: texts.optional(),
    changes: list({ subject: text, before: text.nullable(), after: text.nullable() }).optional(),
    error: error.optional(),
  }),
  warnings: z.array(error),
  error: error.nullable(),
});

const changed = { step: text, stepName: text.optional(), operation: text, subject: text };
const undone = list({ ...changed, action: text.nullable() });
const left = list({ ...changed, reason: text });
export const undoPreview = object({ undone, left, later: list(changed) });

export const run = object({
  ...summary,
  by: text.optional(),
  repo: object({ url: text, commit: text }).optional(),
  workload: text.optional(),
  follows: text.optional(),
  reported: object({ job: text, actor: text.optional() }).optional(),
  overrides: list({ by: text, reason: text }).optional(),
  prunedAt: text.optional(),
  undone: undone.optional(),
  left: left.optional(),
  inputs: values,
  outputs: json,
  strategy: text,
  execution: execution.nullable(),
  error: error.nullable(),
  waiting: list({
    step: text,
    reason: z.enum(['approval', 'in_doubt', 'budget', 'host', 'question', 'lock', 'timer']),
    message: text,
    digest: text.optional(),
    until: text.optional(),
    approvers: list({
      from: texts.optional(),
      count,
      selfApprove: z.boolean(),
      approvedBy: texts,
      missing: count,
      awaited: texts.optional(),
    }).optional(),
  }),
  answers: list({
    step: text,
    reason: text,
    digest: text,
    message: text.optional(),
    kind: z.enum(['approve', 'reject', 'done', 'retry', 'fail']),
    by: text,
    answeredAt: text,
    note: text.optional(),
    withPlan: z.literal(true).optional(),
    wentAhead: z.literal(true).optional(),
    lacksOutput: z.literal(true).optional(),
  }).optional(),
  ahead: object({
    digest: text,
    writes: list({
      step: text,
      stepName: text.optional(),
      operation: text,
      action: text,
      effect,
      resource: text.optional(),
      verdict: decision,
      params: values,
      knownLater: texts,
      endpoint: text.optional(),
      covered: z.boolean(),
    }),
    more: z.boolean().optional(),
  }).optional(),
  unknownOutcomes: list({ step: text, operation: text }),
  steps: list({
    ...heading,
    status: z.enum(['pending', 'running', 'waiting', 'succeeded', 'failed', 'skipped', 'cancelled']),
    output: json,
    outputRef: object({ hash: text, bytes: count }).optional(),
    error: error.nullable(),
    startedAt: text.optional(),
    endedAt: text.optional(),
  }),
  cursor: text.optional(),
});

export const runs = object({
  runs: list({
    ...summary,
    project: text,
    by: text.optional(),
    inputs: values.optional(),
    longInputs: texts.optional(),
    events: count.optional(),
  }),
  cursor: text.optional(),
  hint: text.optional(),
});

export const value = object({ value: json });

export const logs = object({
  run: text,
  lines: list({ step: text, stream: text, text, at: text }),
  omitted: count.optional(),
  cursor: text.optional(),
});

export const step = run.shape.steps.element.extend({ run: text, steps: run.shape.steps });
