import * as z from 'zod';
import { DECISIONS, RUN_STATUSES } from '../api/requests.ts';

/** Open to the fields that a later minor version adds. Its type lists only the known ones, to be held against ours. */
const object = <Shape extends z.ZodRawShape>(shape: Shape) => z.looseObject(shape) as unknown as z.ZodObject<Shape>;
const list = <Shape extends z.ZodRawShape>(shape: Shape) => z.array(object(shape));

const text = z.string();
const texts = z.array(text);
const count = z.number();
const json = z.unknown();
const values = z.record(text, json);
const actor = z.enum(['person', 'agent']);
const effect = z.enum(['read', 'write', 'destroy']);
const transport = z.enum(['rest', 'graphql', 'command', 'file']);

const cause = object({
  code: text,
  message: text,
  hint: text.optional(),
  retryable: z.boolean().optional(),
  position: object({ file: text, line: count, column: count, excerpt: text.optional() }).optional(),
  status: count.optional(),
  step: text.optional(),
  stepName: text.optional(),
});
const error = cause.extend({ failures: z.array(cause).optional() });

/** The envelope around a reply's data. */
export const envelope = (data: z.ZodType): z.ZodType =>
  object({ contractVersion: text, ok: z.boolean(), data: data.nullable(), error: error.nullable() });

const capability = { name: text, description: text.nullable(), file: text, origin: text };
const row = { path: text, label: text, depth: count, operation: text.nullable(), transport: transport.nullable() };
const heading = {
  ...row,
  id: text.nullable(),
  strategy: text.nullable(),
  needs: texts.optional(),
  name: text.optional(),
  stepName: text.optional(),
};
const listed = { name: text, summary: text, usage: text, effect, transport, program: text.nullable() };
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

const decision = z.enum(['allow', 'ask', 'deny']);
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

const lane = { run: text, surface: text, lane: text.nullable(), branch: text.nullable(), path: text };
export const lanes = object({ lanes: list(lane) });
export const gc = object({ removed: list({ ...lane, ref: text.nullable() }), kept: list({ ...lane, reason: text }) });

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
    verdict: z.enum(['allow', 'ask', 'deny']).optional(),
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
      operation: text,
      action: text,
      effect,
      resource: text.optional(),
      verdict: z.enum(['allow', 'ask', 'deny']),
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
export const laneWork = object({
  lanes: list({
    lane: text,
    repo: text.nullable(),
    branch: text,
    landed: z.boolean(),
    verdicts: list({
      step: text,
      gate: text,
      verdict: z.enum(['pass', 'fail', 'cannot_evaluate']),
      message: text,
      tree: text.nullable(),
    }),
    diff: text.nullable(),
  }),
});
export const logs = object({
  run: text,
  lines: list({ step: text, stream: text, text, at: text }),
  omitted: count.optional(),
  cursor: text.optional(),
});
export const tail = object({ events: list({ type: text, run: text, seq: count, at: count }) });
export const auditPage = object({
  entries: list({
    at: text,
    run: text,
    source: z.enum(['run', 'guard']),
    capability: text.nullable(),
    step: text.nullable(),
    project: text,
    commit: text.nullable(),
    action: text,
    operation: text,
    effect,
    resources: texts,
    actor,
    by: text.nullable(),
    agent: text.nullable(),
    decision: z.enum(DECISIONS),
    approvedBy: text.nullable(),
    signedOffBy: texts,
    rejectedBy: text.nullable(),
    overriddenBy: text.nullable(),
    reason: text.nullable(),
    outcome: text,
    reported: z.boolean(),
  }),
  cursor: text.optional(),
  csv: text.optional(),
  damaged: texts.optional(),
});
export const receipt = object({ payloadType: text, payload: text, signatures: list({ keyid: text, sig: text }) });
export const publicKey = object({ key: text, keyId: text });
export const audit = object({ runs: count, events: count, head: text.nullable(), problems: texts });
export const step = run.shape.steps.element.extend({ run: text, steps: run.shape.steps });
export const patches = object({
  patches: list({ lane: text.nullable(), repo: text.nullable(), branch: text, diff: text.nullable() }),
});

const delivery = object({
  trigger: text,
  at: text,
  id: text.nullable(),
  type: text.nullable(),
  outcome: z.enum(['started', 'duplicate', 'ignored', 'skipped', 'refused', 'failed']),
  reason: text.nullable(),
  run: text.nullable(),
  status: z.enum(RUN_STATUSES).nullable(),
  follows: text.nullable(),
});

export const triggers = object({
  triggers: list({
    name: text,
    kind: z.enum(['cron', 'webhook', 'runs']),
    capability: text,
    cron: text.nullable(),
    timezone: text.nullable(),
    verify: text.nullable(),
    on: texts,
    overlap: z.enum(['queue', 'skip', 'replace', 'allow']),
    floor: text.nullable(),
    last: delivery.nullable(),
    next: text.nullable(),
  }),
  deliveries: z.array(delivery),
});
