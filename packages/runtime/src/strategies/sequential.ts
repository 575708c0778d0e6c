import { defineStrategy } from '@writ/engine-api';
import * as z from 'zod';
import { needsMet } from './needs.ts';

export const sequential = defineStrategy({
  name: 'sequential',
  summary: 'One child after another',
  options: z.strictObject({}),
  failFast: true,
  order: 'position',
  next(view) {
    for (let index = view.firstUnstarted; index < view.size; index++) {
      for (const turn of view.active) {
        if (turn.index < index && view.child(turn.index).dispatch !== 'choreographed') return {};
      }
      const child = view.child(index);
      if (view.latest(index) || child.dispatch === 'choreographed') continue;
      if (needsMet(view, child)) return { start: [{ index }] };
    }
    return {};
  },
});
