import * as z from 'zod';
import { list, object, text } from './fields.ts';

const lane = { run: text, surface: text, lane: text.nullable(), branch: text.nullable(), path: text };
export const lanes = object({ lanes: list(lane) });
export const gc = object({ removed: list({ ...lane, ref: text.nullable() }), kept: list({ ...lane, reason: text }) });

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

export const patches = object({
  patches: list({ lane: text.nullable(), repo: text.nullable(), branch: text, diff: text.nullable() }),
});
