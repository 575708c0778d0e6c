import type { Calls, RestRequest } from '@writ/engine-api';
import type { JsonObject } from '@writ/kernel';
import { capOf, capped } from './caps.ts';

export type Rest = Calls['rest'];
type Query = RestRequest['query'];

export interface Listing<Item> {
  readonly query?: Query;
  /** The list's name, where a page is an object. */
  readonly items?: string;
  readonly limit?: number;
  readonly keep?: (item: Item) => boolean;
}

export const LARGEST_PAGE = 100;

/** One thing. Throws `not_found` if it is not there. */
export async function view<Found = JsonObject>(call: Rest, url: string, query?: Query): Promise<Found> {
  return (await call({ method: 'GET', url, query })).body as Found;
}

/** One thing, or null if it is not there. */
export async function get<Found = JsonObject>(call: Rest, url: string, query?: Query): Promise<Found | null> {
  const reply = await call({ method: 'GET', url, query, accept: [404] });
  return reply.status === 404 ? null : (reply.body as Found);
}

/** Every page of a list, or as many as `limit` needs. One that GitHub may have cut short is an error. */
export async function list<Item = JsonObject>(call: Rest, url: string, listing: Listing<Item> = {}): Promise<Item[]> {
  const { query, ...pages } = listing;
  const per_page = pages.keep ? LARGEST_PAGE : Math.min(pages.limit ?? LARGEST_PAGE, LARGEST_PAGE);
  const reply = await call({ method: 'GET', url, query: { ...query, per_page }, pages: pages as RestRequest['pages'] });
  const items = reply.body as Item[];
  if (items.length === capOf(url, query) && items.length !== pages.limit) throw capped(url, items.length);
  return items;
}

export async function send<Made = JsonObject>(
  call: Rest,
  method: RestRequest['method'],
  url: string,
  fields?: object,
): Promise<Made> {
  return (await call({ method, url, body: fields && given(fields) })).body as Made;
}

/** The fields that have a value. */
export function given(fields: object): JsonObject {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
}
