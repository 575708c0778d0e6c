import { WritError } from '@writ/sdk';

/** GitHub's tokens last five minutes. */
const REUSE_MS = 60_000;
const TIMEOUT_MS = 30_000;

/** `WRIT_TOKEN`, or else the identity token of the GitHub Actions job that this is. */
export function tokenFor(server: string, env: NodeJS.ProcessEnv): string | (() => Promise<string>) {
  const { WRIT_TOKEN: token, ACTIONS_ID_TOKEN_REQUEST_URL: url, ACTIONS_ID_TOKEN_REQUEST_TOKEN: secret } = env;
  if (token?.trim()) return token.trim();
  if (!url || !secret) {
    throw new WritError('unauthorized', `there is no token for ${server}`, {
      hint: env.GITHUB_ACTIONS
        ? 'Give the job "permissions: id-token: write", or set WRIT_TOKEN.'
        : 'Set WRIT_TOKEN. To make one, on the server: writ token create NAME --role operator',
    });
  }
  let last = { token: '', at: 0 };
  return async () => {
    if (Date.now() - last.at > REUSE_MS)
      last = { token: await askRunner(url, secret, env.WRIT_AUDIENCE || server), at: Date.now() };
    return last.token;
  };
}

async function askRunner(address: string, secret: string, audience: string): Promise<string> {
  try {
    const url = new URL(address);
    url.searchParams.set('audience', audience);
    const headers = { authorization: `Bearer ${secret}` };
    const response = await fetch(url, { headers, redirect: 'error', signal: AbortSignal.timeout(TIMEOUT_MS) });
    if (!response.ok) throw new Error(`status ${response.status}`);
    const { value } = (await response.json()) as { value?: unknown };
    if (typeof value !== 'string') throw new Error('the reply holds none');
    return value;
  } catch (error) {
    const { message } = ((error as Error).cause ?? error) as Error;
    throw new WritError('unavailable', `the job could not get its identity token: ${message}`, {
      hint: 'Run the job again, and check that it has "permissions: id-token: write".',
      retryable: true,
    });
  }
}
