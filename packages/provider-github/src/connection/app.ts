import { createPrivateKey, type KeyObject, sign } from 'node:crypto';
import type { ProviderHost } from '@writ/engine-api';
import { path, type Rest, send } from '@writ/forges';
import { WritError } from '@writ/kernel';
import { list } from '../rest/requests.ts';
import type { Address } from './address.ts';
import { endpoint } from './endpoint.ts';

const RENEW_BEFORE_MS = 5 * 60_000;

/** Tokens of a GitHub App's installation. Each lasts an hour, and is replaced shortly before that. */
export async function installationTokens(host: ProviderHost, address: Address): Promise<() => Promise<string>> {
  const key = await privateKey(host);
  const call = host.rest(endpoint(address, 'rest', async () => host.secret('GITHUB_APP_JWT', appToken(host, key))));
  const installation = host.env.GITHUB_APP_INSTALLATION_ID || (await onlyInstallation(call));
  let current: Promise<string> | undefined;
  let renewAt = Number.POSITIVE_INFINITY;

  async function exchange(): Promise<string> {
    renewAt = Number.POSITIVE_INFINITY;
    try {
      const url = path('app', 'installations', installation, 'access_tokens');
      const { token, expires_at } = await send<{ token: string; expires_at: string }>(call, 'POST', url);
      renewAt = Date.parse(expires_at) - RENEW_BEFORE_MS;
      return host.secret('GITHUB_APP_TOKEN', token);
    } catch (error) {
      renewAt = 0;
      // Whatever became of the exchange, the request that needed the token has not left.
      throw error instanceof WritError ? WritError.from(error.data) : error;
    }
  }

  return () => {
    if (!current || host.now() >= renewAt) current = exchange();
    return current;
  };
}

async function privateKey({ env, readFile, secret }: ProviderHost): Promise<KeyObject> {
  const file = env.GITHUB_APP_PRIVATE_KEY_FILE;
  const pem = env.GITHUB_APP_PRIVATE_KEY || (file && (await readFile(file)));
  if (!pem) {
    throw new WritError('credential_missing', 'GITHUB_APP_ID is set, but the app has no private key', {
      hint: 'Set GITHUB_APP_PRIVATE_KEY to the PEM text, or GITHUB_APP_PRIVATE_KEY_FILE to its file.',
    });
  }
  try {
    return createPrivateKey(secret('GITHUB_APP_PRIVATE_KEY', pem).replaceAll('\\n', '\n'));
  } catch {
    throw new WritError('invalid', "the GitHub App's private key is not in PEM form");
  }
}

/** A JSON Web Token, dated a minute back in case the clocks differ. */
function appToken(host: ProviderHost, key: KeyObject): string {
  const now = Math.floor(host.now() / 1000);
  const claims = { iat: now - 60, exp: now + 540, iss: host.env.GITHUB_APP_ID };
  const signed = [{ alg: 'RS256', typ: 'JWT' }, claims]
    .map((part) => Buffer.from(JSON.stringify(part)).toString('base64url'))
    .join('.');
  return `${signed}.${sign('sha256', Buffer.from(signed), key).toString('base64url')}`;
}

async function onlyInstallation(call: Rest): Promise<number> {
  const all = await list<{ id: number; account: { login: string } | null }>(call, '/app/installations');
  if (all[0] && all.length === 1) return all[0].id;
  const choices = all.map(({ id, account }) => `${id} (${account?.login})`).join(', ');
  throw new WritError('credential_missing', `the GitHub App has ${all.length} installations`, {
    hint: choices ? `Set GITHUB_APP_INSTALLATION_ID to one of: ${choices}.` : 'Install it on an account first.',
  });
}
