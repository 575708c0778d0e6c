import { type Listing, type Rest, view } from '@writ/forges';
import { type Json, WritError } from '@writ/kernel';
import { capped } from './caps.ts';
import { LARGEST_PAGE } from './requests.ts';

type Page = { readonly total_count: number; readonly incomplete_results: boolean; readonly items: readonly Json[] };

const MOST_RESULTS = 1000;

/** The results of a search. Only its pages say whether some are missing, so they are read here, one by one. */
export async function search(
  call: Rest,
  url: string,
  { query, limit = Number.POSITIVE_INFINITY }: Listing<Json>,
): Promise<Json[]> {
  const per_page = Math.min(limit, LARGEST_PAGE);
  const found: Json[] = [];
  for (let page = 1; ; page++) {
    const { total_count, incomplete_results, items } = await view<Page>(call, url, { ...query, per_page, page });
    const wanted = Math.min(limit, total_count);
    if (wanted > MOST_RESULTS) throw capped(url, MOST_RESULTS);
    found.push(...items);
    if (found.length >= limit) return found.slice(0, limit);
    if (incomplete_results) {
      throw new WritError('timeout', `GitHub ran out of time for ${url}, and may have missed results`, {
        hint: 'Narrow the query, or give a limit.',
        retryable: true,
      });
    }
    if (page * per_page >= wanted) return found;
  }
}
