import { join } from 'node:path';
import type { Entry, Journal, Page, RunQuery, Store, Ticket } from '@writ/engine-api';
import { type JsonObject, WritError } from '@writ/kernel';
import { findDamage } from './check.ts';
import { Database } from './database.ts';
import { guard, storeFailure } from './failure.ts';
import { migrate } from './format.ts';
import { openJournal } from './journal.ts';
import { Locks } from './locks.ts';
import { acquire, release } from './owners.ts';
import { openRecords } from './records.ts';
import { listRuns } from './runs.ts';
import { leaveTurn, takeTurn } from './turns.ts';

/**
 * Opens the store in the folder `home`, creating it if need be. Any number of processes on one machine may share it.
 * Throws `store_newer` for a store that a later version of Writ has written, and `store_failed` for any other fault.
 */
export async function openSqliteStore({ home }: { readonly home: string }): Promise<Store> {
  const file = join(home, 'writ.db');
  let db: Database | undefined;
  try {
    const locks = new Locks(join(home, 'owners'));
    db = new Database(file);
    await migrate(db);
    return assemble(db, locks);
  } catch (error) {
    db?.close();
    throw storeFailure(file, error);
  }
}

function assemble(db: Database, locks: Locks): Store {
  const { file } = db;
  const journals = new Map<string, Journal>();

  const own = (run: string, expected: 'new' | 'existing') => {
    const token = acquire(db, locks, run, expected);
    if (token === undefined) return undefined;
    const giveUp = () => {
      journals.delete(token);
      release(db, locks, run, token);
    };
    try {
      journals.set(token, openJournal(db, run, giveUp));
    } catch (error) {
      giveUp();
      throw error;
    }
    return journals.get(token);
  };

  return {
    create: guard(file, (run: string) => {
      const journal = own(run, 'new');
      if (!journal) throw new WritError('conflict', `there is already a run ${run}`);
      return journal;
    }),
    claim: guard(file, (run: string) => own(run, 'existing')),
    entries: guard(file, (run: string, { after = 0, limit = -1 }: Page = {}) => {
      const sql = 'SELECT seq, body, hash FROM entries WHERE run = ? AND seq > ? ORDER BY seq LIMIT ?';
      return db.all<Entry>(sql, run, after, limit).map(toEntry);
    }),
    ledger: guard(file, ({ after = 0, limit = -1 }: Page = {}) => {
      const sql = 'SELECT seq, body, hash FROM ledger WHERE seq > ? ORDER BY seq LIMIT ?';
      return db.all<Entry>(sql, after, limit).map(toEntry);
    }),
    blob: guard(file, (hash: string) => {
      // Read as bytes, since node:sqlite may end text at a NUL.
      const row = db.get<{ bytes: Uint8Array }>('SELECT CAST(text AS BLOB) AS bytes FROM blobs WHERE hash = ?', hash);
      return row && new TextDecoder('utf-8', { ignoreBOM: true }).decode(row.bytes);
    }),
    runs: guard(file, (query?: RunQuery) => listRuns(db, locks, query)),
    post: guard(file, (run: string, message: JsonObject) =>
      db.writeSynced(() => db.run('INSERT INTO messages VALUES (NULL, ?, ?)', run, JSON.stringify(message))),
    ),
    inbox: guard(file, (run: string) => {
      const rows = db.all<{ id: number; body: string }>('SELECT id, body FROM messages WHERE run = ? ORDER BY id', run);
      return rows.map(({ id, body }) => ({ id, body: JSON.parse(body) as JsonObject }));
    }),
    takeTurn: guard(file, (lock: string, ticket: Ticket) => takeTurn(db, locks, lock, ticket)),
    leaveTurn: guard(file, (lock: string, ticket: Ticket) => leaveTurn(db, lock, ticket)),
    records: (collection) => openRecords(db, collection),
    check: guard(file, () => findDamage(db)),
    async close() {
      for (const journal of journals.values()) await journal.release();
      db.close();
    },
  };
}

/** node:sqlite's rows have no prototype, which callers do not expect. */
const toEntry = ({ seq, body, hash }: Entry): Entry => ({ seq, body, hash });
