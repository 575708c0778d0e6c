import { type Decision, defineStrategy, type Strategy, type StrategyView } from '@writ/engine-api';
import * as z from 'zod';
import { checkNamed, checkNoNeeds } from '../children.ts';
import { type Fact, type Problem, spell } from './problem.ts';
import { outOfReach } from './reach.ts';
import { search } from './search.ts';

const text = z.string().refine((given) => !given.includes('${'), 'cannot be a template: "set" a fact from it first');
const facts = z.record(z.string(), z.union([z.boolean(), z.number(), text], 'must be true, false, a number or text'));
const someFacts = facts.refine((given) => Object.keys(given).length > 0, 'must name a fact');

const options = z.strictObject({
  goal: someFacts.describe('The values that these names in vars must have'),
  actions: z
    .record(
      z.string(),
      z.strictObject({
        pre: facts.default({}).describe('What must hold before it starts'),
        effects: someFacts.describe('What is written to vars when it succeeds'),
        cost: z.number().positive().default(1),
      }),
    )
    .describe('What each child does, by its id'),
  max: z.int().min(1).default(100).describe('How many actions may be started in all'),
});
type Options = z.infer<typeof options>;
type View = StrategyView<Options>;

/** Goal-oriented action planning: the file says what each child needs and brings about, and a search finds the order. */
export const goap: Strategy = defineStrategy({
  name: 'goap',
  summary: 'The first action of the cheapest path to a goal, planning again after each',
  options,
  steers: () => true,
  sets: ({ actions }) => Object.values(actions).flatMap(({ effects }) => Object.keys(effects)),
  check: ({ actions }, children) => [
    ...Object.keys(actions).flatMap((id) => checkNamed('actions', id, children)),
    ...children.flatMap(({ key }) =>
      Object.hasOwn(actions, key) ? [] : `the step "${key}" has no entry in "actions"`,
    ),
    ...checkNoNeeds('goap', children),
  ],
  next(view) {
    if (view.active.size > 0) return {};
    const problem = problemOf(view);
    const beyond = outOfReach(problem);
    const found = beyond.missing.length > 0 ? beyond : search(problem);
    if ('missing' in found) return unreachable(view, found.missing, beyond.causes);
    const [first] = found.path;
    if (!first) return { finish: {}, reason: `the goal holds: ${list(Object.entries(problem.goal))}` };

    const path = found.path.map(({ id }) => id).join(' → ');
    if (view.turns.length >= view.options.max) {
      const message = `the goal is not reached after ${view.options.max} actions, and still takes ${path}`;
      return { finish: { error: { code: 'limit_reached', message } } };
    }
    return {
      start: [{ index: view.indexOf(first.id), sets: first.effects }],
      reason: `${setback(view)}the cheapest path is ${path}, at cost ${found.cost}`,
    };
  },
});

function problemOf(view: View): Problem {
  const { goal } = view.options;
  const all = Object.entries(view.options.actions).map(([id, action]) => ({ id, ...action }));
  const names = new Set([goal, ...all.flatMap(({ pre, effects }) => [pre, effects])].flatMap(Object.keys));
  return {
    goal,
    // One fact at a time, so that a plan can tell which of them only a run can know.
    world: new Map([...names].map((name) => [name, view.evaluate(`vars[?${JSON.stringify(name)}].orValue(false)`)])),
    actions: all.filter(({ id }) => (view.latest(view.indexOf(id))?.status ?? 'succeeded') === 'succeeded'),
  };
}

function unreachable(view: View, missing: readonly Fact[], causes: readonly Fact[]): Decision {
  const failures = view.turns.flatMap(({ error, status }) => (status === 'failed' && error) || []);
  const isShort = view.turns.some(({ status }) => status !== 'succeeded');
  const message = `${setback(view)}the goal cannot be reached: it lacks ${list(missing)}`;
  const hint =
    causes.length > 0
      ? `No action ${isShort ? 'that is left ' : ''}brings about ${list(causes)}.`
      : 'The actions that bring it about wait for each other, or undo what the goal also needs.';
  return {
    finish: { error: { code: 'no_plan', message, hint, ...(failures.length > 0 && { failures }) } },
    reason: message,
  };
}

function setback(view: View): string {
  const last = view.turns.at(-1);
  if (!last || last.status === 'succeeded') return '';
  return `"${view.child(last.index).key}" ${last.status === 'skipped' ? 'was skipped' : 'failed'}, and without it `;
}

const list = (some: readonly Fact[]) => some.map(spell).join(', ');
