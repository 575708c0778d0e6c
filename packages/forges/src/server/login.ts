import type { Environment, Forge, ProviderHost } from '@writ/engine-api';
import { WritError } from '@writ/kernel';

/** Where the user's environment says that a forge is, and what it logs in with. */
export interface Login {
  readonly product: string;
  /** The first that is set names the server. */
  readonly addresses: readonly [string, ...string[]];
  readonly defaultAddress?: string;
  readonly token: string;
}

/** The server's web address, with any folder that it is served from, and no final slash. */
export function addressOf({ addresses, defaultAddress }: Login, env: Environment): string | undefined {
  const variable = addresses.find((name) => env[name]?.trim());
  if (!variable) return defaultAddress;
  const text = env[variable]?.trim() ?? '';
  const url = URL.parse(text.includes('://') ? text : `https://${text}`);
  if (url && /^https?:$/.test(url.protocol)) return url.origin + url.pathname.replace(/(\/api\/v\d)?\/*$/, '');
  // The value stays out of the message, since a malformed address may hold a password.
  throw new WritError('invalid', `${variable} is not a host name or an http or https address`, {
    hint: 'Write it like https://git.example.com.',
  });
}

export function tokenOf({ product, token: variable }: Login, host: ProviderHost): string {
  const token = host.env[variable]?.trim();
  if (!token) throw new WritError('credential_missing', `there is no ${product} token`, { hint: `Set ${variable}.` });
  if (!/[^!-~]/.test(token)) return host.secret(variable, token);
  throw new WritError('invalid', `${variable} holds a character that no token has`, {
    hint: 'Look for a space or line break inside it.',
  });
}

/** Git logs in with the same token as the API, at the same server. */
export function forgeOf(login: Login): Forge {
  return {
    origin: (env) => URL.parse(addressOf(login, env) ?? '')?.origin,
    address: (env) =>
      [...login.addresses, login.token].some((name) => env[name]?.trim()) ? addressOf(login, env) : undefined,
    // Both take any name with a personal token. GitLab wants this one with an OAuth token.
    username: 'oauth2',
    tokenVariables: [login.token],
    setUp: (origin) => `for ${login.product}, ${login.addresses[0]}=${origin} and ${login.token}`,
    async connect(host) {
      const token = tokenOf(login, host);
      return async () => token;
    },
  };
}
