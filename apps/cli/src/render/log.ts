const { stripVTControlCharacters } = process.getBuiltinModule('node:util');

/** What a program printed, as a terminal would have left it: no colours, and only the last state of a redrawn line. */
export function logLines(text: string): string[] {
  const lines = stripVTControlCharacters(text).replace(/\n$/, '').split('\n');
  return lines.map((line) => line.split('\r').findLast(Boolean) ?? '');
}
