import { Optional } from '@marcbachmann/cel-js';
import { Duration } from '@marcbachmann/cel-js/evaluator';
import { spend, spendOnText } from './cost.ts';
import { cel } from './syntax.ts';
import { describe, fault, isMap, kindOf, load, Version } from './values.ts';
import { compareVersions } from './versions.ts';

const isNumber = (value: unknown) => typeof value === 'bigint' || typeof value === 'number';

/** Deep equality. Values of different kinds are unequal, except that 1 equals 1.0. */
export function equals(a: unknown, b: unknown): boolean {
  spend(1);
  if (typeof a === 'string') spendOnText(typeof b === 'string' && a.length === b.length ? a.length : 0);
  if (a === b) return true;
  if (isNumber(a) && isNumber(b)) return a <= b && a >= b;
  if (Array.isArray(a)) {
    return Array.isArray(b) && a.length === b.length && a.every((item, at) => equals(load(item), load(b[at])));
  }
  if (isMap(a)) {
    if (!isMap(b)) return false;
    const keys = Object.keys(a);
    spend(keys.length);
    if (keys.length !== Object.keys(b).length) return false;
    return keys.every((key) => Object.hasOwn(b, key) && equals(load(a[key]), load(b[key])));
  }
  if (a instanceof Optional) return equals(a.orValue(null), b);
  if (b instanceof Optional) return equals(a, b.orValue(null));
  if (a instanceof Version || b instanceof Version) return a !== null && b !== null && compareVersions(a, b) === 0;
  return (kindOf(a) === 'dyn' || kindOf(b) === 'dyn') && cel().evaluate('a == b', { a, b });
}

/** The order of two values in a sorted list. */
export function order(a: unknown, b: unknown): number {
  spend(1);
  if (a instanceof Version || b instanceof Version) return compareVersions(a, b);
  if (a instanceof Duration && b instanceof Duration) return Number(a.seconds - b.seconds) + (a.nanos - b.nanos) / 1e9;
  const alike = typeof a === typeof b && (typeof a === 'string' || typeof a === 'boolean');
  if (!(alike || (isNumber(a) && isNumber(b)) || (a instanceof Date && b instanceof Date))) {
    throw fault(`cannot sort ${describe(a)} against ${describe(b)}`);
  }
  return Number((a as number) > (b as number)) - Number((a as number) < (b as number));
}
