import type { ErrorData } from '@writ/sdk';
import { post } from './request.ts';
import { getToken, setToken } from './session.ts';

/** What this tab keeps while its person is at the issuer. */
const KEY = 'writ.sign-in';

/** Leaves for the issuer, or says why it cannot. */
export async function beginSignIn(): Promise<ErrorData | undefined> {
  const reply = await post<{ url: string; attempt: string }>('/auth/begin', {});
  if (!reply.ok) return reply.error;
  sessionStorage.setItem(KEY, JSON.stringify({ attempt: reply.data.attempt, from: location.href }));
  location.assign(reply.data.url);
  return undefined;
}

/** If the issuer has just sent the browser back, starts the session at the page that was asked for. */
export async function finishSignIn(): Promise<ErrorData | undefined> {
  const { pathname, search: query } = location;
  if (pathname !== '/auth/callback') return undefined;
  const { attempt = '', from = '/' } = JSON.parse(sessionStorage.getItem(KEY) ?? '{}');
  sessionStorage.removeItem(KEY);
  history.replaceState(null, '', from);
  // Only a tab that asked to sign in gives up the token that it had.
  if (attempt) setToken(null);
  const reply = await post<{ token: string }>('/auth/finish', { query, attempt });
  if (!reply.ok) return reply.error;
  setToken(reply.data.token);
  return undefined;
}

/** Ends the session on the server, and forgets it here even if that cannot be reached. */
export async function signOut(): Promise<void> {
  const ending = getToken() && post('/auth/sign-out', {});
  setToken(null);
  await ending;
}
