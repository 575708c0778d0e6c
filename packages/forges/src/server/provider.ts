import type { Classified, Endpoint, Provider, RawRequest } from '@writ/engine-api';
import { hasCode, WritError } from '@writ/kernel';
import type { Facts, ForgeApi } from '../api/api.ts';
import { everydayOperations } from '../operations/everyday.ts';
import { pullStandings } from '../operations/pull-standing.ts';
import { addressOf, forgeOf, type Login, tokenOf } from './login.ts';
import { classifyPath, type RouteClassifier, rawOperation, unknownRequest } from './raw.ts';

export interface Server extends Pick<Provider, 'name' | 'summary' | 'catalogue'> {
  readonly api: ForgeApi;
  readonly login: Login;
  /** Where the API is, below the server's address. */
  readonly root: string;
  readonly classify: RouteClassifier;
  endpoint(token: string): Omit<Endpoint, 'url'>;
}

/** The provider of a forge that has one address, one token and a REST API. */
export function serverProvider({ api, login, root, classify, endpoint, ...about }: Server): Provider {
  let operations: Provider['operations'] | undefined;
  return {
    ...about,
    edition: 2,
    get operations() {
      operations ??= [...everydayOperations(api), ...pullStandings(api), rawOperation(api, classify)];
      return operations;
    },
    variables: login.addresses,
    forges: [forgeOf(login)],
    async connect(host) {
      const address = addressOf(login, host.env);
      if (address) return { rest: { url: address + root, ...endpoint(tokenOf(login, host)) } };
      throw new WritError('credential_missing', `there is no ${login.product} server to talk to`, {
        hint: `Set ${login.addresses[0]} to its address, and ${login.token}.`,
      });
    },
    async classifyRequest(request, { env }) {
      try {
        const address = addressOf(login, env);
        return address === undefined ? undefined : classifyAt(new URL(`${address}${root}/`), request, classify);
      } catch (error) {
        // A malformed address names no server, and must not stop requests to others.
        if (hasCode(error, 'invalid')) return undefined;
        throw error;
      }
    },
  };
}

/** Only the API is claimed: the same server may also serve packages and pages. */
function classifyAt(base: URL, { method, url: text, body }: RawRequest, classify: RouteClassifier) {
  const url = URL.parse(text);
  if (url?.hostname.replace(/\.$/, '') !== base.hostname || url.port !== base.port) return undefined;
  const path = url.pathname.replace(/\/+/g, '/');
  if (path.startsWith(base.pathname))
    return classifyPath(classify, method, path.slice(base.pathname.length) + url.search, body);
  return path.endsWith('/api/graphql') ? unknownRequest(method) : undefined;
}

/** An action by its everyday name. A rule on one of `aliases` matches it too. */
export function namedAction(
  operation: string,
  { effect, resource, detail }: Facts,
  aliases: readonly string[] = [],
): Classified {
  return {
    operation,
    effect,
    ...(resource && { resource: resource.toLowerCase() }),
    ...(aliases.length > 0 && { aliases }),
    ...(detail && { detail }),
  };
}
