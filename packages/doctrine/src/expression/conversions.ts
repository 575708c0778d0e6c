import { Duration } from '@marcbachmann/cel-js/evaluator';
import { fault, toJson } from './values.ts';

/** The conversions of core CEL that cel-js lacks or gets wrong. Undefined for any other. */
export function convert(name: string, value: unknown): unknown {
  if (name === 'string' && (value instanceof Date || value instanceof Duration)) return toJson(value);
  if (name === 'int' && value instanceof Date) return BigInt(Math.floor(value.getTime() / 1000));
  if (typeof value !== 'string') return undefined;
  // cel-js takes empty text, such as the output of a program that printed nothing, for 0.
  if ((name === 'int' || name === 'uint') && !/^[-+]?\d+$/.test(value)) {
    const advice = /^[-+]?\d+$/.test(value.trim()) ? ': trim() it first' : '';
    throw fault(`the text given to ${name}() is ${value ? 'not a whole number' : 'empty'}${advice}`);
  }
  return undefined;
}
