/** The known word that `word` is most likely a slip for, if any is within a few edits. */
export function nearest(word: string, known: Iterable<string>, mostEdits = 3): string | undefined {
  const wanted = word.toLowerCase();
  let best: string | undefined;
  let limit = Math.max(1, Math.min(mostEdits, Math.floor(word.length / 3)));
  for (const candidate of known) {
    if (Math.abs(candidate.length - word.length) > limit) continue;
    const cost = distance(wanted, candidate.toLowerCase());
    if (cost <= limit) [best, limit] = [candidate, cost - 1];
  }
  return best;
}

/** `Did you mean "x"?`, if a known word is close. */
export function didYouMean(word: string, known: Iterable<string>): string | undefined {
  const match = nearest(word, known);
  return match === undefined ? undefined : `Did you mean "${match}"?`;
}

/** Edit distance, in which swapping two neighbours is one edit. */
function distance(a: string, b: string): number {
  let older: number[] = [];
  let above = Array.from({ length: b.length + 1 }, (_, column) => column);
  const at = (row: number[], column: number) => row[column] ?? Number.POSITIVE_INFINITY;
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const swapped = a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      const replace = at(above, j - 1) + (a[i - 1] === b[j - 1] ? 0 : 1);
      row[j] = Math.min(replace, at(above, j) + 1, at(row, j - 1) + 1, swapped ? at(older, j - 2) + 1 : replace);
    }
    [older, above] = [above, row];
  }
  return at(above, b.length);
}
