import * as z from 'zod';
import { RUN_STATUSES } from '../../api/requests.ts';
import { list, object, text, texts } from './fields.ts';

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
