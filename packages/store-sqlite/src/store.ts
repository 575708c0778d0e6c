import { join } from 'node:path';
import type { Entry, Journal, Page, RunQuery, Store, Ticket } from '@writ/engine-api';
import { type JsonObject, WritError } from '@writ/kernel';
import { dropBlobs, readBlob, readBlobNow } from './blobs.ts';
import { findDamage } from './check.ts';
import { Database } from './database.ts';
import { storeFailure } from './failure.ts';
import { migrate } from './format.ts';
import { openJournal } from './journal.ts';
import { Lengths } from './lengths.ts';
import { Locks } from './locks.ts';
import { acquire, release } from './owners.ts';
import { openRecords } from './records.ts';
import { listRuns } from './runs.ts';
import { openSearchIndex } from './search-index.ts';
import { leaveTurn, queueHeads, takeTurn } from './turns.ts';

/**
 * Opens the store in the folder `home`, creating it if need be. Any number of processes on one machine may share it.
 * Throws `store_newer` for a store that a later version of Writ has written, and `store_failed` for any other fault.
 */
export async function openSqliteStore({ home }: { readonly home: string }): Promise<Store> {
  const file = join(home, 'writ.db');
  let db: Database | undefined;
  try {
    const locks = new Locks(join(home, 'owners'));
    const lengths = new Lengths(join(home, 'lengths'));
    db = new Database(file);
    return await assemble(db, locks, lengths);
  } catch (error) {
    db?.close();
    throw storeFailure(file, error);
  }
}

async function assemble(db: Database, locks: Locks, lengths: Lengths): Promise<Store> {
  await db.whenFree(() => migrate(db));
  const journals = new Map<string, Journal>();
  const guard =
    <Args extends unknown[], T>(work: (...args: Args) => T) =>
    (...args: Args) =>
      db.whenFree(() => work(...args));

  async function own(run: string, expected: 'new' | 'existing') {
    const token = await db.whenFree(() => acquire(db, locks, run, expected));
    if (token === undefined) return undefined;
    const giveUp = () => release(db, locks, run, token).then(() => void journals.delete(token));
    try {
      journals.set(token, await db.whenFree(() => openJournal(db, lengths, run, giveUp)));
    } catch (error) {
      await giveUp();
      throw error;
    }
    return journals.get(token);
  }

  return {
    async create(run) {
      const journal = await own(run, 'new');
      if (!journal) throw new WritError('conflict', `there is already a run ${run}`);
      if (!journal.knownLength) return journal;
      await journal.release();
      throw new WritError('journal_invalid', `run ${run} was started before, and its events are lost`, {
        hint: 'It may have made writes. See: writ audit verify',
      });
    },
    claim: (run) => own(run, 'existing'),
    entries: guard((run: string, { after = 0, limit = -1 }: Page = {}) => {
      const sql = 'SELECT seq, body, hash FROM entries WHERE run = ? AND seq > ? ORDER BY seq LIMIT ?';
      return db.all<Entry>(sql, run, after, limit).map(toEntry);
    }),
    ledger: guard(({ after = 0, limit = -1 }: Page = {}) => {
      const sql = 'SELECT seq, body, hash FROM ledger WHERE seq > ? ORDER BY seq LIMIT ?';
      return db.all<Entry>(sql, after, limit).map(toEntry);
    }),
    blob: guard((hash: string) => readBlob(db, hash)),
    blobNow: (hash) => readBlobNow(db, hash),
    runs: guard((query?: RunQuery) => listRuns(db, locks, query)),
    post: guard((run: string, message: JsonObject) =>
      db.writeSynced(() => db.run('INSERT INTO messages VALUES (NULL, ?, ?)', run, JSON.stringify(message)), run),
    ),
    inbox: guard((run: string) => {
      const rows = db.all<{ id: number; body: string }>('SELECT id, body FROM messages WHERE run = ? ORDER BY id', run);
      return rows.map(({ id, body }) => ({ id, body: JSON.parse(body) as JsonObject }));
    }),
    takeTurn: guard((lock: string, ticket: Ticket) => takeTurn(db, locks, lock, ticket)),
    leaveTurn: guard((lock: string, ticket: Ticket) => leaveTurn(db, lock, ticket)),
    queueHeads: guard(() => queueHeads(db, locks)),
    records: (collection) => openRecords(db, collection),
    check: guard(() => findDamage(db, lengths)),
    index: openSearchIndex(db),
    dropBlobs: (request) => dropBlobs(db, request),
    async close() {
      await Promise.all(journals.values().map((journal) => journal.release()));
      db.close();
    },
  };
}

/** node:sqlite's rows have no prototype, which callers do not expect. */
const toEntry = ({ seq, body, hash }: Entry): Entry => ({ seq, body, hash });
