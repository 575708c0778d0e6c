import type { OperationContext, RestRequest } from '@writ/engine-api';
import { type Json, WritError } from '@writ/kernel';
import type { Route } from '@writ/openapi';
import { list } from '../rest/requests.ts';
import { search } from '../rest/search.ts';

/** GitHub answers a read with 202 while it computes the result, as it does for statistics. */
const COMPUTING_PAUSES_MS = [1000, 2000, 4000, 8000, 15_000, 30_000];

/** Sends a route's request, and gives its whole result. */
export async function performRoute(
  { list: items }: Route,
  request: RestRequest,
  limit: number | undefined,
  { call, sleep }: OperationContext<'rest'>,
): Promise<Json> {
  const { method, url, query } = request;
  if (url.startsWith('/search/')) return search(call, url, { query, limit });
  if (items) return list(call, url, { query, limit, ...(items !== true && { items }) });
  for (const pause of [0, ...COMPUTING_PAUSES_MS]) {
    if (pause > 0) await sleep(pause);
    const reply = await call(request);
    if (method !== 'GET' || reply.status !== 202) return reply.body;
  }
  throw new WritError('timeout', `GitHub is still computing ${url} after a minute`, {
    hint: 'Try again later.',
    retryable: true,
  });
}
