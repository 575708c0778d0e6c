import type { Classified } from '@writ/engine-api';
import { segmentsOf } from '@writ/forges';
import type { JsonObject } from '@writ/kernel';
import type { Match } from '@writ/openapi';
import { REPOSITORY } from '../rest/path.ts';
import { matchRoute } from '../routes/match.ts';
import { classifyDocument } from './graphql.ts';
import { action } from './names.ts';
import { classifyRoute } from './route.ts';

interface ApiRequest {
  readonly method: string;
  /** Below the root of the REST API, with any query. */
  readonly path: string;
  /** The body's fields, or undefined if it cannot be read. */
  readonly fields: JsonObject | undefined;
}

/** What a request to the API does, whether it comes from `api`, the http provider or `gh api`. */
export async function classifyApiRequest({ method, path, fields }: ApiRequest): Promise<Classified[]> {
  const verb = method.toUpperCase();
  const reads = verb === 'GET' || verb === 'HEAD';
  const segments = segmentsOf(path);
  const query = Object.fromEntries(new URLSearchParams(/\?([^#]*)/.exec(path)?.[1]));
  // GitHub reads some fields from the query too, and it is not stated which place wins.
  const ambiguous = Object.keys(query).some((name) => fields && name in fields);
  const all = fields && !ambiguous ? { ...query, ...fields } : undefined;

  if (!reads && segments?.join('/') === 'graphql') return classifyDocument(all?.query, all?.variables);
  const match = findRoute(verb, path);
  if (match) return classifyRoute(match, all);
  const repo = segments?.[0] === 'repos' ? segments.slice(1, 3).join('/') : '';
  const resource = REPOSITORY.test(repo) ? repo : undefined;
  if (reads) return [action('api', { effect: 'read', resource })];
  return [action('api', { effect: 'destroy', resource, detail: 'a request that Writ cannot classify' })];
}

export function findRoute(verb: string, path: string): Match | undefined {
  const segments = segmentsOf(path);
  if (!segments) return undefined;
  // A repository also answers to its id, which says nothing of its name.
  const named = segments[0] === 'repositories' && segments[1] ? ['repos', '?', '?', ...segments.slice(2)] : segments;
  // GitHub takes POST in place of PATCH.
  return (
    matchRoute(verb === 'HEAD' ? 'GET' : verb, named) ?? (verb === 'POST' ? matchRoute('PATCH', named) : undefined)
  );
}
