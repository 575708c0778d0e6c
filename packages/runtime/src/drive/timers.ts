import type { Clock } from '@writ/kernel';

type Kind = 'wait' | 'lock' | 'alarm';

/** At most one timer of each kind per owner. */
export interface Timers<Owner> {
  set(owner: Owner, kind: Kind, at: number, fire: () => void): void;
  clear(owner: Owner): void;
  clearAll(): void;
  /** When the first one is due; Infinity if there is none. */
  next(except?: Kind): number;
}

export function createTimers<Owner>(clock: Clock): Timers<Owner> {
  const timers = new Map<Owner, Map<Kind, { at: number; stop: AbortController }>>();
  const clear = (owner: Owner) => {
    for (const { stop } of timers.get(owner)?.values() ?? []) stop.abort(null);
    timers.delete(owner);
  };
  return {
    set(owner, kind, at, fire) {
      const own = timers.get(owner) ?? new Map();
      const stop = new AbortController();
      own.get(kind)?.stop.abort(null);
      timers.set(owner, own.set(kind, { at, stop }));
      // A timer may fire a moment before the clock says so, hence the extra millisecond.
      const done = () => own.delete(kind) && fire();
      clock.sleep(at - clock.now() + 1, stop.signal).then(done, () => {});
    },
    clear,
    clearAll: () => [...timers.keys()].forEach(clear),
    next: (except) =>
      timers
        .values()
        .flatMap((own) => own.entries())
        .reduce((first, [kind, { at }]) => (kind === except ? first : Math.min(first, at)), Number.POSITIVE_INFINITY),
  };
}
