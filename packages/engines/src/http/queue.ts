import type { RateLimits } from '@writ/engine-api';
import { onAbort } from '../interruption.ts';

/** Admits the requests to one origin as its limits allow. */
export interface Queue {
  /** Waits for a turn, and returns the function that ends it. Limits, once declared, hold for every caller. */
  enter(turn: { writes: boolean; limits: RateLimits | undefined; signal: AbortSignal }): Promise<() => void>;
  pause(ms: number): void;
}

export function createQueue(): Queue {
  const waiting = { reads: new Set<() => void>(), writes: new Set<() => void>() };
  let limits: RateLimits = {};
  let inFlight = 0;
  let writesInFlight = 0;
  let lastWriteEnded = Number.NEGATIVE_INFINITY;
  let pausedUntil = 0;
  let timer: NodeJS.Timeout | undefined;

  const nextWriteAt = () => {
    if (limits.writeIntervalMs === undefined) return pausedUntil;
    if (writesInFlight > 0) return Number.POSITIVE_INFINITY;
    return Math.max(pausedUntil, lastWriteEnded + limits.writeIntervalMs);
  };

  function admit(): void {
    clearTimeout(timer);
    while (inFlight < (limits.concurrency ?? Number.POSITIVE_INFINITY)) {
      const [write] = waiting.writes;
      const [read] = waiting.reads;
      const writeAt = write ? nextWriteAt() : Number.POSITIVE_INFINITY;
      const readAt = read ? pausedUntil : Number.POSITIVE_INFINITY;
      const delay = Math.min(writeAt, readAt) - performance.now();
      if (delay > 0) {
        if (Number.isFinite(delay)) timer = setTimeout(admit, Math.ceil(delay));
        return;
      }
      (writeAt <= performance.now() ? write : read)?.();
    }
  }

  function leave(writes: boolean): void {
    inFlight--;
    if (writes) {
      writesInFlight--;
      lastWriteEnded = performance.now();
    }
    admit();
  }

  return {
    enter: ({ writes, signal, limits: declared }) =>
      new Promise((resolve, reject) => {
        signal.throwIfAborted();
        limits = declared ?? limits;
        const line = writes ? waiting.writes : waiting.reads;
        const start = () => {
          line.delete(start);
          stopListening();
          inFlight++;
          if (writes) writesInFlight++;
          resolve(() => leave(writes));
        };
        const stopListening = onAbort(signal, () => {
          line.delete(start);
          reject(signal.reason);
          admit();
        });
        line.add(start);
        admit();
      }),
    pause(ms) {
      pausedUntil = Math.max(pausedUntil, performance.now() + ms);
    },
  };
}
