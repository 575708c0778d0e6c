import { type Decision, defineStrategy, type Start, type StrategyView } from '@writ/engine-api';
import { digest, hasCode } from '@writ/kernel';
import * as z from 'zod';
import { startReady } from './graph.ts';
import { needsMet } from './needs.ts';

const options = z.strictObject({
  repeat: z.boolean().optional().describe('A child fires again when what it reads has changed'),
  until: z.string().optional().describe('With repeat: ends the compound once this holds'),
  max: z.int().min(1).optional().describe('With repeat: how often one child may fire'),
});
type Options = z.infer<typeof options>;

export const choreography = defineStrategy({
  name: 'choreography',
  summary: 'Every child whose startWhen holds; with repeat, a blackboard',
  options,
  order: 'needs',
  steers: ({ repeat }) => repeat === true,
  watches: ({ repeat }) => repeat === true,
  expressions: ({ until }) => (until === undefined ? [] : [until]),
  check({ repeat, until, max }) {
    if (repeat) return max === undefined ? ['"repeat" needs a "max", so that it cannot go on for ever'] : [];
    return until === undefined && max === undefined ? [] : ['"until" and "max" need "repeat: true"'];
  },
  // Without `repeat`, the scheduler starts each child that has a `startWhen`, as it does under any strategy.
  next: (view) => (view.options.repeat ? blackboard(view) : startReady(view)),
});

function blackboard(view: StrategyView<Options>): Decision {
  const { until, max = 1 } = view.options;
  const indexes = Array.from({ length: view.size }, (_, index) => index);
  const failed = indexes.map(view.latest).find((turn) => turn?.status === 'failed' && !turn.met);
  if (failed) return view.active.size > 0 ? {} : { finish: { error: failed.error } };
  if (until !== undefined && view.holds(until)) return view.active.size > 0 ? {} : { finish: {} };

  const start: Start[] = [];
  for (const index of indexes) {
    const [child, latest] = [view.child(index), view.latest(index)];
    if ((latest && view.active.has(latest)) || !needsMet(view, child)) continue;
    if (child.startWhen !== undefined && !view.holds(child.startWhen)) continue;
    const memo = digest((child.reads ?? []).map((expression) => valueOrMissing(view, expression)));
    if (latest?.memo === memo) continue;
    if (latest && latest.turn >= max) {
      return {
        finish: { error: { code: 'limit_reached', message: `"${child.label}" would fire more than ${max} times` } },
      };
    }
    start.push({ index, memo });
  }
  if (start.length > 0 || view.active.size > 0 || !view.idle) return { start };
  if (until === undefined) return { finish: {} };
  return { finish: { error: { code: 'stalled', message: `nothing is left to fire, and "${until}" does not hold` } } };
}

function valueOrMissing(view: StrategyView<Options>, expression: string) {
  try {
    return [view.evaluate(expression)];
  } catch (error) {
    if (hasCode(error, 'missing_key')) return [];
    throw error;
  }
}
