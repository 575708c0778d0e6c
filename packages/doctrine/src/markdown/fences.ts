import type { Span } from '../source/source.ts';

/** A fenced code block. Its own span includes the fences. */
export interface Fence extends Span {
  /** The first word after the opening fence, in lower case. */
  readonly language: string;
  readonly content: Span;
  readonly closed: boolean;
}

const FENCE = /^(`{3,}(?=[^`]*$)|~{3,})(.*)$/;
const LIST_MARKERS = /(?:[-+*]|\d{1,9}[.)]) {1,4}/gy;
/** Keeps the work for each line small, however deeply a file nests its lists. */
const DEEPEST_LIST = 32;
const NOT_A_PARAGRAPH = /^(?:$|>|#{1,6}(?: |$))/;
/** A line that is indented this far within its list item is text, whatever it holds. */
const CODE_INDENT = 4;

/**
 * The fenced blocks of a Markdown text, by CommonMark's rules: not those inside another block, a quote or an HTML
 * comment. A whole Markdown parser would take longer to load than a capability takes to check.
 */
export function findFences(text: string): Fence[] {
  const fences: Fence[] = [];
  /** The column at which the content of each open list item starts. */
  const items: number[] = [];
  let open: { start: number; from: number; marker: string; language: string } | undefined;
  let within: 'comment' | 'paragraph' | undefined;
  let next = 0;
  const close = (to: number, end: number, closed: boolean) => {
    if (open)
      fences.push({ start: open.start, end, language: open.language, content: { start: open.from, end: to }, closed });
    open = undefined;
  };

  for (const line of text.split('\n')) {
    const start = next;
    next = Math.min(text.length, start + line.length + 1);
    const { column, written } = splitIndent(line);
    const depth = written === '' ? items.length : items.findLastIndex((item) => item <= column) + 1;
    const isText = column - (items[depth - 1] ?? 0) >= CODE_INDENT;
    if (depth < items.length) {
      close(start, start, false);
      if (within === 'comment') within = undefined;
    }

    if (open) {
      const [, marker = '', info = ''] = FENCE.exec(written) ?? [];
      if (!isText && marker.startsWith(open.marker) && info.trim() === '') close(start, next, true);
      continue;
    }
    if (within === 'comment') {
      if (line.includes('-->')) within = undefined;
      continue;
    }

    const markers = isText ? [] : (written.match(LIST_MARKERS) ?? []);
    const rest = written.slice(markers.join('').length);
    const [, marker, info = ''] = (!isText && FENCE.exec(rest)) || [];
    const isComment = !isText && rest.startsWith('<!--');
    const isProse = !marker && !isComment && !NOT_A_PARAGRAPH.test(rest);
    // A paragraph goes on in its list item however its next line is indented.
    if (within === 'paragraph' && markers.length === 0 && rest !== '' && (isProse || isText)) continue;
    items.length = depth;
    for (const { length } of markers.slice(0, DEEPEST_LIST - depth))
      items.push(Math.max(column, items.at(-1) ?? 0) + length);
    if (marker) open = { start, from: next, marker, language: info.trim().split(/\s/, 1).join().toLowerCase() };
    if (isComment) within = line.includes('-->') ? undefined : 'comment';
    else within = isProse && !isText ? 'paragraph' : undefined;
  }
  close(text.length, text.length, false);
  return fences;
}

function splitIndent(line: string): { column: number; written: string } {
  const written = line.replace(/^[ \t]+/, '');
  let column = 0;
  for (const space of line.slice(0, line.length - written.length)) column += space === '\t' ? 4 - (column % 4) : 1;
  return { column, written };
}
