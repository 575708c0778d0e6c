import { parseDuration } from '@writ/kernel';
import type { SimulatedCall, SimulatedResult, StandIn } from '@writ/sdk';
import type { Stub, Stubs } from './schema.ts';
import { precision, selects, withoutTurns } from './selector.ts';

interface Stubbing {
  readonly standIn: StandIn;
  /** The selectors that have answered. */
  readonly used: ReadonlySet<string>;
  /** The calls that needed a stub and had none. */
  readonly missed: readonly SimulatedCall[];
  /** The writes that had none, and so gave no output. */
  readonly assumed: readonly SimulatedCall[];
}

/** Answers from the first of these sets of stubs that names the step. */
export function stubbing(...sets: readonly Stubs[]): Stubbing {
  const ranked = sets.flatMap((stubs) => Object.entries(stubs).sort(([a], [b]) => precision(b) - precision(a)));
  const used = new Set<string>();
  const missed: SimulatedCall[] = [];
  const assumed: SimulatedCall[] = [];
  const counts = new Map<string, number>();
  const standIn: StandIn = (call) => {
    const [selector, stubs] = ranked.find(([each]) => selects(each, call.step)) ?? [];
    if (selector === undefined || stubs === undefined) {
      (needsStub(call) ? missed : assumed).push(call);
      return needsStub(call) ? { error: { code: 'invalid', message: 'it has no stub' } } : undefined;
    }
    const key = `${selector} ${withoutTurns(call.step)}`;
    const count = counts.get(key) ?? 0;
    counts.set(key, count + 1);
    used.add(selector);
    const series = [stubs].flat();
    return resultOf(series[Math.min(count, series.length - 1)] ?? {});
  };
  return { standIn, used, missed, assumed };
}

function resultOf({ output, error, takes }: Stub): SimulatedResult {
  const failure = typeof error === 'string' ? { code: error } : error;
  return {
    output,
    error: failure && { ...failure, message: failure.message ?? `its stub fails as ${failure.code}` },
    takesMs: takes === undefined ? undefined : parseDuration(takes),
  };
}

/** Nothing can be assumed of what a read finds, a gate says or an agent does. */
const needsStub = ({ operation, effect }: SimulatedCall) => effect === 'read' || operation === 'agent';
