import type { Envelope, ErrorData } from '@writ/sdk';
import { useEffect, useEffectEvent, useState } from 'react';
import { pause } from './request.ts';

export interface Loaded<Data> {
  /** The last that arrived. It stays while a later request fails. */
  readonly data: Data | undefined;
  readonly error: ErrorData | undefined;
  reload(): void;
}

/** Loads when `key` changes, and again every `everyMs` while the page is in view. A new `version` loads again too. */
export function useData<Data>(
  key: string,
  load: (signal: AbortSignal) => Promise<Envelope<Data>>,
  { everyMs, version }: { everyMs?: number | undefined; version?: unknown } = {},
): Loaded<Data> {
  const [state, setState] = useState<{ key: string; data?: Data | undefined; error?: ErrorData | undefined }>({ key });
  const [reloads, setReloads] = useState(0);
  const loadNow = useEffectEvent(load);

  // biome-ignore lint/correctness/useExhaustiveDependencies: a new `reloads` or `version` is the request to load again
  useEffect(() => {
    const stop = new AbortController();
    const refresh = async () => {
      const { data, error } = await loadNow(stop.signal);
      if (stop.signal.aborted) return;
      setState((last) => ({
        key,
        data: data ?? (last.key === key ? last.data : undefined),
        error: error ?? undefined,
      }));
    };
    (async () => {
      await refresh();
      while (everyMs !== undefined && !stop.signal.aborted) {
        await pause(everyMs, stop.signal);
        if (!document.hidden && !stop.signal.aborted) await refresh();
      }
    })();
    return () => stop.abort();
  }, [key, everyMs, reloads, version]);

  const { data, error } = state.key === key ? state : { data: undefined, error: undefined };
  return { data, error, reload: () => setReloads((count) => count + 1) };
}
