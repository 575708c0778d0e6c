import { WritError } from './error.ts';
import { mapMembers, mapStrings } from './json.ts';
import { createMatcher } from './matcher.ts';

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

/** Where a value that is too common to be masked everywhere is a secret. */
export interface SecretPlace {
  /** The last two keys that lead to it in a map. */
  readonly path?: readonly string[];
  /** What stands directly before it in a text, such as `password: `. */
  readonly leads?: readonly string[];
}

/** The secrets that one run knows. It turns them into references for storing, and back for use. */
export interface Secrets {
  /** With `only`, the value is a secret in that place and nowhere else. */
  add(name: string, value: string, only?: SecretPlace): void;
  /** Replaces each secret with a reference. */
  seal<T>(value: T): T;
  /** The reverse of `seal`, byte for byte. Throws `secret_missing` for a secret that is no longer known. */
  unseal<T>(value: T): T;
  /** Replaces each secret with `[secret NAME]`, for showing. */
  mask<T>(value: T): T;
  /** How much of a stream's text can be sealed now without splitting a secret whose rest is yet to come. */
  safeLength(text: string): number;
  /** Whether no secret is known, so that there is nothing to search for. */
  isEmpty?(): boolean;
}

export function createSecrets(): Secrets {
  const spellings = new Map<string, string>();
  const matcher = createMatcher();
  matcher.add({ text: OPEN, replacement: OPEN + CLOSE });
  /** The references of the values that are secret under one key. */
  const members = new Map<string, { parent: string | undefined; value: string; reference: string }[]>();

  const sealText = (text: string, key = '', parent?: string) => {
    if (spellings.size === 0 && !text.includes(OPEN)) return text;
    const member = members.get(key)?.find((each) => each.parent === parent && each.value === text.trim());
    if (member) return text.replace(member.value, () => member.reference);
    return matcher.replace(text);
  };
  const restore = (reference: string) => {
    const spelling = spellings.get(reference);
    if (spelling !== undefined) return spelling;
    throw new WritError('secret_missing', `the secret ${nameOf(reference)} is needed to go on, and is not set`, {
      hint: 'Make it available as it was when the run started.',
    });
  };

  function addInPlace(name: string, value: string, { path = [], leads = [] }: SecretPlace): void {
    const reference = `${OPEN}${name}|text${CLOSE}`;
    spellings.set(`${name}|text`, value);
    const [key, parent] = path.toReversed();
    if (key) members.set(key, [...(members.get(key) ?? []), { parent, value, reference }]);
    for (const lead of leads)
      matcher.add({ text: lead + value, replacement: lead.replaceAll(OPEN, OPEN + CLOSE) + reference, endsWord: true });
  }

  return {
    add(name, value, only) {
      if (only) return addInPlace(name, value, only);
      for (const [form, spell] of Object.entries(FORMS)) {
        const text = spell(value);
        spellings.set(`${name}|${form}`, text);
        if (text.length >= (form === 'text' ? SHORTEST : SHORTEST_ENCODED))
          matcher.add({ text, replacement: `${OPEN}${name}|${form}${CLOSE}` });
      }
    },
    seal: (value) => mapMembers(value, sealText),
    unseal: (value) => replaceReferences(value, restore),
    mask: (value) => showSealed(mapMembers(value, sealText)),
    safeLength: matcher.safeLength,
    isEmpty: () => spellings.size === 0,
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

const nameOf = (reference: string) => reference.slice(0, reference.lastIndexOf('|'));
