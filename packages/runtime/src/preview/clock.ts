import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Clock } from '@writ/kernel';

export interface SimulatedClock extends Clock {
  /** Keeps time still until this real work, such as loading a module, is done. */
  hold<T>(work: Promise<T>): Promise<T>;
}

type Sleeper = { readonly at: number; wake(): void };

/** The driver may yield to the event loop for one tick while it still has work. */
const IDLE_TICKS = 2;

/** A clock that jumps to the next timer once nobody has looked at it for a moment. */
export function simulatedClock(start: number): SimulatedClock {
  const sleepers = new Set<Sleeper>();
  let [now, quiet, held] = [start, 0, 0];
  let ticking = false;

  async function tick(): Promise<void> {
    quiet = 0;
    if (ticking) return;
    for (ticking = true; sleepers.size > 0 && held === 0; ) {
      await nextTurn();
      if (++quiet <= IDLE_TICKS || held > 0 || sleepers.size === 0) continue;
      const next = sleepers.values().reduce((first, each) => (each.at < first.at ? each : first));
      [now, quiet] = [Math.max(now, next.at), 0];
      sleepers.delete(next);
      next.wake();
    }
    ticking = false;
  }

  return {
    now() {
      quiet = 0;
      return now;
    },
    sleep: (ms, signal) =>
      new Promise((resolve, reject) => {
        signal?.throwIfAborted();
        const sleeper = { at: now + ms, wake: resolve };
        signal?.addEventListener('abort', () => sleepers.delete(sleeper) && reject(signal.reason), { once: true });
        sleepers.add(sleeper);
        tick();
      }),
    hold(work) {
      held++;
      return work.finally(() => {
        held--;
        tick();
      });
    },
  };
}
