import type { Envelope } from '@writ/sdk';
import { getToken } from './session.ts';

type Query = Record<string, string | number | undefined>;

export const ME = '/api/me';
/** Raised on the window when the server no longer takes the token. */
export const REFUSED = 'writ:refused';

/** An address below /api, with every value encoded. */
export function address(segments: readonly string[], query: Query = {}): string {
  const given = Object.entries(query).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  return `/api/${segments.map(encodeURIComponent).join('/')}${given.length > 0 ? `?${new URLSearchParams(given)}` : ''}`;
}

export function get<Data>(url: string, signal?: AbortSignal): Promise<Envelope<Data>> {
  return send(url, { signal });
}

export function post<Data>(url: string, body: object, headers: Record<string, string> = {}): Promise<Envelope<Data>> {
  return send(url, {
    method: 'POST',
    body: JSON.stringify(body),
    headers: { 'Content-Type': 'application/json', ...headers },
  });
}

export const authorization = () => ({ Authorization: `Bearer ${getToken()}` });

/** Never rejects: a server that cannot be reached is one more envelope. */
async function send<Data>(url: string, init: RequestInit): Promise<Envelope<Data>> {
  try {
    const response = await fetch(url, { ...init, headers: { ...authorization(), ...init.headers } });
    if (response.status === 401 && url !== ME) dispatchEvent(new Event(REFUSED));
    return await response.json();
  } catch {
    const error = { code: 'network', message: 'the server cannot be reached', retryable: true };
    return { contractVersion: '', ok: false, data: null, error };
  }
}

/** Resolves after `ms`, or as soon as the signal aborts. */
export function pause(ms: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const done = () => {
      clearTimeout(timer);
      signal.removeEventListener('abort', done);
      resolve();
    };
    const timer = setTimeout(done, ms);
    signal.addEventListener('abort', done);
    if (signal.aborted) done();
  });
}
