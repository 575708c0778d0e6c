import { Optional } from '@marcbachmann/cel-js';
import { Duration, UnsignedInt } from '@marcbachmann/cel-js/evaluator';
import { type Json, WritError } from '@writ/kernel';
import { spend, spendOnText } from './cost.ts';

// While an expression runs, an int is a bigint and a double is a number, as cel-js has them. Lists and maps stay
// the JSON that they were given as, and each member is converted as it is read, so large values are never copied.

export type List = readonly unknown[];
export type Fields = Readonly<Record<string, unknown>>;

/** What a value is, in CEL's words. `dyn` is known only when the expression runs. */
export type Kind = 'null' | 'bool' | 'int' | 'double' | 'string' | 'list' | 'map' | 'optional' | 'dyn';

export function kindOf(value: unknown): Kind {
  if (typeof value === 'string') return 'string';
  if (typeof value === 'bigint') return 'int';
  if (typeof value === 'number') return 'double';
  if (typeof value === 'boolean') return 'bool';
  if (value === null) return 'null';
  if (Array.isArray(value)) return 'list';
  if (isMap(value)) return 'map';
  return value instanceof Optional ? 'optional' : 'dyn';
}

export const KIND_WORDS: Readonly<Record<Kind, string>> = {
  null: 'null',
  bool: 'a boolean',
  int: 'an integer',
  double: 'a number',
  string: 'text',
  list: 'a list',
  map: 'a map',
  optional: 'an optional value',
  dyn: 'another value',
};

/** What `semver` gives. It is ordered as a version, and is text in a result. */
export class Version {
  readonly text: string;
  readonly fields: Fields;
  constructor(text: string, fields: Fields) {
    this.text = text;
    this.fields = fields;
  }
}

export const describe = (value: unknown) => (value instanceof Version ? 'a version' : KIND_WORDS[kindOf(value)]);

export function isMap(value: unknown): value is Fields {
  if (typeof value !== 'object' || value === null) return false;
  const prototype = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null;
}

/** A double such as `2.0` inside a list or map, where a plain 2 would be read back as an int. */
class WholeDouble {
  readonly value: number;
  constructor(value: number) {
    this.value = value;
  }
}

/** A member of a list or map, as a value. */
export function load(member: unknown): unknown {
  if (typeof member === 'number') return Number.isSafeInteger(member) ? BigInt(member) : member;
  return member instanceof WholeDouble ? member.value : member;
}

/** A value, as a member of a list or map. */
export const store = (value: unknown) => (Number.isSafeInteger(value) ? new WholeDouble(value as number) : value);

const made = new WeakSet<object>();

/** Marks a list or map that an expression made. Only those can hold something other than JSON. */
export function make<T extends List | Fields>(container: T): T {
  made.add(container);
  return container;
}

export function toJson(value: unknown): Json {
  spend(1);
  if (typeof value === 'string') spendOnText(value.length);
  if (typeof value === 'bigint' || value instanceof UnsignedInt) return toSafeNumber(value.valueOf());
  if (typeof value === 'number' && !Number.isFinite(value)) throw fault(`the result, ${value}, is not a number`);
  if (typeof value !== 'object' || value === null) return value as Json;
  if (Array.isArray(value)) return made.has(value) ? value.map(toJson) : value;
  if (isMap(value)) {
    if (!made.has(value)) return value as Json;
    return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, toJson(member)]));
  }
  if (value instanceof WholeDouble) return value.value;
  if (value instanceof Optional) return value.hasValue() ? toJson(value.value()) : null;
  if (value instanceof Version) return value.text;
  if (value instanceof Date) return value.toISOString();
  if (value instanceof Duration) return spellDuration(value.seconds * 1_000_000_000n + BigInt(value.nanos));
  throw fault('the result is not JSON: convert bytes with string() or base64(), and compare a type with ==');
}

function spellDuration(nanos: bigint): string {
  const digits = String(nanos < 0n ? -nanos : nanos).padStart(10, '0');
  return `${nanos < 0n ? '-' : ''}${digits.slice(0, -9)}${`.${digits.slice(-9)}`.replace(/\.?0*$/, '')}s`;
}

function toSafeNumber(value: bigint): number {
  if (Number.isSafeInteger(Number(value))) return Number(value);
  throw fault(`${value} is too large to keep exactly as a number: wrap it in string()`);
}

export const fault = (message: string) => new WritError('expression', message);
