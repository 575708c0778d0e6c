import { WritError } from '@writ/kernel';
import type { Database } from './database.ts';

/** Each takes a store one version on. Add to the end, and never change one that has been released. */
const MIGRATIONS: readonly string[] = [
  `CREATE TABLE runs (
     seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, capability TEXT NOT NULL, project TEXT NOT NULL,
     actor TEXT NOT NULL, status TEXT NOT NULL, started_at INTEGER NOT NULL, ended_at INTEGER, wake_at INTEGER);
   CREATE INDEX runs_by_status ON runs (status);
   CREATE INDEX runs_by_project ON runs (project, status);
   CREATE INDEX runs_by_capability ON runs (capability, status);
   CREATE INDEX runs_by_project_capability ON runs (project, capability, status);
   CREATE TABLE entries (run TEXT, seq INTEGER, body TEXT NOT NULL, hash TEXT NOT NULL, PRIMARY KEY (run, seq))
     WITHOUT ROWID;
   CREATE TABLE blobs (hash TEXT PRIMARY KEY, text TEXT NOT NULL);
   CREATE TABLE ledger (seq INTEGER PRIMARY KEY, body TEXT NOT NULL, hash TEXT NOT NULL);
   CREATE TABLE owners (run TEXT PRIMARY KEY, token TEXT NOT NULL) WITHOUT ROWID;
   CREATE TABLE messages (id INTEGER PRIMARY KEY AUTOINCREMENT, run TEXT NOT NULL, body TEXT NOT NULL);
   CREATE INDEX messages_by_run ON messages (run);
   CREATE TABLE tickets (
     seq INTEGER PRIMARY KEY, lock TEXT NOT NULL, run TEXT NOT NULL, step TEXT NOT NULL, UNIQUE (run, lock, step));
   CREATE INDEX tickets_by_lock ON tickets (lock);
   CREATE TABLE records (collection TEXT, key TEXT, value TEXT NOT NULL, PRIMARY KEY (collection, key))
     WITHOUT ROWID;`,
  `CREATE TABLE search_rows (key TEXT PRIMARY KEY, version INTEGER NOT NULL, body TEXT) WITHOUT ROWID;
   CREATE TABLE search_terms (term TEXT PRIMARY KEY) WITHOUT ROWID;
   CREATE TABLE search_keys (term TEXT, key TEXT, PRIMARY KEY (term, key)) WITHOUT ROWID;
   CREATE TABLE search_progress (chain TEXT PRIMARY KEY, seq INTEGER NOT NULL) WITHOUT ROWID;`,
];

/** Brings an empty or older store to this version's format. A newer one is refused and left as it is. */
export function migrate(db: Database): void {
  const found = readVersion(db);
  db.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA fullfsync = ON');
  // A checkpoint waits for the disk three times, and by default comes every 400 steps or so.
  db.exec('PRAGMA wal_autocheckpoint = 4000');
  if (found === MIGRATIONS.length) return;
  db.write(() => {
    // Another process may have got here first.
    for (const migration of MIGRATIONS.slice(readVersion(db))) db.exec(migration);
    db.exec(`PRAGMA user_version = ${MIGRATIONS.length}`);
  });
}

function readVersion(db: Database): number {
  const version = db.get<{ user_version: number }>('PRAGMA user_version')?.user_version ?? 0;
  if (version <= MIGRATIONS.length) return version;
  throw new WritError(
    'store_newer',
    `the store ${db.file} has format ${version}, and this version of Writ reads up to ${MIGRATIONS.length}`,
    { hint: 'Upgrade Writ, or set WRIT_HOME to another folder.' },
  );
}
