import type { Classified, RestRequest } from '@writ/engine-api';
import { fieldsOf, parseJson } from '@writ/forges';
import { isObject, type Json, type JsonObject, WritError } from '@writ/kernel';
import type { Route } from '@writ/openapi';
import { classifyApiRequest, findRoute } from '../actions/request.ts';
import { asDeclared } from '../routes/declared.ts';

const REFUSALS = [
  [/^([a-z][\w+.-]*:|\/\/)/i, 'names a server'],
  [/(^|\/|%2f)(\.|%2e){1,2}\s*(\/|%2f|$)/i, 'holds a dot segment'],
  // An empty value at the end would turn a request for one thing into a request for all of them.
  [/.\/(\/|\s*$)/, 'holds an empty segment'],
] as const;

/** The request that the parameters of `api` describe. */
export function rawRequest({ method: verb, path, query, body, paginate, ...pairs }: JsonObject): RestRequest {
  if (typeof verb !== 'string' || typeof path !== 'string') throw new WritError('invalid', 'api needs METHOD and PATH');
  const method = verb.toUpperCase() as RestRequest['method'];
  const url = checked(path);
  const route = findRoute(method, url)?.route;
  const inQuery = method === 'GET' || method === 'HEAD' || (method === 'DELETE' && !route?.body);
  return {
    method,
    url,
    query: queryOf({ ...(inQuery && pairs), ...(query as JsonObject | undefined) }),
    body: bodyOf(body, inQuery ? {} : pairs, route),
    ...(paginate === true && { pages: typeof route?.list === 'string' ? { items: route.list } : {} }),
  };
}

/** Classifies the request exactly as it would be sent. */
export function classifyRaw(params: JsonObject): Promise<Classified[]> {
  const { method, url, query = {}, body } = rawRequest(params);
  const search = new URLSearchParams(query as Record<string, string>);
  return classifyApiRequest({
    method,
    path: `${url}${url.includes('?') ? '&' : '?'}${search}`,
    fields: fieldsOf(body),
  });
}

/** A template can put anyone's text into the path, which must not lead it elsewhere. */
function checked(path: string): string {
  const [plain = ''] = path.split('?');
  const fault = /[#\\\p{Cc}]/u.test(path)
    ? 'holds a character that must be percent-encoded'
    : REFUSALS.find(([pattern]) => pattern.test(plain))?.[1];
  if (fault === undefined) return path.startsWith('/') ? path : `/${path}`;
  throw new WritError('invalid', `the path ${JSON.stringify(path)} ${fault}`, {
    hint: 'Give a path below the root of the API, such as /repos/acme/widgets. Named operations encode values for you.',
  });
}

/** Many routes have a field named `body`. Text is that field there, so it can never bring fields of its own. */
function bodyOf(body: Json | undefined, pairs: JsonObject, route: Route | undefined): Json | undefined {
  const hasPairs = Object.keys(pairs).length > 0;
  if (typeof body === 'string') {
    if (hasPairs || route?.body?.body) return asDeclared({ ...pairs, body }, route?.body);
    return route?.data?.startsWith('string') ? body : (parseJson(body) ?? body);
  }
  if (!hasPairs) return body;
  if (body === undefined || isObject(body)) return { ...asDeclared(pairs, route?.body), ...body };
  throw new WritError('invalid', `a body that is not an object leaves no place for ${Object.keys(pairs).join(', ')}`);
}

function queryOf(values: JsonObject): RestRequest['query'] {
  const text = (value: Json) => (isObject(value) ? JSON.stringify(value) : String(value));
  const entries = Object.entries(values).filter(([, value]) => value !== null);
  return Object.fromEntries(
    entries.map(([name, value]) => [name, Array.isArray(value) ? value.map(text) : text(value)]),
  );
}
