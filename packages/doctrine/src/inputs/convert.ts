import { didYouMean, isObject, type Json, quoteValue, WritError } from '@writ/kernel';
import { compilePattern } from '../expression/pattern.ts';
import { shorten } from '../wording.ts';
import type { Input } from './model.ts';
import { splitList } from './split-list.ts';

/** A value as its input's type, checked against `enum` and `pattern`. Throws `invalid`, calling the value `label`. */
export function convertInput(input: Input, given: Json, label: string): Json {
  if (given === null && input.default === null) return null;
  const { wanted, convert } = TYPES[input.type];
  const value = convert(given);
  if (value === undefined) throw new WritError('invalid', `${label} must be ${wanted}, not ${quoteValue(given)}`);
  for (const item of Array.isArray(value) ? value : [value]) {
    const options = input.enum?.map(asText);
    if (options && !options.includes(asText(item))) {
      const hint = didYouMean(shorten(asText(item)), options);
      const message = `${label} must be one of ${options.join(', ')}, not ${quoteValue(item)}`;
      throw new WritError('invalid', message, hint ? { hint } : {});
    }
    if (input.pattern !== undefined && !compilePattern(input.pattern)(asText(item))) {
      throw new WritError('invalid', `${label} must match ${input.pattern}, and ${quoteValue(item)} does not`, {
        ...(input.description && { hint: `It is described as: ${input.description}` }),
      });
    }
  }
  return value;
}

const asText = (value: Json) => (typeof value === 'string' ? value : JSON.stringify(value));

const TYPES: Readonly<Record<Input['type'], { wanted: string; convert(value: Json): Json | undefined }>> = {
  string: { wanted: 'text', convert: (value) => (typeof value === 'object' ? undefined : String(value)) },
  integer: {
    wanted: 'a whole number of at most 15 digits',
    convert: (value) => toNumber(value, /^[-+]?\d+(?:\.0+)?$/, Number.isSafeInteger),
  },
  number: {
    wanted: 'a number',
    convert: (value) => toNumber(value, /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i, Number.isFinite),
  },
  boolean: { wanted: 'true or false', convert: (value) => BOOLEANS.get(asText(value).trim().toLowerCase()) },
  list: {
    wanted: 'a list, as JSON or separated by commas',
    convert(value) {
      if (typeof value === 'string' && !/^\s*[[{]/.test(value)) return splitList(value);
      const list = fromJson(value);
      return Array.isArray(list) ? list : undefined;
    },
  },
  object: {
    wanted: 'a JSON object',
    convert(value) {
      const object = fromJson(value);
      return isObject(object) ? object : undefined;
    },
  },
};

const BOOLEANS = new Map(Object.entries({ true: true, false: false, yes: true, no: false }));

function toNumber(value: Json, form: RegExp, fits: (number: number) => boolean): number | undefined {
  const number = typeof value === 'string' && form.test(value.trim()) ? Number(value) : value;
  return typeof number === 'number' && fits(number) ? number : undefined;
}

/** A whole number too long to hold exactly stays text, as it does in a file. */
function fromJson(value: Json): unknown {
  if (typeof value !== 'string') return value;
  const keepDigits = (_key: string, member: unknown, context?: { source?: string }) =>
    typeof member === 'number' && !Number.isSafeInteger(member) && /^-?\d+$/.test(context?.source ?? '')
      ? context?.source
      : member;
  try {
    return JSON.parse(value, keepDigits);
  } catch {
    return undefined;
  }
}
