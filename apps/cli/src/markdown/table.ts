import type { Table } from '../render/tables.ts';
import { span } from './text.ts';

/** An address with nothing in it that Markdown could read is left to become a link. */
const PLAIN_ADDRESS = /^https?:\/\/[\w.:/-]+$/;

/** A table splits its rows at each bar before it looks for code spans, so a bar is escaped even in one. */
function cell(text: string): string {
  if (text === '') return '';
  return PLAIN_ADDRESS.test(text) ? `<${text}>` : span(text).replace(/(\\*)\|/g, '$1$1\\|');
}

export function tableInMarkdown({ columns, rows }: Table): string {
  const line = (cells: readonly string[]) => `| ${cells.map(cell).join(' | ')} |`;
  return [line(columns), `|${'---|'.repeat(columns.length)}`, ...rows.map(line)].join('\n');
}
