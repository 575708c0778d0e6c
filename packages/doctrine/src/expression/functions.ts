import type { Optional } from '@marcbachmann/cel-js';
import { canonicalJson, isCut, type Json, quoteValue, sha256, WritError } from '@writ/kernel';
import { order } from './compare.ts';
import { spend, spendOnText } from './cost.ts';
import { format } from './format.ts';
import loadLibraries from './load-libraries.cjs';
import { compilePattern } from './pattern.ts';
import { describe, type Fields, fault, type Kind, type List, load, make, toJson } from './values.ts';
import { bump, conventional, semver } from './versions.ts';

/** A function that Writ adds to CEL or replaces in it. `f(a, b)` and `a.f(b)` are the same call. */
export interface Overload {
  readonly takes: readonly Kind[];
  /** How many of the last parameters may be left out. */
  readonly optional?: number;
  readonly gives: Kind;
  readonly call: (...operands: never[]) => unknown;
}

const TABLE: Readonly<Record<string, readonly Overload[]>> = {
  size: [
    { takes: ['list'], gives: 'int', call: (list: List) => BigInt(list.length) },
    { takes: ['map'], gives: 'int', call: (map: Fields) => BigInt(counted(Object.keys(map)).length) },
  ],
  fromJson: [{ takes: ['string'], gives: 'dyn', call: fromJson }],
  fromYaml: [{ takes: ['string'], gives: 'dyn', call: fromYaml }],
  sha256: [{ takes: ['string'], gives: 'string', call: digestOf }],
  format: [{ takes: ['string', 'list'], gives: 'string', call: format }],
  semver: [{ takes: ['dyn'], gives: 'dyn', call: semver }],
  bump: [{ takes: ['dyn', 'string'], gives: 'dyn', call: bump }],
  conventional: [{ takes: ['string'], gives: 'map', call: conventional }],
  toJson: [{ takes: ['dyn'], gives: 'string', call: (value: unknown) => paidFor(JSON.stringify(toJson(value))) }],
  lines: [{ takes: ['string'], gives: 'list', call: lines }],
  split: [{ takes: ['string', 'string', 'int'], optional: 1, gives: 'list', call: split }],
  join: [{ takes: ['list', 'string'], optional: 1, gives: 'string', call: join }],
  replace: [{ takes: ['string', 'string', 'string', 'int'], optional: 1, gives: 'string', call: replace }],
  matches: [{ takes: ['string', 'string'], gives: 'bool', call: matches }],
  trim: [{ takes: ['string'], gives: 'string', call: (text: string) => text.trim() }],
  lowerAscii: [
    { takes: ['string'], gives: 'string', call: (text: string) => text.replace(/[A-Z]+/g, (run) => run.toLowerCase()) },
  ],
  upperAscii: [
    { takes: ['string'], gives: 'string', call: (text: string) => text.replace(/[a-z]+/g, (run) => run.toUpperCase()) },
  ],
  substring: [{ takes: ['string', 'int', 'int'], optional: 1, gives: 'string', call: substring }],
  indexOf: [{ takes: ['string', 'string', 'int'], optional: 1, gives: 'int', call: searching('indexOf') }],
  lastIndexOf: [{ takes: ['string', 'string', 'int'], optional: 1, gives: 'int', call: searching('lastIndexOf') }],
  slice: [{ takes: ['list', 'int', 'int'], optional: 1, gives: 'list', call: slice }],
  sort: [
    { takes: ['list'], gives: 'list', call: (list: List) => make(list.toSorted((a, b) => order(load(a), load(b)))) },
  ],
  flatten: [{ takes: ['list'], gives: 'list', call: flatten }],
  distinct: [{ takes: ['list'], gives: 'list', call: distinct }],
  hasValue: [{ takes: ['optional'], gives: 'bool', call: (maybe: Optional) => maybe.hasValue() }],
  value: [{ takes: ['optional'], gives: 'dyn', call: unwrap }],
};

export const FUNCTIONS: ReadonlyMap<string, readonly Overload[]> = new Map(Object.entries(TABLE));

/** The overload for operands of these kinds. With `unknown`, a `dyn` operand fits any parameter. */
export function findOverload(name: string, kinds: readonly Kind[], unknown = false): Overload | undefined {
  return FUNCTIONS.get(name)?.find(
    ({ takes, optional = 0 }) =>
      kinds.length <= takes.length &&
      kinds.length >= takes.length - optional &&
      kinds.every((kind, at) => takes[at] === kind || takes[at] === 'dyn' || (unknown && kind === 'dyn')),
  );
}

function counted<T extends List>(list: T): T {
  spend(list.length);
  return list;
}

function paidFor(text: string): string {
  spendOnText(text.length);
  return text;
}

function whole(text: string): string {
  if (isCut(text)) throw fault('the text was cut at a size limit, so it cannot be parsed');
  return text;
}

function fromJson(text: string): unknown {
  try {
    return load(JSON.parse(whole(text).replace(/^\uFEFF/, '')));
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    // The parser quotes a piece of the text, and masking would not know a piece of a secret.
    throw fault(`${quoteValue(text)} is not JSON (${error.message.replace(/, (\.{3})?".*/s, '')})`);
  }
}

function digestOf(text: string): string {
  spendOnText(text.length);
  return sha256(text);
}

function fromYaml(text: string): unknown {
  spend(text.length);
  // The parser's check for repeated keys takes quadratic time. As in JSON, the last one counts.
  const document = loadLibraries().parseDocument(whole(text), {
    merge: true,
    uniqueKeys: false,
    resolveKnownTags: false,
    logLevel: 'error',
  });
  const [error] = document.errors;
  if (error?.code === 'MULTIPLE_DOCS') throw fault('the text holds several YAML documents, and fromYaml reads one');
  // The parser's words quote a piece of the text, and masking would not know a piece of a secret.
  if (error) throw fault(`the text is not YAML at line ${error.linePos?.[0].line} (${error.code})`);
  try {
    return load(JSON.parse(paidFor(JSON.stringify(document.toJS()))));
  } catch (cause) {
    if (cause instanceof WritError) throw cause;
    throw fault('the YAML has an alias with no anchor, one that holds itself, or too many');
  }
}

function lines(text: string): List {
  const all = whole(text).split(/\r?\n/);
  if (all.at(-1) === '') all.pop();
  return counted(all);
}

function split(text: string, separator: string, most = -1n): List {
  if (separator === '') spend(text.length);
  const parts = counted(separator === '' ? [...whole(text)] : whole(text).split(separator));
  if (most < 0n || parts.length <= most) return parts;
  const kept = Number(most) - 1;
  return most === 0n ? [] : [...parts.slice(0, kept), parts.slice(kept).join(separator)];
}

function join(list: List, separator = ''): string {
  const texts = list.map((member) => {
    const item = toJson(member);
    if (typeof item === 'object') throw fault(`cannot join a list that holds ${describe(item)}`);
    return String(item);
  });
  spendOnText(separator.length * texts.length);
  return texts.join(separator);
}

function replace(text: string, old: string, replacement: string, most = -1n): string {
  let left = most < 0n ? Number.POSITIVE_INFINITY : Number(most);
  // Empty text is found between whole characters, never within one.
  return text.replaceAll(old || /(?:)/gu, () => {
    spend(1);
    return left-- > 0 ? paidFor(replacement) : old;
  });
}

function matches(text: string, pattern: string): boolean {
  spend(text.length / 4);
  return compilePattern(pattern)(text);
}

/** Counts whole characters, as `size` does. An end past the last one is the end. */
function substring(text: string, start: bigint, end?: bigint): string {
  const bounds = range(start, end);
  return /[\uD800-\uDFFF]/.test(text)
    ? counted([...text])
        .slice(...bounds)
        .join('')
    : text.slice(...bounds);
}

/** Counts whole characters, so that what it finds can be given to `substring`. */
function searching(method: 'indexOf' | 'lastIndexOf') {
  return (text: string, part: string, from?: bigint): bigint => {
    if (from !== undefined) range(from);
    const at = text[method](part, from === undefined ? undefined : substring(text, 0n, from).length);
    return BigInt(at < 0 ? at : at - counted(text.slice(0, at).match(/[\u{10000}-\u{10FFFF}]/gu) ?? []).length);
  };
}

function slice(list: List, start: bigint, end?: bigint): List {
  return make(counted(list.slice(...range(start, end))));
}

function range(start: bigint, end?: bigint): [number, number | undefined] {
  if (start < 0n) throw fault(`the start, ${start}, is below 0`);
  if (end !== undefined && end < start) throw fault(`the end, ${end}, comes before the start, ${start}`);
  return [Number(start), end === undefined ? undefined : Number(end)];
}

function flatten(list: List): List {
  for (const item of list) spend(Array.isArray(item) ? item.length + 1 : 1);
  return make(list.flat());
}

function distinct(list: List): List {
  const seen = new Set<string>();
  const isNew = (item: Json) => seen.size < seen.add(paidFor(canonicalJson(item))).size;
  return make(list.filter((item) => isNew(toJson(item))));
}

function unwrap(maybe: Optional): unknown {
  if (!maybe.hasValue()) throw fault('the optional value is empty');
  return maybe.value();
}
