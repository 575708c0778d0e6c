import type { Envelope, ErrorData } from '@writ/sdk';
import { useEffect, useState } from 'react';
import { get, pause } from './request.ts';

export interface Loaded<Data> {
  /** The last that arrived. It stays while a later request fails. */
  readonly data: Data | undefined;
  readonly error: ErrorData | undefined;
  reload(): void;
}

interface Options<Data> {
  /** Loads again this often, while the page is in view. */
  readonly everyMs?: number;
  /** Goes on doing so in a tab that is out of view. */
  readonly whileHidden?: boolean;
  /** A new one loads again. */
  readonly version?: unknown;
  readonly load?: (url: string, signal: AbortSignal) => Promise<Envelope<Data>>;
}

/** What the server has at an address. */
export function useData<Data>(
  url: string,
  { everyMs, whileHidden = false, version, load = get }: Options<Data> = {},
): Loaded<Data> {
  const [state, setState] = useState<{ url: string; data?: Data | undefined; error?: ErrorData | undefined }>({ url });
  const [reloads, setReloads] = useState(0);

  // biome-ignore lint/correctness/useExhaustiveDependencies: a new `reloads` or `version` is the request to load again
  useEffect(() => {
    const stop = new AbortController();
    const refresh = async () => {
      const { data, error } = await load(url, stop.signal);
      if (stop.signal.aborted) return;
      setState((last) => ({
        url,
        data: data ?? (last.url === url ? last.data : undefined),
        error: error ?? undefined,
      }));
    };
    (async () => {
      await refresh();
      while (everyMs !== undefined && !stop.signal.aborted) {
        await pause(everyMs, stop.signal);
        if ((whileHidden || !document.hidden) && !stop.signal.aborted) await refresh();
      }
    })();
    return () => stop.abort();
  }, [url, load, everyMs, whileHidden, reloads, version]);

  const { data, error } = state.url === url ? state : { data: undefined, error: undefined };
  return { data, error, reload: () => setReloads((count) => count + 1) };
}
