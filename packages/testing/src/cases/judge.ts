import { didYouMean, type ErrorData, type Json } from '@writ/kernel';
import type { SimulatedCall, Simulation } from '@writ/sdk';
import { mismatches, type Path } from './match.ts';
import type { Expectation } from './schema.ts';
import { idOf, selects } from './selector.ts';

/** `at` leads from `expect` to what did not hold. */
type Shortfall = Pick<ErrorData, 'message' | 'hint' | 'failures'> & { readonly at: Path };

/** How a simulated run differs from what its case expects. After a wrong status, the rest would only follow from it. */
export function judge(expected: Expectation, run: Simulation): Shortfall[] {
  const {
    status = expected.error === undefined ? 'succeeded' : 'failed',
    outputs,
    error,
    writes,
    steps = {},
  } = expected;
  if (run.status !== status) return [wrongStatus(run, status)];
  return [
    ...(outputs === undefined ? [] : compare(outputs, run.outputs, ['outputs'])),
    ...(error === undefined ? [] : compare(errorPattern(error), run.error, ['error'])),
    ...(writes ? judgeWrites(writes, writesOf(run)) : []),
    ...Object.entries(steps).flatMap(([selector, step]) => judgeStep(selector, step, run)),
  ];
}

export const writesOf = ({ calls }: Simulation): SimulatedCall[] =>
  calls.filter(({ effect = 'read' }) => effect !== 'read');

/** A selector that names nothing is most likely a slip for one of these. */
export function suggestStep(selector: string, paths: readonly string[]): string | undefined {
  return didYouMean(selector, new Set(paths.flatMap((path) => [idOf(path), path])));
}

function wrongStatus({ status, error, waiting: [wait] }: Simulation, wanted: string): Shortfall {
  const message = `the run's status is ${status}, and should be ${wanted}`;
  if (!wait) return { at: ['status'], message, failures: error ? [error] : undefined };
  const hint =
    'Stub an approve step to answer it. For what policy asks, give the case "yes: true", or name people in "approvedBy".';
  return { at: ['status'], message, hint, failures: [{ code: 'waiting', ...wait }] };
}

function judgeWrites(expected: NonNullable<Expectation['writes']>, made: readonly SimulatedCall[]): Shortfall[] {
  const hint = `The writes were: ${made.map(lineOf).join('; ') || 'none'}.`;
  if (expected.length !== made.length) {
    return [
      { at: ['writes'], message: `the number of writes is ${made.length}, and should be ${expected.length}`, hint },
    ];
  }
  return made.flatMap((write, index) => {
    const pattern = expected[index] ?? '';
    if (typeof pattern !== 'string') return compare(pattern as Json, write, ['writes', index]);
    const names = [write.operation, write.action, lineOf(write)];
    return names.includes(pattern) ? [] : compare(pattern, lineOf(write), ['writes', index]);
  });
}

/** A write on one line: a program's words, or an operation and what it touches. */
function lineOf({ operation, resource, params }: SimulatedCall): string {
  if (operation === 'command run' && Array.isArray(params.argv)) return params.argv.join(' ');
  const subject = operation === 'land' ? params.lane : operation === 'agent' ? params.agent : resource;
  return subject ? `${operation} ${subject}` : operation;
}

function judgeStep(
  selector: string,
  expected: NonNullable<Expectation['steps']>[string],
  run: Simulation,
): Shortfall[] {
  const at = ['steps', selector];
  const named = run.steps.filter(({ path }) => selects(selector, path));
  // `fleet` is the step with `for`, and not each of its items.
  const steps = named.filter(
    ({ path }) =>
      !named.some((other) => path.startsWith(`${other.path}[`) && !path.slice(other.path.length).includes('/')),
  );
  if (steps.length === 0) {
    return [
      {
        at,
        message: `there is no step "${selector}"`,
        hint: suggestStep(
          selector,
          run.steps.map(({ path }) => path),
        ),
      },
    ];
  }
  const { error, ...rest } = typeof expected === 'string' ? { status: expected, error: undefined } : expected;
  const pattern = { ...rest, ...(error !== undefined && { error: errorPattern(error) }) } as Json;
  return steps.flatMap((step) => {
    const params = run.calls.findLast((call) => call.step === step.path)?.params;
    return compare(pattern, { ...step, params }, at, ['steps', step.path]);
  });
}

const errorPattern = (error: Json): Json => (typeof error === 'string' ? { code: error } : error);

function compare(pattern: Json, value: unknown, at: Path, name = at): Shortfall[] {
  return mismatches(pattern, value as Json).map(({ path, fault }) => {
    const label = [...name, ...path].map((key) => (typeof key === 'number' ? `[${key}]` : `.${key}`)).join('');
    return { at: [...at, ...path], message: `${label.slice(1)} ${fault}` };
  });
}
