import type { IndexRow, KeyRange, SearchIndex } from '@writ/engine-api';
import type { Database } from './database.ts';

const TABLES = ['search_rows', 'search_terms', 'search_keys', 'search_progress'];
const IN_LIST = 'IN (SELECT value FROM json_each(?))';
const IN_RANGE = 'key >= ? AND key < ? ORDER BY key DESC LIMIT ?';

export function openSearchIndex(db: Database): SearchIndex {
  return {
    progress: (chains) =>
      db.whenFree(() => {
        const sql = `SELECT chain, seq FROM search_progress WHERE chain ${IN_LIST}`;
        const rows = db.all<{ chain: string; seq: number }>(sql, JSON.stringify(chains));
        return new Map(rows.map(({ chain, seq }) => [chain, seq]));
      }),
    save: (rows, progress) => db.whenFree(() => db.write(() => save(db, rows, progress))),
    terms: (pattern, limit) =>
      db.whenFree(() => {
        // No UTF-8 text holds the byte 0xff, so this bound lies above every term with the prefix.
        const sql = `SELECT term FROM search_terms WHERE term >= ? AND term < ? || x'ff' AND +term GLOB ? LIMIT ?`;
        const [prefix = ''] = pattern.split('*');
        const rows = db.all<{ term: string }>(sql, prefix, prefix, pattern.replace(/[[?]/g, '[$&]'), limit);
        return rows.map(({ term }) => term);
      }),
    keys: (terms, range) => db.whenFree(() => keysOf(db, terms, range)),
    rows: (keys) =>
      db.whenFree(() => {
        const sql = `SELECT key, body FROM search_rows WHERE key ${IN_LIST} AND body NOT NULL ORDER BY key DESC`;
        return db.all<{ key: string; body: string }>(sql, JSON.stringify(keys)).map((row) => ({ ...row }));
      }),
    clear: () => db.whenFree(() => db.write(() => db.exec(TABLES.map((name) => `DELETE FROM ${name};`).join('')))),
  };
}

function save(db: Database, rows: readonly IndexRow[], progress: ReadonlyMap<string, number>): void {
  for (const { key, version, body, terms } of rows) {
    db.run(
      `INSERT INTO search_rows VALUES (?, ?, ?)
       ON CONFLICT DO UPDATE SET version = excluded.version, body = excluded.body WHERE version < excluded.version`,
      ...[key, version, body],
    );
    for (const term of terms) db.run('INSERT OR IGNORE INTO search_keys VALUES (?, ?)', term, key);
  }
  for (const term of new Set(rows.flatMap(({ terms }) => terms)))
    db.run('INSERT OR IGNORE INTO search_terms VALUES (?)', term);
  for (const [chain, seq] of progress)
    db.run(
      'INSERT INTO search_progress VALUES (?, ?) ON CONFLICT DO UPDATE SET seq = max(seq, excluded.seq)',
      chain,
      seq,
    );
}

function keysOf(db: Database, terms: readonly string[] | undefined, { from, below, limit }: KeyRange): string[] {
  type Row = { key: string };
  const rows = terms
    ? terms.flatMap((term) =>
        db.all<Row>(`SELECT key FROM search_keys WHERE term = ? AND ${IN_RANGE}`, term, from, below, limit),
      )
    : db.all<Row>(`SELECT key FROM search_rows WHERE ${IN_RANGE}`, from, below, limit);
  return [...new Set(rows.map(({ key }) => key))].sort().reverse().slice(0, limit);
}
