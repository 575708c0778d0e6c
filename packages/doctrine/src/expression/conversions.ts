import { isUtf8 } from 'node:buffer';
import { Duration, UnsignedInt } from '@marcbachmann/cel-js/evaluator';
import { fault, toJson, Version } from './values.ts';

/** The conversions of core CEL that cel-js lacks or gets wrong. Undefined for any other. */
export function convert(name: string, value: unknown): unknown {
  if (value instanceof Version && name === 'string') return value.text;
  if (value instanceof Date) {
    if (name === 'string') return value.toISOString().replace(/\.?0*Z$/, 'Z');
    if (name === 'int') return BigInt(Math.floor(value.getTime() / 1000));
    if (name === 'timestamp') return value;
  }
  if (value instanceof Duration) {
    if (name === 'string') return toJson(value);
    if (name === 'duration') return value;
  }
  if (name === 'int' && value instanceof UnsignedInt) {
    if (value.value >= 2n ** 63n) throw fault(`${value.value} is too large for an integer`);
    return value.value;
  }
  if (name === 'string' && value instanceof Uint8Array && !isUtf8(value)) throw fault('the bytes are not UTF-8 text');
  if (typeof value !== 'string') return undefined;
  // cel-js takes empty text, such as the output of a program that printed nothing, for 0.
  if ((name === 'int' || name === 'uint') && !/^[-+]?\d+$/.test(value)) {
    const advice = /^[-+]?\d+$/.test(value.trim()) ? ': trim() it first' : '';
    throw fault(`the text given to ${name}() is ${value ? 'not a whole number' : 'empty'}${advice}`);
  }
  return undefined;
}

/** As `string()` spells it. Lists, maps and null are JSON. */
export function toText(value: unknown): string {
  const plain = typeof value === 'bigint' ? String(value) : (convert('string', value) ?? toJson(value));
  return typeof plain === 'string' ? plain : JSON.stringify(plain);
}
