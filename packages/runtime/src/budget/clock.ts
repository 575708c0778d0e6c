import type { Budget } from '@writ/engine-api';
import type { Step } from '../model/context.ts';
import { note, noted } from '../model/notes.ts';
import { overBudget } from './limits.ts';

/** Counts a turn's time against its step's budget, and ends the turn when that is used up. Returns how to stop. */
export function startClock(step: Step, budget: Budget | undefined, turn: AbortController): () => void {
  const limit = budget?.durationMs;
  if (limit === undefined) return () => {};
  const { clock } = step.run.parts;
  const [before, from] = [noted(step.node, 'duration') ?? 0, clock.now()];
  const expire = () => turn.abort(overBudget(budget, { durationMs: limit }));
  clock.sleep(limit - before, turn.signal).then(expire, () => {});
  return () => note(step, 'duration', before + clock.now() - from);
}
