import type { BlobDrop } from '@writ/engine-api';
import { Database } from './database.ts';

const NAMED = /"hash":"([0-9a-f]{64})"/g;

export function readBlob(db: Database, hash: string): string | undefined {
  const sql = 'SELECT text, octet_length(text) AS bytes FROM blobs WHERE hash = ?';
  const row = db.get<{ text: string; bytes: number }>(sql, hash);
  if (!row || Buffer.byteLength(row.text) === row.bytes) return row?.text;
  // node:sqlite may end text at a NUL.
  const whole = db.get<{ bytes: Uint8Array }>('SELECT CAST(text AS BLOB) AS bytes FROM blobs WHERE hash = ?', hash);
  return whole && Buffer.from(whole.bytes).toString();
}

/** A caller may keep an event, and read its output after the store is closed. */
export function readBlobNow(db: Database, hash: string): string | undefined {
  const open = db.isOpen ? db : new Database(db.file);
  try {
    return open.blocking(() => readBlob(open, hash));
  } finally {
    if (open !== db) open.close();
  }
}

export async function dropBlobs(db: Database, request: BlobDrop) {
  // In one transaction, since a run may begin to use a blob at any moment.
  const drop = () => {
    const unused = unusedBlobs(db, request);
    for (const { hash } of unused) db.run('DELETE FROM blobs WHERE hash = ?', hash);
    return unused;
  };
  const dropped = await db.whenFree(() => (request.dryRun ? unusedBlobs(db, request) : db.writeSynced(drop)));
  if (!request.dryRun) await db.whenFree(() => shrink(db));
  return { values: dropped.length, bytes: dropped.reduce((sum, { bytes }) => sum + bytes, 0) };
}

function unusedBlobs(db: Database, { hashes, ignoring }: BlobDrop): { hash: string; bytes: number }[] {
  const sql = 'SELECT hash, octet_length(text) AS bytes FROM blobs WHERE hash IN (SELECT value FROM json_each(?))';
  const stored = db.all<{ hash: string; bytes: number }>(sql, JSON.stringify(hashes));
  if (stored.length === 0) return [];
  const ignored = new Set(ignoring);
  const used = new Set<string | undefined>();
  const naming = db.each<{ run: string; body: string }>(`SELECT run, body FROM entries WHERE instr(body, '"hash":"')`);
  for (const { run, body } of naming)
    if (!ignored.has(run)) for (const [, hash] of body.matchAll(NAMED)) used.add(hash);
  return stored.filter(({ hash }) => !used.has(hash));
}

/** SQLite keeps freed pages, and what they held, until the file is written anew. */
function shrink(db: Database): void {
  if (db.get<{ freelist_count: number }>('PRAGMA freelist_count')?.freelist_count) db.exec('VACUUM');
  db.exec('PRAGMA wal_checkpoint(TRUNCATE)');
}
