import type { Edited } from './batch.ts';
import { lineBreakOf } from './layout.ts';

/** Replaces literal text. In a file with CRLF line ends, a line break in either text stands for one of those. */
export function replaceInText({ from, to }: { from: string; to: string }, source: string): Edited {
  const localize = (text: string) => (lineBreakOf(source) === '\n' ? text : text.replace(/\r?\n/g, '\r\n'));
  const parts = source.split(localize(from));
  return { text: parts.join(localize(to)), matches: parts.length - 1 };
}
