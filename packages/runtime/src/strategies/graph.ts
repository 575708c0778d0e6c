import { type Decision, defineStrategy, type StrategyView } from '@writ/engine-api';
import * as z from 'zod';
import { needsMet } from './needs.ts';

export const graph = defineStrategy({
  name: 'graph',
  summary: 'Every child whose needs are met',
  options: z.strictObject({}),
  order: 'needs',
  next: startReady,
});

export function startReady(view: StrategyView<unknown>): Decision {
  const isReady = (index: number) => {
    const child = view.child(index);
    return !view.latest(index) && child.dispatch !== 'choreographed' && needsMet(view, child);
  };
  let ready = view.settled ? view.dependents(view.settled.index).filter(isReady) : [];
  // Several children can settle in one go. Before the compound ends for want of work, every child is considered.
  if (!view.settled || (ready.length === 0 && view.active.size === 0)) {
    ready = Array.from({ length: view.size }, (_, index) => index).filter(isReady);
  }
  return { start: ready.map((index) => ({ index })) };
}
