import { type Decision, defineStrategy, type Strategy, type StrategyView, type Turn } from '@writ/engine-api';
import { didYouMean, type Json, quoteValue } from '@writ/kernel';
import * as z from 'zod';
import { checkCanRule, checkNamed, checkNoNeeds, childrenOf } from './children.ts';
import { because, rulingOf, transcriptOf } from './transcript.ts';

const options = z.strictObject({
  by: z.string().describe('The id of the child that decides'),
  max: z.int().min(1).describe('How often it may hand work to another child'),
});
type View = StrategyView<z.infer<typeof options>>;

/** One child decides which of the others works next, and when the work is done. */
export const supervisor: Strategy = defineStrategy({
  name: 'supervisor',
  summary: 'One child, then the child that it names, until it says done',
  options,
  binds: ['transcript'],
  steers: () => true,
  check: ({ by }, children) => [
    ...checkNamed('by', by, children),
    ...checkCanRule(by, '"next" and "done"', children),
    ...checkNoNeeds('supervisor', children),
    ...children.flatMap(({ id, key }) => (id ? [] : `step ${key} needs an id, for "${by}" to name it by`)),
  ],
  next(view) {
    if (view.active.size > 0) return {};
    const last = view.turns.at(-1);
    if (last && !last.met) return { finish: { error: last.error } };
    const index = view.indexOf(view.options.by);
    return last?.index === index ? follow(view, last) : start(view, index);
  },
});

function follow(view: View, turn: Turn): Decision {
  const { by, max } = view.options;
  const ruling = rulingOf(turn);
  if (ruling.done === true) return { finish: {}, reason: `"${by}" says that the work is done${because(ruling)}` };
  const { next = null } = ruling;
  const index = typeof next === 'string' && next !== by ? view.indexOf(next) : -1;
  if (index < 0) return { finish: { error: turn.error ?? unknownChild(view, next) } };
  if (turn.turn > max) {
    const message = `"${by}" has handed out work ${max} ${max === 1 ? 'time' : 'times'}, and is not done`;
    return { finish: { error: { code: 'limit_reached', message } } };
  }
  return { ...start(view, index), reason: `"${by}" hands the work to "${next}"${because(ruling)}` };
}

function start(view: View, index: number): Decision {
  return { start: [{ index, bindings: { transcript: transcriptOf(view) } }] };
}

function unknownChild(view: View, next: Json) {
  const { by } = view.options;
  const others = childrenOf(view).flatMap(({ key }) => (key === by ? [] : key));
  const message =
    next === null
      ? `"${by}" gives neither "next" nor "done: true"`
      : `"${by}" names ${quoteValue(next)} as next, which is not a step that it supervises`;
  const hint = (typeof next === 'string' && didYouMean(next, others)) || `It can name ${others.join(', ')}.`;
  return { code: 'no_plan', message, hint };
}
