import type { Span } from '../source/source.ts';

/** A fenced code block. Its own span includes the fences. */
export interface Fence extends Span {
  /** The first word after the opening fence, in lower case. */
  readonly language: string;
  readonly content: Span;
  readonly closed: boolean;
}

const FENCE = /^([ \t]*)(`{3,}|~{3,})(.*)$/;
const LIST_MARKER = /^ *(?:[-+*]|\d{1,9}[.)]) {1,4}/;

/** The fenced blocks of a Markdown text, by CommonMark's rules: not those inside another block or an HTML comment. */
export function findFences(text: string): Fence[] {
  const fences: Fence[] = [];
  let open: { start: number; from: number; marker: string; language: string } | undefined;
  let inComment = false;
  let listIndent = 0;
  let next = 0;
  const close = (to: number, end: number, closed: boolean) => {
    if (open)
      fences.push({ start: open.start, end, language: open.language, content: { start: open.from, end: to }, closed });
    open = undefined;
  };
  for (const line of text.split('\n')) {
    const start = next;
    next = Math.min(text.length, start + line.length + 1);
    const [, indent = '', marker = '', info = ''] = FENCE.exec(line) ?? [];
    const isFence = marker !== '' && indent.replaceAll('\t', '    ').length < listIndent + 4;
    if (open) {
      if (isFence && marker.startsWith(open.marker) && info.trim() === '') close(start, next, true);
    } else if (inComment || /^ {0,3}<!--/.test(line)) {
      inComment = !line.includes('-->');
    } else if (isFence && !(marker.startsWith('`') && info.includes('`'))) {
      open = { start, from: next, marker, language: info.trim().split(/\s/, 1).join().toLowerCase() };
    } else {
      listIndent = LIST_MARKER.exec(line)?.[0].length ?? (/^\S/.test(line) ? 0 : listIndent);
    }
  }
  close(text.length, text.length, false);
  return fences;
}
