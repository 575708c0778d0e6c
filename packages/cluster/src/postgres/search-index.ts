import type { SearchIndex } from '@writ/engine-api';
import type { Database } from './database.ts';

export const SEARCH_TABLES = `
  CREATE TABLE writ.search_rows (key text COLLATE "C" PRIMARY KEY, version bigint NOT NULL, body text);
  CREATE TABLE writ.search_terms (term text COLLATE "C" PRIMARY KEY);
  CREATE TABLE writ.search_keys (term text COLLATE "C", key text COLLATE "C", PRIMARY KEY (term, key));
  CREATE TABLE writ.search_progress (chain text PRIMARY KEY, seq bigint NOT NULL);`;

/** Each table is written in the order of its key, so that two processes that save the same rows take turns. */
const SAVE = `
  WITH given AS (SELECT * FROM json_to_recordset($1) AS given (key text, version bigint, body text, terms text[])),
  saved AS (
    INSERT INTO writ.search_rows SELECT key, version, body FROM given ORDER BY key
    ON CONFLICT (key) DO UPDATE SET version = excluded.version, body = excluded.body
    WHERE search_rows.version < excluded.version),
  keyed AS (INSERT INTO writ.search_keys SELECT unnest(terms), key FROM given ORDER BY 1, 2 ON CONFLICT DO NOTHING),
  named AS (INSERT INTO writ.search_terms SELECT DISTINCT unnest(terms) FROM given ORDER BY 1 ON CONFLICT DO NOTHING)
  INSERT INTO writ.search_progress SELECT * FROM unnest($2::text[], $3::bigint[]) ORDER BY 1
  ON CONFLICT (chain) DO UPDATE SET seq = greatest(search_progress.seq, excluded.seq)`;

const IN_RANGE = 'key >= $1 AND key < $2 ORDER BY key DESC LIMIT $3';
const KEYS_OF_TERMS = `
  SELECT DISTINCT key FROM unnest($4::text[]) AS wanted,
    LATERAL (SELECT key FROM writ.search_keys WHERE term = wanted AND ${IN_RANGE}) AS newest
  ORDER BY key DESC LIMIT $3`;

export function openSearchIndex(db: Database): SearchIndex {
  return {
    async progress(chains) {
      const sql = 'SELECT chain, seq FROM writ.search_progress WHERE chain = ANY ($1)';
      const rows = await db.query<{ chain: string; seq: number }>(sql, chains);
      return new Map(rows.map(({ chain, seq }) => [chain, seq]));
    },
    async save(rows, progress) {
      await db.query(SAVE, JSON.stringify(rows), [...progress.keys()], [...progress.values()]);
    },
    async terms(pattern, limit) {
      const like = pattern.replace(/[\\%_]/g, '\\$&').replaceAll('*', '%');
      const sql = 'SELECT term FROM writ.search_terms WHERE term LIKE $1 LIMIT $2';
      return (await db.query<{ term: string }>(sql, like, limit)).map(({ term }) => term);
    },
    async keys(terms, { from, below, limit }) {
      const rows = terms
        ? await db.query<{ key: string }>(KEYS_OF_TERMS, from, below, limit, terms)
        : await db.query<{ key: string }>(`SELECT key FROM writ.search_rows WHERE ${IN_RANGE}`, from, below, limit);
      return rows.map(({ key }) => key);
    },
    rows: (keys) =>
      db.query(
        'SELECT key, body FROM writ.search_rows WHERE key = ANY ($1) AND body IS NOT NULL ORDER BY key DESC',
        keys,
      ),
    async clear() {
      await db.query('TRUNCATE writ.search_progress, writ.search_rows, writ.search_terms, writ.search_keys');
    },
  };
}
