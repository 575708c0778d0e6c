import type { RestReply, RestRequest } from '@writ/engine-api';
import { hasCode, type JsonObject, WritError } from '@writ/kernel';
import type { Rest } from '../api/api.ts';

type Query = RestRequest['query'];

export interface Listing<Item> {
  readonly query?: Query;
  /** The list's name, where a page is an object. */
  readonly items?: string;
  readonly limit?: number;
  readonly keep?: (item: Item) => boolean;
}

const MOST_PAGES = 10_000;

/** One thing. Throws `not_found` if it is not there. */
export async function view<Found = JsonObject>(call: Rest, url: string, query?: Query): Promise<Found> {
  return (await call({ method: 'GET', url, query })).body as Found;
}

/** One thing, or null if it is not there. */
export async function get<Found = JsonObject>(call: Rest, url: string, query?: Query): Promise<Found | null> {
  const reply = await call({ method: 'GET', url, query, accept: [404] });
  return reply.status === 404 ? null : (reply.body as Found);
}

/** A text, such as a log, or null if it is not there or has expired. */
export async function getText(call: Rest, url: string): Promise<string | null> {
  const reply = await call({ method: 'GET', url, read: 'text', accept: [404, 410] });
  return reply.status < 400 ? String(reply.body ?? '') : null;
}

export async function send<Made = JsonObject>(
  call: Rest,
  method: RestRequest['method'],
  url: string,
  fields?: object,
): Promise<Made> {
  return (await call({ method, url, body: fields && given(fields) })).body as Made;
}

export const orNull = <Found>(reading: Promise<Found>): Promise<Found | null> =>
  reading.catch((error) => (hasCode(error, 'not_found') ? null : Promise.reject(error)));

/** The fields that have a value. */
export function given(fields: object): JsonObject {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
}

/**
 * Reads lists by the numbers of their pages. The links of a server behind a proxy often name another address than the
 * user's, where the token must not go.
 */
export function numberedPages(size: Query, hasMore: (reply: RestReply, seen: number) => boolean) {
  return async <Item = JsonObject>(call: Rest, url: string, listing: Listing<Item> = {}): Promise<Item[]> => {
    const { query, items: field, limit = Number.POSITIVE_INFINITY, keep = () => true } = listing;
    const kept: Item[] = [];
    for (let page = 1, seen = 0; page <= MOST_PAGES; page++) {
      const reply = await call({ method: 'GET', url, query: { ...query, ...size, page } });
      const items = (field ? (reply.body as JsonObject | null)?.[field] : reply.body) ?? [];
      if (!Array.isArray(items)) throw new WritError('request_failed', `the reply to GET ${url} holds no list`);
      seen += items.length;
      kept.push(...(items as Item[]).filter(keep));
      if (items.length === 0 || kept.length >= limit || !hasMore(reply, seen)) return kept.slice(0, limit);
    }
    throw new WritError('too_large', `${url} has more than ${MOST_PAGES} pages`, {
      hint: 'Narrow the list, or give a limit.',
    });
  };
}

/** Refuses a parameter that this forge cannot honour, since leaving it out would do something else than was asked. */
export function refuseAny(product: string, fields: object): void {
  const [name] = Object.entries(fields).find(([, value]) => value !== undefined && value !== false) ?? [];
  if (name)
    throw new WritError('invalid', `${product} has no counterpart of "${name}" here`, { hint: 'Leave it out.' });
}
