/** How many values may wait for one another. A longer chain is not followed, since the stack is finite. */
const DEEPEST = 100;
let depth = 0;

/** Works each value out once. One that depends on itself, as in a loop, is `unknown` there. */
export function once<Key, Value>(work: (key: Key) => Value, unknown: Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => {
    if (!known.has(key) && depth < DEEPEST) {
      known.set(key, unknown);
      depth++;
      try {
        known.set(key, work(key));
      } finally {
        depth--;
      }
    }
    return known.get(key) ?? unknown;
  };
}
