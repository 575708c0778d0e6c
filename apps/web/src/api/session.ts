import { createContext, useSyncExternalStore } from 'react';

export interface Me {
  readonly name: string;
  readonly role: string;
  readonly project: string;
  readonly may: { readonly run: boolean; readonly approve: boolean };
}

export const MeContext = createContext<Me>({ name: '', role: '', project: '', may: { run: false, approve: false } });

const KEY = 'writ.token';

export const getToken = (): string | null => localStorage.getItem(KEY);

export function setToken(token: string | null): void {
  if (token === null) localStorage.removeItem(KEY);
  else localStorage.setItem(KEY, token);
  // The browser tells only the other tabs.
  dispatchEvent(new Event('storage'));
}

export function useToken(): string | null {
  return useSyncExternalStore((changed) => {
    addEventListener('storage', changed);
    return () => removeEventListener('storage', changed);
  }, getToken);
}

/** A sign-in link carries its token in the fragment, which reaches no server log. It leaves the history too. */
export function takeTokenFromLink(): void {
  const token = new URLSearchParams(location.hash.slice(1)).get('token');
  if (!token) return;
  setToken(token);
  history.replaceState(null, '', location.pathname + location.search);
}
