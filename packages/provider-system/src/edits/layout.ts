/** Text to put in place of the range from `start` up to `end`. */
export type Splice = { readonly start: number; readonly end: number; readonly text: string };

/** Applies splices that do not overlap. Their line breaks become the file's own. */
export function applySplices(source: string, splices: readonly Splice[]): string {
  const lineBreak = lineBreakOf(source);
  let result = '';
  let done = 0;
  for (const { start, end, text } of splices.toSorted((a, b) => a.start - b.start)) {
    result += source.slice(done, start) + text.replace(/\r?\n/g, lineBreak);
    done = end;
  }
  return result + source.slice(done);
}

export const insertion = (at: number, text: string): Splice => ({ start: at, end: at, text });

export const lineBreakOf = (source: string) => /\r?\n/.exec(source)?.[0] ?? '\n';

export const lineStart = (source: string, at: number) => (at === 0 ? 0 : source.lastIndexOf('\n', at - 1) + 1);

/** Where the line's break begins. */
export function lineEnd(source: string, at: number): number {
  const end = source.indexOf('\n', at);
  if (end === -1) return source.length;
  return source[end - 1] === '\r' ? end - 1 : end;
}

export const lineNumber = (source: string, at: number) => source.slice(0, at).split('\n').length;

export const indentAt = (source: string, at: number) =>
  /^[ \t]*/.exec(source.slice(lineStart(source, at), at))?.[0] ?? '';

/** Indents every line but the first, and no empty one. */
export const hang = (text: string, indent: string) => text.replace(/\n(?=[^\n])/g, `\n${indent}`);
