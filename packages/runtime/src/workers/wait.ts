import { formatDuration, parseDuration, quoteValue, WritError } from '@writ/kernel';
import { renderFor, type Step, Waiting, type WorkOf } from '../model/context.ts';
import type { Kind } from './kind.ts';

export const waitKind: Kind<WorkOf<'wait'>> = {
  compile: { wait: async (_, { duration }) => ({ label: `wait ${duration}`, work: { type: 'wait', duration } }) },
  work: wait,
  output: () => () => ({ type: 'null' }),
  async simulate(work, step, { ask }) {
    const isFirstLook = step.run.parts.clock.now() <= step.node.startedAt && !step.node.parent?.item.wraps;
    const params = { duration: renderFor(step, work.duration) };
    const output = isFirstLook ? await ask(step, { operation: 'wait', params }) : undefined;
    return output === undefined ? wait(work, step) : output;
  },
};

/** The pause counts from the step's journaled start, so it goes on while no process is running. */
function wait({ duration }: WorkOf<'wait'>, step: Step): null {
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
