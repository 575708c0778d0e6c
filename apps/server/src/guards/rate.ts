const MINUTE = 60_000;

/**
 * A bucket for each key, which holds one minute's requests and fills steadily.
 * Returns 0 if the request may pass, and otherwise the seconds until one may.
 */
export function createRateLimit(perMinute: number, now = () => performance.now()): (key: string) => number {
  const cost = MINUTE / perMinute;
  // When each key's bucket will be full again.
  const fullAt = new Map<string, number>();
  let swept = now();
  return (key) => {
    const time = now();
    if (time - swept > MINUTE) {
      for (const [each, at] of fullAt) if (at <= time) fullAt.delete(each);
      swept = time;
    }
    const next = Math.max(fullAt.get(key) ?? time, time) + cost;
    const over = Math.floor(next - time - MINUTE);
    if (over > 0) return Math.ceil(over / 1000);
    fullAt.set(key, next);
    return 0;
  };
}
