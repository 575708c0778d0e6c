/** A table whose rows are made when they are first read. A command uses one or two, and making all would slow its start. */
export function madeOnFirstUse<Rows extends object>(makers: { [Name in keyof Rows]: () => Rows[Name] }): Rows {
  const table = {} as Rows;
  for (const name of Object.keys(makers) as (keyof Rows)[]) {
    let row: Rows[keyof Rows] | undefined;
    Object.defineProperty(table, name, { enumerable: true, get: () => (row ??= makers[name]()) });
  }
  return table;
}
