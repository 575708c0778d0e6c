import * as z from 'zod';
import { DECISIONS } from '../../api/requests.ts';
import { actor, count, effect, list, object, text, texts } from './fields.ts';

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
