import { type Json, WritError } from '@writ/kernel';

/** What every text, number, list and map weighs, beside its characters and members. */
const EACH = 16;
const MOST_MIB = 256;
const DEEPEST = 1000;
/** Lighter ones are quicker to measure again than to remember. */
const REMEMBERED = 1024;

type Measure = { readonly weight: number; readonly depth: number };

// Values never change, and a list can hold another many times over, so each is measured once.
const measured = new WeakMap<object, Measure>();

/** About how many bytes a value takes, if none of its parts were shared. */
export function weightOf(value: Json | undefined): number {
  if (typeof value === 'string') return EACH + value.length;
  return typeof value === 'object' && value !== null ? measure(value).weight : EACH;
}

/** Spares a value's stand-in from being read to be measured. */
export function weighAs(standIn: object, value: object): void {
  measured.set(standIn, measure(value));
}

/** Returns the result of an expression, or throws if a run cannot keep it. */
export function withinLimits(value: Json): Json {
  const { weight, depth } = typeof value === 'object' && value ? measure(value) : { weight: weightOf(value), depth: 0 };
  if (weight <= MOST_MIB * 2 ** 20 && depth <= DEEPEST) return value;
  const excess =
    depth > DEEPEST ? `is nested more than ${DEEPEST} levels deep` : `is over the limit of ${MOST_MIB} MiB`;
  throw new WritError('too_large', `a value ${excess}`, {
    hint: 'If it grows in a loop, check what ends the loop. Keep large data in a file, and pass its path.',
  });
}

function measure(container: object): Measure {
  const known = measured.get(container);
  if (known) return known;
  let [weight, depth] = [EACH, 1];
  const add = (member: Json) => {
    if (typeof member !== 'object' || member === null) weight += weightOf(member);
    else {
      const inner = measure(member);
      [weight, depth] = [weight + inner.weight, Math.max(depth, inner.depth + 1)];
    }
  };
  if (Array.isArray(container)) for (const item of container) add(item);
  else {
    for (const [key, member] of Object.entries(container)) {
      weight += key.length;
      add(member);
    }
  }
  if (weight >= REMEMBERED) measured.set(container, { weight, depth });
  return { weight, depth };
}
