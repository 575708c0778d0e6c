import { type Json, WritError } from '@writ/kernel';
import { literalOf, type Text, template, toExpression, toTemplate } from './text.ts';

/** `k=v`, or `k:=v` with JSON. */
export interface Pair {
  readonly name: string;
  readonly value: Text;
  readonly isJson: boolean;
}

/** What `k=v` turns into a JSON value. It is both a JavaScript and an RE2 pattern. */
const SCALAR = '^(true|false|-?(0|[1-9][0-9]*)([.][0-9]+)?)$';

export const isScalar = (text: string): boolean => new RegExp(SCALAR).test(text);

export function readPairs(words: readonly Text[]): Pair[] {
  const pairs = new Map<string, Pair>();
  for (const word of words) {
    const [, name, colon, first] = PAIR.exec(typeof word[0] === 'string' ? word[0] : '') ?? [];
    if (name === undefined) throw cannot(`expected name=value with the name written out, not "${toTemplate(word)}"`);
    if (pairs.has(name)) throw cannot(`"${name}" is given twice`);
    pairs.set(name, { name, isJson: colon === ':', value: [...(first ? [first] : []), ...word.slice(1)] });
  }
  return [...pairs.values()];
}

export const isPair = ([first]: Text): boolean => typeof first === 'string' && PAIR.test(first);

/** For a query, and for parameters that Writ converts by their declared type. */
export function asText(pairs: readonly Pair[]): Record<string, Json> {
  return Object.fromEntries(pairs.map(({ name, value, isJson }) => [name, isJson ? json(value) : toTemplate(value)]));
}

/** For a body and for variables, where the spelling of a value decides its type. */
export function asValues(pairs: readonly Pair[]): Record<string, Json> {
  return Object.fromEntries(pairs.map(({ name, value, isJson }) => [name, isJson ? json(value) : guessed(value)]));
}

/** `--name value` and `--name=value`, with every value of each name. */
export function readFlags(words: readonly Text[]): Map<string, Text[]> {
  const flags = new Map<string, Text[]>();
  const rest = [...words];
  for (let word = rest.shift(); word; word = rest.shift()) {
    const [, name, inline] = /^--([\w-]+)(?:=(.*))?$/s.exec(typeof word[0] === 'string' ? word[0] : '') ?? [];
    if (name === undefined || (inline === undefined && word.length > 1)) {
      throw cannot(`expected a flag, not "${toTemplate(word)}"`);
    }
    const value = inline === undefined ? rest.shift() : [...(inline ? [inline] : []), ...word.slice(1)];
    if (!value) throw cannot(`--${name} needs a value`);
    flags.set(name, [...(flags.get(name) ?? []), value]);
  }
  return flags;
}

export const cannot = (message: string, hint?: string) => new WritError('invalid', message, { hint });

const PAIR = /^([^=:]+)(:?)=(.*)$/s;

function guessed(value: Text): Json {
  const literal = literalOf(value);
  if (literal !== undefined) return isScalar(literal) ? json(value) : toTemplate(value);
  const isAlwaysText = value.some((piece) => typeof piece === 'string' && /[^-.\dtruefals]/.test(piece));
  if (isAlwaysText) return toTemplate(value);
  const text = toExpression(value);
  return template(`${value.length > 1 ? `(${text})` : text}.matches('${SCALAR}') ? fromJson(${text}) : ${text}`);
}

/** A private-use character, which stands in for a splice while the JSON or the URL around it is parsed. */
const MARK = '\uE000';

/** The text with a stand-in for each splice, or undefined if it holds such a character itself. */
export function mark(value: Text): string | undefined {
  if (value.some((piece) => typeof piece === 'string' && /\uE000|\\uE000/i.test(piece))) return undefined;
  return value.map((piece, index) => (typeof piece === 'string' ? piece : `${MARK}${index}${MARK}`)).join('');
}

/** A part of what `mark` gave for `value`, with its splices back. */
export const unmark = (text: string, value: Text): Text =>
  text.split(MARK).flatMap((part, index) => (index % 2 === 0 ? part || [] : (value[Number(part)] ?? [])));

/** A splice inside a JSON string stays inside that string, whatever quotes its value holds. */
export function json(value: Text): Json {
  const marked = mark(value);
  const asWritten = template(`fromJson(${toExpression(value)})`);
  if (marked === undefined) return asWritten;
  try {
    return JSON.parse(marked, (key, member) => {
      if (key.includes(MARK)) throw new SyntaxError('a key is spliced');
      if (typeof member === 'number' && Math.abs(member) > Number.MAX_SAFE_INTEGER) {
        throw cannot(`a number in ${toTemplate(value)} is too large to send exactly`);
      }
      return typeof member === 'string' ? toTemplate(unmark(member, value)) : member;
    });
  } catch (error) {
    if (error instanceof WritError) throw error;
    if (literalOf(value) === undefined) return asWritten;
    throw cannot(`${toTemplate(value)} is not JSON`);
  }
}
