import type { Classified, Environment, RawRequest } from '@writ/engine-api';
import { fieldsOf } from '@writ/forges';
import { addressOf } from '../connection/address.ts';
import { action } from './names.ts';

/** What a request does, if it goes to the configured GitHub. */
export async function classifyHttp(request: RawRequest, env: Environment): Promise<Classified[] | undefined> {
  const url = URL.parse(request.url);
  const address = addressOf(env);
  const graphql = new URL(address.graphql);
  const apis = [new URL(address.rest), new URL(address.uploads)];
  if (!url || ![...apis, graphql].some((api) => sameServer(url, api))) return undefined;

  const { method } = request;
  const pathname = `${url.pathname}/`.replace(/\/+/g, '/');
  const root = apis.map((api) => api.pathname.replace(/\/?$/, '/')).find((each) => pathname.startsWith(each));
  const isGraphql = sameServer(url, graphql) && pathname === `${graphql.pathname}/`;
  if (!isGraphql && !root) {
    if (/^(GET|HEAD)$/i.test(method)) return [action('api', { effect: 'read' })];
    return [action('api', { effect: 'destroy', detail: 'a request outside the API' })];
  }
  const path = (isGraphql ? 'graphql' : pathname.slice(root?.length)) + url.search;
  const { classifyApiRequest } = await import('./request.ts');
  return classifyApiRequest({ method, path, fields: fieldsOf(request.body) });
}

/** Neither the scheme's default port nor a final dot makes it another server. */
function sameServer(a: URL, b: URL): boolean {
  return a.hostname.replace(/\.$/, '') === b.hostname.replace(/\.$/, '') && a.port === b.port;
}
