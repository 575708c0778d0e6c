import loadStringWidth from './load-string-width.cjs';
import { bold, dim, printable, splitAtMarks } from './style.ts';

/** What is left out of a layout, so that a part can be written as `condition && text`. */
export type Part = string | false | null | undefined;

export const lines = (...parts: Part[]): string => parts.filter(Boolean).join('\n');
export const paragraphs = (...parts: Part[]): string => parts.filter(Boolean).join('\n\n');

/** A heading over its text, or nothing if there is no text. */
export const section = (heading: string, text: Part): string => (text ? `${bold(heading)}\n${indent(text)}` : '');

/** Small facts that follow the main text of a line. */
export const aside = (...parts: Part[]): string => dim(parts.filter(Boolean).join(' · '));

export const count = (n: number, noun: string, plural = `${noun}s`): string =>
  `${String(n).replace(/\B(?=(\d{3})+$)/g, ',')} ${n === 1 ? noun : plural}`;

export function indent(text: string, prefix = '  '): string {
  return text && prefix + text.replaceAll('\n', `\n${prefix}`);
}

export function oneLine(text: string): string {
  return text.trim().split(/\s+/).join(' ');
}

/** Aligned columns. A cell keeps to one line, and a column with nothing in it is left out. */
export function table(rows: readonly (readonly Part[])[], heading?: readonly string[]): string {
  const cells = [...(heading ? [heading.map(dim)] : []), ...rows].map((row) =>
    row.map((cell) => (cell || '').replace(/[\t\n]/g, ' ')),
  );
  const widths: number[] = [];
  for (const row of cells) {
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, width(cell));
  }
  const padded = (cell: string, size = 0) => (size ? cell + ' '.repeat(size - width(cell) + 2) : '');
  return cells.map((row) => row.reduce((line, cell, at) => line + padded(cell, widths[at]), '').trimEnd()).join('\n');
}

/** The columns that one line takes on a terminal. */
export function width(text: string): number {
  return columnsOf(printable(text, false));
}

/** Cuts one line to a width, keeping its styles. */
export function truncate(text: string, columns: number): string {
  if (width(text) <= columns) return text;
  let left = columns - 1;
  const cut = (piece: string) => {
    let kept = '';
    for (const character of left < 0 ? [] : charactersOf(piece)) {
      left -= columnsOf(character);
      if (left < 0) return `${kept}…`;
      kept += character;
    }
    return kept;
  };
  return splitAtMarks(text)
    .map((piece, index) => (index % 2 ? piece : cut(piece)))
    .join('');
}

/** ASCII and Writ's own signs take a column each, which spares most commands the time to load Unicode's tables. */
const NARROW = /^[ -~·…✓✗→]*$/;

const columnsOf = (text: string): number => (NARROW.test(text) ? text.length : loadStringWidth()(text));

function* charactersOf(text: string): Iterable<string> {
  if (NARROW.test(text)) yield* text;
  else for (const { segment } of new Intl.Segmenter().segment(text)) yield segment;
}
