import type { Work } from '@writ/engine-api';
import { formatDuration, parseDuration, quoteValue, WritError } from '@writ/kernel';
import { renderFor, type Step, Waiting } from '../drive/run.ts';

/** The pause counts from the step's journaled start, so it goes on while no process is running. */
export function wait({ duration }: Extract<Work, { type: 'wait' }>, step: Step): null {
  const text = renderFor(step, duration);
  const ms = typeof text === 'string' ? parseDuration(text) : undefined;
  if (ms === undefined) {
    throw new WritError('invalid', `${quoteValue(text)} is not a duration`, {
      hint: 'Write 500ms, 30s, 5m, 2h or 1d.',
    });
  }
  const { startedAt, item } = step.node;
  const until = startedAt + Math.min(ms, item.timeoutMs ?? ms);
  if (step.run.parts.clock.now() < until) throw new Waiting({ reason: 'timer', message: `waiting ${text}`, until });
  if (until < startedAt + ms) throw new WritError('timeout', `timed out after ${formatDuration(until - startedAt)}`);
  return null;
}
