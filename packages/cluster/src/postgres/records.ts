import type { Records } from '@writ/engine-api';
import type { Database } from './database.ts';

type Row = { readonly key: string; readonly value: string };

export function openRecords(db: Database, collection: string): Records {
  const upsert = (kept: 'excluded' | 'records', key: string, value: unknown) =>
    db.query<Row>(
      `INSERT INTO writ.records VALUES ($1, $2, $3)
       ON CONFLICT (collection, key) DO UPDATE SET value = ${kept}.value RETURNING value`,
      ...[collection, key, JSON.stringify(value)],
    );
  const parsed = ([row]: Row[]) => row && JSON.parse(row.value);
  return {
    get: (key) =>
      db.query<Row>('SELECT value FROM writ.records WHERE collection = $1 AND key = $2', collection, key).then(parsed),
    put: async (key, value) => void (await upsert('excluded', key, value)),
    putIfAbsent: (key, value) => upsert('records', key, value).then(parsed),
    delete: async (key) =>
      void (await db.query('DELETE FROM writ.records WHERE collection = $1 AND key = $2', collection, key)),
    async list(prefix = '') {
      const sql = 'SELECT key, value FROM writ.records WHERE collection = $1 AND starts_with(key, $2) ORDER BY key';
      const rows = await db.query<Row>(sql, collection, prefix);
      return rows.map(({ key, value }) => ({ key, value: JSON.parse(value) }));
    },
  };
}
