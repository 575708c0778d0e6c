import { setTimeout as sleep } from 'node:timers/promises';
import { agentShellMark } from '@writ/charter/internal';
import { isObject, toErrorData, WritError } from '@writ/kernel';

export interface ServerOptions {
  /** Such as `https://writ.example.com`. */
  readonly url: string;
  /** A function is asked before each request, for a token that is short-lived. */
  readonly token: string | (() => Promise<string>);
  /** Acts as an agent, whatever the token's role, if a coding agent's shell started this process. */
  readonly detectAgent?: boolean;
}

export type Send = (path: string, init?: RequestInit) => Promise<Response>;

const RETRY_MS = 1000;

/** Requests to one server. Its token follows no redirect. Any reply but a success is thrown, as the server worded it. */
export function sendTo({ url, token, detectAgent }: ServerOptions): Send {
  const actor = detectAgent && agentShellMark(process.env) ? { 'writ-actor': 'agent' } : undefined;
  return async (path, { headers, ...init } = {}) => {
    const bearer = typeof token === 'string' ? token : await token();
    if (!/^[!-~]+$/.test(bearer))
      throw new WritError('invalid', 'the token holds a space or another character that no token has');
    const all = { ...headers, ...actor, authorization: `Bearer ${bearer}` };
    const response = await fetch(new URL(path, url), { ...init, headers: all, redirect: 'manual' }).catch(lost(url));
    if (response.ok) return response;
    const body: unknown = await response.json().catch(() => undefined);
    if (isObject(body) && body.contractVersion && isObject(body.error)) throw WritError.from(body.error as never);
    throw notWrit(url, response);
  };
}

export function notWrit(url: string, { status, headers }: Response): WritError {
  const location = headers.get('location');
  return new WritError('unavailable', `${url} answered with status ${status}, and not as Writ does`, {
    hint: location
      ? `It redirects to ${location}. Give the server's own URL.`
      : 'Check the URL, and any proxy before it.',
    retryable: status >= 500,
  });
}

/** For a connection that could not be made, or that broke. */
export const lost =
  (url: string) =>
  (error: Error): never => {
    const { message, code } = (error.cause ?? error) as NodeJS.ErrnoException;
    throw new WritError('unavailable', `cannot reach the server at ${url}: ${message || code}`, {
      hint: 'Check the URL, and that "writ serve" is running there.',
      retryable: true,
    });
  };

/** Tries again for as long as a server may take to restart. Only for what is safe to repeat. */
export async function patiently<T>(limitMs: number, signal: AbortSignal | undefined, attempt: () => Promise<T>) {
  for (const giveUpAt = Date.now() + limitMs; ; await sleep(RETRY_MS, undefined, { signal })) {
    try {
      return await attempt();
    } catch (error) {
      if (!toErrorData(error).retryable || Date.now() > giveUpAt) throw error;
    }
  }
}
