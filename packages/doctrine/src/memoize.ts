/** Remembers the results for up to `size` texts, and starts afresh when it is full. */
export function memoize<T>(compute: (text: string) => T, size = 20_000): (text: string) => T {
  const results = new Map<string, T>();
  return (text) => {
    const known = results.get(text);
    if (known !== undefined) return known;
    const result = compute(text);
    if (results.size >= size) results.clear();
    results.set(text, result);
    return result;
  };
}
