import type { Calls, RestReply, RestRequest } from '@writ/engine-api';
import { nextLink } from '@writ/engine-api/internal';
import { digest, isObject, type Json, WritError } from '@writ/kernel';
import { type Paging, plainName, type Route } from '../table/route.ts';

type Query = NonNullable<RestRequest['query']>;
/** A page, with the query that asked for it and the number of items so far. */
type Page = {
  readonly query: Query;
  readonly reply: RestReply;
  readonly items: readonly Json[];
  readonly count: number;
};

const MOST_PAGES = 10_000;
/** What replies call these things, as `plainName` spells it, the likeliest first. */
const NEXT = [
  /^next(cursor|pagetoken|token|marker)$/,
  /^next(page|link|url|pageurl)?$/,
  /^(endcursor|continue|continuationtoken|after|cursor)$/,
];
const HAS_MORE = [/^(has)?(more|next|nextpage)$/];

/** Every item of a list, or the first `limit`. A list is complete or it is an error, never silently short. */
export async function readList(route: Route, request: RestRequest, limit: number | undefined, call: Calls['rest']) {
  const { paging, list } = route;
  const field = typeof list === 'string' ? list : undefined;
  if (!paging) return (await call({ ...request, pages: { items: field, limit } })).body;

  const most = limit ?? Number.POSITIVE_INFINITY;
  const size = paging.size && Math.min(paging.size.most, most);
  const first = { page: paging.first ?? 1, offset: 0, cursor: request.query?.[paging.name] }[paging.by];
  const what = `${request.method} ${request.url}`;
  const all: Json[] = [];
  const seen = new Set<string>();
  let query: Query | undefined = {
    ...request.query,
    [paging.name]: first,
    ...(paging.size && { [paging.size.name]: size }),
  };
  while (query && all.length < most) {
    if (seen.size >= MOST_PAGES) {
      throw new WritError('too_large', `${what} has more than ${MOST_PAGES} pages`, {
        hint: 'Narrow the list, or give a limit.',
      });
    }
    const reply = await call({ ...request, query });
    const items = (field !== undefined && isObject(reply.body) ? reply.body[field] : reply.body) ?? [];
    if (!Array.isArray(items)) throw new WritError('request_failed', `the reply to ${what} holds no list`);
    const mark = digest(items.length > 0 ? items : JSON.stringify(query));
    if (seen.has(mark)) {
      // A server that ignores the page's number has given all that it has, unless it filled the page.
      if (paging.by !== 'cursor' && seen.size === 1 && items.length < (size ?? 0) && !promisesMore(reply)) break;
      throw new WritError('request_failed', `the pages of ${what} repeat, so the list cannot be read to its end`);
    }
    seen.add(mark);
    for (const item of items) all.push(item);
    query = nextQuery(paging, { query, reply, items, count: all.length });
    if (!query && promisesMore(reply) && all.length < most)
      throw new WritError('request_failed', `${what} says that it has more pages, but not how to ask for them`);
  }
  return all.slice(0, most);
}

function nextQuery({ by, name }: Paging, { query, reply, items, count }: Page): Query | undefined {
  const { link = '', 'x-total-count': total, 'x-next-cursor': inHeader } = reply.headers;
  const next = nextLink(link) ?? inHeader ?? fieldOf(reply.body, NEXT, (value) => typeof value !== 'boolean');
  const hasMore = hasMoreOf(reply);
  if (hasMore === false) return undefined;
  if (typeof next === 'string' && /^(https?:\/\/|[/?]).*=/.test(next) && next.includes('?')) return queryIn(next);
  if (by === 'cursor') {
    const last = items.at(-1);
    const cursor = next === undefined && hasMore && isObject(last) ? last.id : next;
    return cursor && typeof cursor !== 'object' ? { ...query, [name]: cursor } : undefined;
  }
  const hasEnded = next === null || /rel="?(prev|first|last)/.test(link) || count >= Number(total || Number.NaN);
  if (items.length === 0 || (hasEnded && !hasMore)) return undefined;
  return { ...query, [name]: by === 'page' ? Number(query[name]) + 1 : count };
}

const hasMoreOf = ({ body }: RestReply) => fieldOf(body, HAS_MORE, (value) => typeof value === 'boolean');
const promisesMore = (reply: RestReply) => hasMoreOf(reply) === true || !!nextLink(reply.headers.link ?? '');

/** A field of a page, or of a map in it such as `meta`. */
function fieldOf(body: Json, names: readonly RegExp[], fits: (value: Json) => boolean): Json | undefined {
  const maps = isObject(body) ? [body, ...Object.values(body).filter(isObject)] : [];
  const fields = maps.flatMap((map) => Object.entries(map)).filter(([, value]) => !isObject(value) && fits(value));
  return names.flatMap((pattern) => fields.filter(([name]) => pattern.test(plainName(name))))[0]?.[1];
}

/** Only a link's query is used, so no reply can lead the request to another address. */
function queryIn(link: string): Query {
  const search = new URLSearchParams(link.slice(link.indexOf('?')));
  return Object.fromEntries([...search.keys()].map((name) => [name, search.getAll(name)]));
}
