import { type Decision, defineStrategy, type Strategy, type StrategyView, type Turn } from '@writ/engine-api';
import { type ErrorData, quoteValue } from '@writ/kernel';
import * as z from 'zod';
import { checkNoNeeds } from './children.ts';

const options = z.strictObject({
  expand: z.string().optional().describe('An expression that gives steps, which run after the written ones'),
});
type View = StrategyView<z.infer<typeof options>>;

/** Hierarchical task network: a task is done by one of its methods, or by the steps that it is broken down into. */
export const htn: Strategy = defineStrategy({
  name: 'htn',
  summary: 'The first method whose guard holds, or the steps that an expression gives',
  options,
  order: 'position',
  steers: () => true,
  adds: ({ expand }) => expand !== undefined,
  expressions: ({ expand }) => (expand === undefined ? [] : [expand]),
  check: ({ expand }, children) => (expand === undefined ? checkNoNeeds('htn', children) : []),
  next(view) {
    if (view.active.size > 0) return {};
    return view.options.expand === undefined ? chooseMethod(view) : decompose(view, view.options.expand);
  },
});

function chooseMethod(view: View): Decision {
  const last = view.turns.at(-1);
  if (last?.status === 'succeeded') return { finish: {} };
  // With `continueOnError`, the next method is tried all the same, and only the task is spared the failure.
  const end = (error: ErrorData | undefined) => (last?.met && last.status === 'failed' ? {} : { error });
  const passed: string[] = [];
  if (last?.error) {
    const failed = `method "${view.child(last.index).key}" failed`;
    const obstacle = obstacleAfter(last);
    if (obstacle) return { finish: end(last.error), reason: `${failed} ${obstacle}, so no other is tried` };
    passed.push(`${failed} having written nothing`);
  }

  for (let index = (last?.index ?? -1) + 1; index < view.size; index++) {
    const { key, if: guard } = view.child(index);
    if (guard !== undefined && view.evaluate(guard) === false) {
      passed.push(`method "${key}" does not apply`);
      continue;
    }
    const chosen = `taking method "${key}"${guard === undefined ? '' : `, since ${guard}`}`;
    return { start: [{ index }], reason: [...passed, chosen].join('; ') };
  }

  const failures = view.turns.flatMap(({ error }) => error ?? []);
  const cause = failures.at(-1);
  const error = cause
    ? { code: cause.code, message: `no method is left, and the last one failed: ${cause.message}`, failures }
    : { code: 'no_plan', message: 'no method applies', hint: 'A last method with no "if" applies when no other does.' };
  return { finish: end(error), reason: [...passed, 'no method is left'].join('; ') };
}

function obstacleAfter({ wrote, error }: Turn): string | undefined {
  if (wrote) return 'after writing';
  // Backtracking from the limit on depth would walk every branch of an endless recursion.
  return error?.code === 'limit_reached' ? 'at a limit' : undefined;
}

function decompose(view: View, expand: string): Decision {
  const last = view.turns.at(-1);
  if (last && !last.met) return { finish: { error: last.error } };
  const index = (last?.index ?? -1) + 1;
  if (index < view.size) return { start: [{ index }] };
  // Added children are the only ones that carry an actor.
  if (last && view.child(last.index).actor) return { finish: {} };

  const steps = view.evaluate(expand);
  if (!Array.isArray(steps)) {
    const message = `"expand" must give a list of steps, and gives ${quoteValue(steps)}`;
    return { finish: { error: { code: 'invalid', message } } };
  }
  const reason = `${expand} gives ${steps.length} ${steps.length === 1 ? 'step' : 'steps'}`;
  return steps.length > 0 ? { add: steps, reason } : { finish: {}, reason };
}
