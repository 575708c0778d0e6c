export interface Clock {
  /** Milliseconds since 1970. */
  now(): number;
  /** Resolves after `ms`, or rejects with the signal's reason. */
  sleep(ms: number, signal?: AbortSignal): Promise<void>;
}

/** A longer delay overflows Node's timers, which then fire at once. */
const LONGEST_TIMER = 2 ** 31 - 1;

export const systemClock: Clock = {
  now: () => Date.now(),
  sleep: (ms, signal) =>
    new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      let timer: NodeJS.Timeout;
      const abort = () => {
        clearTimeout(timer);
        reject(signal?.reason);
      };
      const wait = (left: number) => {
        timer = setTimeout(
          () => {
            if (left > LONGEST_TIMER) return wait(left - LONGEST_TIMER);
            signal?.removeEventListener('abort', abort);
            resolve();
          },
          Math.max(0, Math.min(left, LONGEST_TIMER)),
        );
      };
      signal?.addEventListener('abort', abort, { once: true });
      wait(ms);
    }),
};

const UNITS = { d: 86_400_000, h: 3_600_000, m: 60_000, s: 1000, ms: 1 } as const;
const DURATION = /^(?:\d{1,9}(?:\.\d{1,3})?(?:ms|[dhms]))+$/;

/** Reads `500ms`, `30s`, `5m`, `2h`, `1d` or `1h30m` as milliseconds. Anything else is undefined. */
export function parseDuration(text: string): number | undefined {
  if (!DURATION.test(text)) return undefined;
  let total = 0;
  for (const [, amount, unit] of text.matchAll(/([\d.]+)(ms|[dhms])/g)) {
    total += Number(amount) * UNITS[unit as keyof typeof UNITS];
  }
  return Math.round(total);
}

/** The duration in its largest unit, to one decimal: `450ms`, `1.5s`, `2h`. */
export function formatDuration(ms: number): string {
  const [unit, size] = Object.entries(UNITS).find(([, each]) => ms >= each) ?? ['ms', 1];
  return `${Number((ms / size).toFixed(unit === 'ms' ? 0 : 1))}${unit}`;
}
