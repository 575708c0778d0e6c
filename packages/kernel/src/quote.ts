import type { Json } from './json.ts';

const MOST_QUOTED = 200;

/** A value for a message: whole, or else its size. A cut could leave part of a secret, which masking would not know. */
export function quoteValue(value: Json): string {
  const text = JSON.stringify(value);
  if (text.length <= MOST_QUOTED || value === null) return text;
  if (typeof value === 'string') return `a text of ${value.length} characters`;
  return `a ${Array.isArray(value) ? 'list' : 'map'} of ${text.length} characters`;
}

/** One word of a command that a message suggests. */
export function shellWord(word: string): string {
  return /^[\w./:@=+-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}
