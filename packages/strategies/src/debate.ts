import { type Decision, defineStrategy, type Strategy, type StrategyView, type Turn } from '@writ/engine-api';
import * as z from 'zod';
import { checkCanRule, checkNamed } from './children.ts';
import { because, rulingOf, transcriptOf } from './transcript.ts';

const options = z.strictObject({
  judge: z.string().optional().describe('The id of the last child, whose "done" ends the debate'),
  until: z.string().optional().describe('Instead of a judge: checked after each round'),
  max: z.int().min(1).describe('Reaching this many rounds unsettled fails the debate'),
});
type View = StrategyView<z.infer<typeof options>>;

/** The children speak in turn, round after round, and each hears all that was said before. */
export const debate: Strategy = defineStrategy({
  name: 'debate',
  summary: 'The children in rounds, each seeing the transcript, until a judge or a condition settles it',
  options,
  order: 'position',
  binds: ['transcript', 'round'],
  steers: () => true,
  expressions: ({ until }) => (until === undefined ? [] : [until]),
  check({ judge, until }, children) {
    if ((judge === undefined) === (until === undefined)) return ['"debate" needs exactly one of "judge" and "until"'];
    if (judge === undefined) return [];
    if (children.at(-1)?.id === judge) return checkCanRule(judge, '"done"', children);
    const unknown = checkNamed('judge', judge, children);
    return unknown.length > 0 ? unknown : [`the judge "${judge}" speaks last, so it must be the last step`];
  },
  next(view) {
    if (view.active.size > 0) return {};
    const last = view.turns.at(-1);
    if (last && !last.met) return { finish: { error: last.error } };
    // After a resume, a round whose first child had failed has begun and has no turn.
    if (view.round > (last?.round ?? 0)) return speak(view, 0, view.round);
    if (!last) return { ...speak(view, 0, 1), newRound: true };
    return last.index + 1 < view.size ? speak(view, last.index + 1, view.round) : afterRound(view, last);
  },
});

function afterRound(view: View, last: Turn): Decision {
  const { round } = view;
  const { judge, until, max } = view.options;
  const ruling = until === undefined ? rulingOf(last) : { done: view.holds(until, heard(view, round)) };
  if (typeof ruling.done !== 'boolean' && last.status === 'succeeded') {
    const message = `the judge "${judge}" gives no "done" that is true or false`;
    return { finish: { error: { code: 'no_plan', message, hint: 'Require "done" in its schema.' } } };
  }
  const [yes, no] = judge
    ? [`"${judge}" settles it`, `"${judge}" leaves it open`]
    : [`${until} holds`, `${until} does not hold`];
  const reason = `round ${round}: ${ruling.done ? yes : no}${because(ruling)}`;
  if (ruling.done) return { finish: {}, reason };
  if (round < max) return { ...speak(view, 0, round + 1), newRound: true, reason };
  const message = `the debate is not settled after ${max} ${max === 1 ? 'round' : 'rounds'}`;
  return { finish: { error: { code: 'limit_reached', message } }, reason };
}

const speak = (view: View, index: number, round: number): Decision => ({
  start: [{ index, bindings: heard(view, round) }],
});
const heard = (view: View, round: number) => ({ transcript: transcriptOf(view), round });
