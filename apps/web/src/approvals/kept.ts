import { useState } from 'react';

/** All that this list has held while its component lived, in the order of arrival, so that nothing moves up. */
export function useKept<Value>(values: readonly Value[], keyOf: (value: Value) => string) {
  const [kept] = useState(() => new Map<string, Value>());
  const present = new Map(values.map((value) => [keyOf(value), value]));
  for (const [key, value] of present) kept.set(key, value);
  return [...kept].map(([key, value]) => ({ key, value, isGone: !present.has(key) }));
}
