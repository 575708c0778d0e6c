import { concat, fill, unknown, type Word } from '../word.ts';

/** Private-use characters, which the parser takes for letters. */
const PLAIN = '\uE000';
const ANY = '\uE001';

/** A script that is only partly known, as text that can be parsed. */
export function withGaps(script: Word): string {
  return fill(script, ({ plain }) => (plain ? PLAIN : ANY));
}

/** Literal text from such a script. */
export function fromGaps(text: string): Word {
  if (!text.includes(PLAIN) && !text.includes(ANY)) return text;
  const gap = (mark: string) => unknown('…', { plain: mark === PLAIN, splits: mark === ANY });
  return concat(text.split(/([\uE000\uE001])/).map((part, at) => (at % 2 ? gap(part) : part)));
}
