import { defineStrategy } from '@writ/engine-api';
import * as z from 'zod';

export const loop = defineStrategy({
  name: 'loop',
  summary: 'The children in order, round after round, until a condition holds',
  options: z.strictObject({
    until: z.string().describe('Checked after each round'),
    max: z.int().min(1).describe('Reaching this many rounds fails the loop'),
  }),
  order: 'position',
  steers: () => true,
  expressions: ({ until }) => [until],
  next(view) {
    const { until, max } = view.options;
    const last = view.turns.at(-1);
    if (view.active.size > 0) return {};
    if (last && !last.met) return { finish: { error: last.error } };
    // After a resume, a round whose first child had failed has begun and has no turn.
    if (view.round > (last?.round ?? 0)) return { start: [{ index: 0 }] };
    if (last && last.index + 1 < view.size) return { start: [{ index: last.index + 1 }] };
    if (last && view.holds(until)) return { finish: {} };
    if (view.round < max) return { newRound: true, start: [{ index: 0 }] };
    return { finish: { error: { code: 'limit_reached', message: `"${until}" does not hold after ${max} rounds` } } };
  },
});
