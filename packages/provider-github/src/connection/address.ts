import type { Environment } from '@writ/engine-api';
import { WritError } from '@writ/kernel';

export interface Address {
  readonly rest: string;
  readonly graphql: string;
  /** Where release assets are sent. */
  readonly uploads: string;
  /** The same server, as `gh` names it. */
  readonly host: string;
  /** The origin of its repositories' addresses. */
  readonly git: string;
  /** GitHub runs it: github.com, or a subdomain of ghe.com. */
  readonly cloud: boolean;
}

const CLOUD = /^(github\.com|[\w-]+\.ghe\.com)$/;

export function addressOf(env: Environment): Address {
  const rest = env.GITHUB_API_URL ? checked('GITHUB_API_URL', env.GITHUB_API_URL) : restOf(env.GH_HOST || 'github.com');
  const graphql = env.GITHUB_GRAPHQL_URL
    ? checked('GITHUB_GRAPHQL_URL', env.GITHUB_GRAPHQL_URL)
    : `${rest.replace(/\/api\/v3$/, '/api')}/graphql`;
  const apiHost = new URL(rest).host;
  const site = apiHost.replace(/^api\./, '');
  const cloud = CLOUD.test(site);
  const uploads = cloud ? `https://uploads.${site}` : rest.replace(/\/api\/v3$/, '/api/uploads');
  const git = cloud ? `https://${site}` : new URL(rest).origin;
  return { rest, graphql, uploads, git, host: cloud ? site : apiHost, cloud };
}

function restOf(host: string): string {
  if (!/^([\w.-]+|\[[\da-f:]+\])(:\d+)?$/i.test(host)) {
    throw new WritError('invalid', 'GH_HOST is not a host name', { hint: 'Write it like github.example.com.' });
  }
  return checked('GH_HOST', CLOUD.test(host.toLowerCase()) ? `https://api.${host}` : `https://${host}/api/v3`);
}

// The value stays out of the message, since a malformed address may hold a password.
function checked(variable: string, text: string): string {
  const url = URL.parse(text);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search || url.hash) {
    throw new WritError('invalid', `${variable} is not a plain http or https address`, {
      hint: 'Write it like https://github.example.com/api/v3, with no user name or query.',
    });
  }
  return url.href.replace(/\/+$/, '');
}
