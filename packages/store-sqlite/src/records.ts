import type { Records } from '@writ/engine-api';
import type { Json } from '@writ/kernel';
import type { Database } from './database.ts';

/** Changes are synced: a revoked token or a delivery already seen must not come back after a power cut. */
export function openRecords(db: Database, collection: string): Records {
  const get = (key: string): Json | undefined => {
    const row = db.get<{ value: string }>(
      'SELECT value FROM records WHERE collection = ? AND key = ?',
      collection,
      key,
    );
    return row && JSON.parse(row.value);
  };
  const put = (key: string, value: Json) => {
    db.run('INSERT OR REPLACE INTO records VALUES (?, ?, ?)', collection, key, JSON.stringify(value));
  };
  const putIfAbsent = (key: string, value: Json) => {
    const present = get(key);
    if (present !== undefined) return present;
    put(key, value);
    return value;
  };
  const remove = (key: string) => {
    db.run('DELETE FROM records WHERE collection = ? AND key = ?', collection, key);
  };
  const list = (prefix = '') => {
    // No UTF-8 text holds the byte 0xff, so this bound lies above every key with the prefix.
    const sql = `SELECT key, value FROM records WHERE collection = ? AND key >= ? AND key < ? || x'ff' ORDER BY key`;
    const rows = db.all<{ key: string; value: string }>(sql, collection, prefix, prefix);
    return rows.map(({ key, value }) => ({ key, value: JSON.parse(value) as Json }));
  };
  const synced = <T>(change: () => T) => db.whenFree(() => db.writeSynced(change));

  return {
    get: (key) => db.whenFree(() => get(key)),
    list: (prefix) => db.whenFree(() => list(prefix)),
    put: (key, value) => synced(() => put(key, value)),
    putIfAbsent: (key, value) => synced(() => putIfAbsent(key, value)),
    delete: (key) => synced(() => remove(key)),
  };
}
