import type { Forge } from '@writ/engine-api';
import { addressOf } from './address.ts';

/** Git logs in with the same credential as the API, at the same server. */
export const forge: Forge = {
  origin: (env) => addressOf(env).git,
  // An App's token needs this name, and any other token takes any.
  username: 'x-access-token',
  connect: async (host) => (await import('./connect.ts')).credential(host, addressOf(host.env)),
  setUp: (origin) =>
    origin === 'https://github.com'
      ? 'for GitHub, GH_TOKEN, with neither GH_HOST nor GITHUB_API_URL'
      : `for GitHub Enterprise, GITHUB_API_URL=${apiOf(origin)} and GH_TOKEN`,
};

const apiOf = (origin: string) => (origin.endsWith('.ghe.com') ? origin.replace('//', '//api.') : `${origin}/api/v3`);
