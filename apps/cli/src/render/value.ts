import type { Json, JsonObject } from '@writ/sdk';
import { isObject } from '@writ/sdk/internal';
import { count, indent, lines, oneLine, table, truncate, width } from '../terminal/layout.ts';
import { cyan, dim } from '../terminal/style.ts';

/** The fields that say most about an item, in the order in which a table shows them. */
const LEADING = ['number', 'sha', 'full_name', 'name', 'path', 'title', 'subject', 'state', 'status', 'description'];
const WIDEST_CELL = 60;

/** A whole value for a person to read, laid out like YAML. */
export function renderValue(value: Json): string {
  if (typeof value === 'string') return value === '' ? dim('""') : value.replace(/\n$/, '');
  if (value === null) return dim('null');
  if (typeof value !== 'object') return String(value);
  if (Array.isArray(value)) {
    return value.map((item) => dim('- ') + indent(renderValue(item)).slice(2)).join('\n') || dim('[]');
  }
  const field = ([name, each]: [string, Json]) => {
    const text = renderValue(each);
    const below = text.includes('\n') || (typeof each === 'object' && each !== null && Object.keys(each).length > 0);
    return below
      ? `${cyan(name)}:\n${indent(text, typeof each === 'string' ? dim('│ ') : '  ')}`
      : `${cyan(name)}: ${text}`;
  };
  return Object.entries(value).map(field).join('\n') || dim('{}');
}

/** A result for a terminal of this width: a list of records as a table of the fields that fit, anything else whole. */
export function renderResult(value: Json, columns: number): string {
  if (!Array.isArray(value) || !value.every(isObject)) return renderValue(value);
  const all = Object.keys(value[0] ?? {});
  const rank = (name: string) => (LEADING.includes(name) ? LEADING.indexOf(name) : LEADING.length);
  const cell = (item: JsonObject, name: string) => truncate(oneLine(String(item[name] ?? '')), WIDEST_CELL);
  let left = columns;
  const shown = all
    .filter((name) => value.every((item) => typeof (item[name] ?? '') !== 'object'))
    .toSorted((a, b) => rank(a) - rank(b))
    .filter((name) => {
      const size = value.reduce((most: number, item) => Math.max(most, width(cell(item, name))), name.length) + 2;
      if (size > left) return false;
      left -= size;
      return true;
    });
  if (shown.length === 0) return renderValue(value);
  const rows = value.map((item) => shown.map((name) => cell(item, name)));
  const more = shown.length < all.length ? '; a pipe or --json gets every field' : '';
  return lines(
    table(
      rows,
      shown.map((name) => name.toUpperCase()),
    ),
    dim(count(value.length, 'item') + more),
  );
}
