/** The items of a list that is written with commas. A comma between braces, as in `*.{ts,js}`, is part of its item. */
export function splitList(text: string): string[] {
  const items: string[] = [];
  let depth = 0;
  let start = 0;
  const lastClose = text.lastIndexOf('}');
  for (const { 0: mark, index } of `${text},`.matchAll(/[,{}]/g)) {
    if (mark !== ',') depth = Math.max(0, depth + (mark === '{' ? 1 : -1));
    else if (depth === 0 || index > lastClose) {
      items.push(text.slice(start, index).trim());
      start = index + 1;
    }
  }
  return items.filter(Boolean);
}
