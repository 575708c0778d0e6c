import type { KeyRange, SearchIndex, Store } from '@writ/engine-api';
import { WritError } from '@writ/kernel';
import { catchUp, damagedRuns } from './catch-up.ts';
import { type AuditEntry, keyAt } from './entry.ts';
import { type Filter, type Filters, filtersOf } from './filters.ts';

export interface Search extends Filters {
  /** Milliseconds since 1970. `since` is within the search, and `until` is not. */
  readonly since?: number | undefined;
  readonly until?: number | undefined;
  readonly limit: number;
  readonly cursor?: string | undefined;
  readonly reindex?: boolean | undefined;
}

const CURSOR = /^[0-9a-z]{10}\.[!-~]+$/;
const ABOVE_ALL = '~';
const MOST_KEYS = 2000;

/** A page of the actions that pass every filter, newest first. Only for Writ's own packages. */
export async function searchActions(store: Store, search: Search) {
  const { index } = store;
  const { since = 0, until, limit, cursor = ABOVE_ALL } = search;
  if (!index) throw new WritError('invalid', 'this store has no index to search', { hint: 'See: writ audit export' });
  if (search.cursor !== undefined && !CURSOR.test(cursor))
    throw new WritError('invalid', `"${cursor}" is not a cursor`);
  await catchUp(store, index, search.reindex);

  const end = until === undefined ? ABOVE_ALL : keyAt(until);
  const [below = end] = [cursor, end].sort();
  const range = { from: keyAt(since), below, limit: Math.min(limit + 1, MOST_KEYS) };
  const found: { key: string; entry: AuditEntry }[] = [];
  for await (const match of matches(index, await filtersOf(index, search), range)) if (found.push(match) > limit) break;
  return {
    entries: found.slice(0, limit).map(({ entry }) => entry),
    cursor: found.length > limit ? found[limit - 1]?.key : undefined,
    damaged: await damagedRuns(store),
  };
}

/** Goes back through time, and at each stretch reads only the rows of the filter that has the fewest there. */
async function* matches(index: SearchIndex, filters: readonly Filter[], first: KeyRange) {
  const indexed = filters.flatMap(({ terms }) => (terms ? [terms] : []));
  for (let range = first; ; ) {
    const lists = await Promise.all(
      (indexed.length > 0 ? indexed : [undefined]).map((terms) => index.keys(terms, range)),
    );
    const keys = lists.reduce((a, b) => (isSparser(a, b) ? a : b));
    for (const { key, body } of await index.rows(keys)) {
      const entry: AuditEntry = JSON.parse(body);
      if (filters.every(({ accepts }) => accepts(entry))) yield { key, entry };
    }
    const below = keys[range.limit - 1];
    if (below === undefined) return;
    range = { from: range.from, below, limit: Math.min(range.limit * 2, MOST_KEYS) };
  }
}

/** It has run out sooner, or reaches further back. */
const isSparser = (a: readonly string[], b: readonly string[]) =>
  a.length === b.length ? (a.at(-1) ?? '') < (b.at(-1) ?? '') : a.length < b.length;
