/** A word for each name in the text. */
export function names(text: string): string[] {
  return text.match(/\S+/g) ?? [];
}

/** A table with the same row for each of several names. */
export function rows<Row>(text: string, row: Row): Record<string, Row> {
  return Object.fromEntries(names(text).map((name) => [name, row]));
}

/** A table's own row, so that a program called `constructor` has none. */
export function rowOf<Row>(table: Readonly<Record<string, Row>>, name: string): Row | undefined {
  return Object.hasOwn(table, name) ? table[name] : undefined;
}
