import type { Json, JsonObject } from '@writ/sdk';
import { count, lines, oneLine, table } from '../terminal/layout.ts';
import { dim } from '../terminal/style.ts';

export interface Table {
  readonly columns: readonly string[];
  readonly rows: readonly (readonly string[])[];
}

const isRecord = (value: Json | undefined): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** A run's outputs as a table, if its only output is a list of flat records. */
export function tableOf(outputs: Json): Table | undefined {
  const [list, ...others] = isRecord(outputs) ? Object.values(outputs) : [];
  if (others.length > 0 || !Array.isArray(list) || list.length === 0 || !list.every(isRecord)) return undefined;
  if (list.some((row) => Object.values(row).some((cell) => cell !== null && typeof cell === 'object')))
    return undefined;
  const columns = [...new Set(list.flatMap(Object.keys))];
  return { columns, rows: list.map((row) => columns.map((name) => String(row[name] ?? ''))) };
}

/** For a terminal, without its empty columns. Below it, how many rows are in each `state`. */
export function renderTable({ columns, rows }: Table): string {
  const heading = columns.map((name, at) => (rows.some((row) => row[at]) ? name.toUpperCase() : ''));
  const states = Map.groupBy(rows, (row) => row[columns.indexOf('state')]);
  const tally = [...states].flatMap(([state, each]) => (state ? count(each.length, state, state) : []));
  return lines(
    table(
      rows.map((row) => row.map(oneLine)),
      heading,
    ),
    tally.length > 0 && dim(tally.join(', ')),
  );
}
