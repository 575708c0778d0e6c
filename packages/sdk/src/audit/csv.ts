import type { AuditEntry } from '@writ/runtime';
import { stringify } from 'csv-stringify/sync';

const COLUMNS: readonly (keyof AuditEntry)[] = [
  ...(['at', 'action', 'resources', 'effect', 'decision', 'outcome', 'reported'] as const),
  ...(['by', 'actor', 'agent', 'approvedBy', 'signedOffBy', 'rejectedBy', 'overriddenBy', 'reason'] as const),
  ...(['source', 'run', 'capability', 'step', 'operation', 'project', 'commit'] as const),
];

export function toCsv(entries: readonly AuditEntry[], { header }: { readonly header: boolean }): string {
  const rows = entries.map((entry) => COLUMNS.map((column) => [entry[column] ?? []].flat().join(', ')));
  return writeCsv(header ? [COLUMNS, ...rows] : rows);
}

/** A cell that a spreadsheet would take for a formula gets a `'` before it. */
export function writeCsv(rows: readonly (readonly string[])[]): string {
  // Where a spreadsheet splits at semicolons or tabs, or trims a cell, a formula could also begin further in.
  const inert = rows.map((row) => row.map((cell) => cell.replace(/(^ +|[;\t\r\n] *)(?=[=+@-])/g, "$&'")));
  return stringify(inert, { escape_formulas: true });
}
