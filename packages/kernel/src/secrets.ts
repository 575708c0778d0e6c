import { WritError } from './error.ts';
import { mapStrings } from './json.ts';

/** Shorter values would match ordinary text by chance, and their references would give them away. */
const SHORTEST = 4;
const SHORTEST_ENCODED = 8;

// A reference is OPEN name|form CLOSE. OPEN in the text itself is written OPEN CLOSE, so data cannot forge one.
const OPEN = '\uE000';
const CLOSE = '\uE001';
const REFERENCE = /\uE000([^\uE001]*)\uE001/g;

/** The spellings in which a secret is recognized. Their names are stored in journals. */
const FORMS: Readonly<Record<string, (value: string) => string>> = {
  text: (value) => value,
  url: (value) => encodeURIComponent(value.toWellFormed()),
  form: (value) => new URLSearchParams({ _: value }).toString().slice(2),
  // Within a whole URL, fewer characters are escaped. The underscores keep the value's ends from being trimmed.
  path: (value) => new URL(`http://h/_${value}_`).href.slice('http://h/_'.length, -1),
  query: (value) => new URL(`http://h/?_${value}_`).href.slice('http://h/?_'.length, -1),
  json: (value) => JSON.stringify(value).slice(1, -1),
  hex: (value) => Buffer.from(value).toString('hex'),
  base64: (value) => Buffer.from(value).toString('base64'),
  ...Object.fromEntries(
    (['base64', 'base64url'] as const).flatMap((encoding) =>
      [0, 1, 2].map((offset) => [`${encoding}+${offset}`, (value: string) => embedded(value, offset, encoding)]),
    ),
  ),
};

/** The characters that a value alone decides when it starts `offset` bytes into a group of three. */
function embedded(value: string, offset: number, encoding: 'base64' | 'base64url'): string {
  const bytes = Buffer.concat([Buffer.alloc(offset), Buffer.from(value)]);
  return bytes.toString(encoding).slice(Math.ceil((offset * 4) / 3), Math.floor((bytes.length * 4) / 3));
}

/** The secrets that one run knows. It turns them into references for storing, and back for use. */
export interface Secrets {
  add(name: string, value: string): void;
  /** Replaces each secret with a reference. */
  seal<T>(value: T): T;
  /** The reverse of `seal`, byte for byte. Throws `secret_missing` for a secret that is no longer known. */
  unseal<T>(value: T): T;
  /** Replaces each secret with `[secret NAME]`, for showing. */
  mask<T>(value: T): T;
  /** How much of a stream's text can be sealed now without splitting a secret whose rest is yet to come. */
  safeLength(text: string): number;
}

export function createSecrets(): Secrets {
  const references = new Map<string, string>();
  const spellings = new Map<string, string>();
  let pattern: RegExp | undefined;

  const longestFirst = () => [...references.keys()].sort((a, b) => b.length - a.length);
  const matcher = () => {
    pattern ??= new RegExp([...longestFirst().map(escapeRegExp), OPEN].join('|'), 'g');
    return pattern;
  };
  const refer = (found: string) => OPEN + (references.get(found) ?? '') + CLOSE;
  const sealText = (text: string) =>
    references.size > 0 || text.includes(OPEN) ? text.replace(matcher(), refer) : text;
  const restore = (reference: string) => {
    const spelling = spellings.get(reference);
    if (spelling !== undefined) return spelling;
    throw new WritError('secret_missing', `the secret ${nameOf(reference)} is needed to go on, and is not set`, {
      hint: 'Make it available as it was when the run started.',
    });
  };

  return {
    add(name, value) {
      for (const [form, spell] of Object.entries(FORMS)) {
        const spelling = spell(value);
        spellings.set(`${name}|${form}`, spelling);
        if (spelling.length < (form === 'text' ? SHORTEST : SHORTEST_ENCODED) || references.has(spelling)) continue;
        references.set(spelling, `${name}|${form}`);
        pattern = undefined;
      }
    },
    seal: (value) => mapStrings(value, sealText),
    unseal: (value) => replaceReferences(value, restore),
    mask: (value) => showSealed(mapStrings(value, sealText)),
    safeLength(text) {
      let safe = text.length;
      for (const spelling of references.keys()) safe = Math.min(safe, partialStart(text, spelling));
      for (const { index, 0: found } of text.matchAll(matcher())) {
        if (index < safe && index + found.length > safe) return index;
      }
      return safe;
    },
  };
}

/** Shows sealed data without knowing its secrets: each reference reads `[secret NAME]`. */
export function showSealed<T>(value: T): T {
  return replaceReferences(value, (reference) => `[secret ${nameOf(reference)}]`);
}

function replaceReferences<T>(value: T, replace: (reference: string) => string): T {
  return mapStrings(value, (text) =>
    text.includes(OPEN) ? text.replace(REFERENCE, (_, reference) => (reference ? replace(reference) : OPEN)) : text,
  );
}

/** Where the text ends in an unfinished `spelling`, or its length if it does not. */
function partialStart(text: string, spelling: string): number {
  const first = spelling.charAt(0);
  let start = text.indexOf(first, Math.max(0, text.length - spelling.length + 1));
  while (start !== -1 && !spelling.startsWith(text.slice(start))) start = text.indexOf(first, start + 1);
  return start === -1 ? text.length : start;
}

const nameOf = (reference: string) => reference.slice(0, reference.lastIndexOf('|'));
const escapeRegExp = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
