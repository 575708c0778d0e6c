import type { Json } from '@writ/sdk';
import { csvOf } from '@writ/sdk/internal';
import { tableInMarkdown } from '../markdown/table.ts';
import { tableOf } from '../render/tables.ts';

export type TableFormat = 'markdown' | 'csv';

export const NO_TABLE = 'has no table: that takes a single output, which is a list of records';

/** Undefined if the outputs are no table. */
export async function formatTable(outputs: Json, format: TableFormat): Promise<string | undefined> {
  const table = tableOf(outputs);
  if (!table) return undefined;
  return format === 'csv' ? csvOf(table.columns, table.rows) : `${tableInMarkdown(table)}\n`;
}
