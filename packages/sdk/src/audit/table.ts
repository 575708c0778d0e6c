/** A table for a spreadsheet, in which every cell stays text. Only for Writ's own command. */
export async function csvOf(columns: readonly string[], rows: readonly (readonly string[])[]): Promise<string> {
  return (await import('./csv.ts')).writeCsv([columns, ...rows]);
}
