import { isObject, type Json } from '@writ/kernel';

/** A forge fills in defaults and keeps no order in lists, so neither counts as a difference. */
export function holds(actual: Json | undefined, wanted: Json): boolean {
  if (Array.isArray(wanted)) {
    if (!Array.isArray(actual) || actual.length !== wanted.length) return false;
    const unmatched = [...actual];
    return wanted.every((item) => {
      const index = unmatched.findIndex((candidate) => holds(candidate, item));
      return index >= 0 && unmatched.splice(index, 1).length > 0;
    });
  }
  if (!isObject(wanted)) return (actual ?? '') === (wanted ?? '');
  return isObject(actual) && Object.entries(wanted).every(([name, value]) => holds(actual[name], value));
}

/** The part of `actual` that `wanted` speaks of, so that a diff shows only real differences. */
export function narrow(actual: Json | undefined, wanted: Json): Json {
  if (holds(actual, wanted)) return wanted;
  if (!isObject(actual) || !isObject(wanted)) return actual ?? null;
  return Object.fromEntries(Object.entries(wanted).map(([name, value]) => [name, narrow(actual[name], value)]));
}
