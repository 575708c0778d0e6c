import type { RestRequest } from '@writ/engine-api';
import type { Listing, Rest } from '@writ/forges';
import type { JsonObject } from '@writ/kernel';
import { capOf, capped } from './caps.ts';

export const LARGEST_PAGE = 100;

/** Every page of a list, or as many as `limit` needs. One that GitHub may have cut short is an error. */
export async function list<Item = JsonObject>(call: Rest, url: string, listing: Listing<Item> = {}): Promise<Item[]> {
  const { query, ...pages } = listing;
  const per_page = pages.keep ? LARGEST_PAGE : Math.min(pages.limit ?? LARGEST_PAGE, LARGEST_PAGE);
  const reply = await call({ method: 'GET', url, query: { ...query, per_page }, pages: pages as RestRequest['pages'] });
  const items = reply.body as Item[];
  if (items.length === capOf(url, query) && items.length !== pages.limit) throw capped(url, items.length);
  return items;
}
