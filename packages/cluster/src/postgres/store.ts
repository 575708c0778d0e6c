import type { Entry, Store, Ticket } from '@writ/engine-api';
import { WritError } from '@writ/kernel';
import { dropBlobs } from './blobs.ts';
import { type Database, openDatabase } from './database.ts';
import { findLostEntries } from './lengths.ts';
import { migrate } from './migrate.ts';
import { createOwners, type Owners } from './owners.ts';
import { openRecords } from './records.ts';
import { listRuns } from './runs.ts';
import { openSearchIndex } from './search-index.ts';

/** A store, and the parts of it that the rest of the cluster works with. */
export type Postgres = { readonly id: string; readonly db: Database; readonly owners: Owners; readonly store: Store };

/** Opens the store in the schema `writ` of a database, creating or migrating it if need be. */
export async function openPostgres(url: string): Promise<Postgres> {
  const db = openDatabase(url);
  try {
    const id = await migrate(db);
    const owners = createOwners(db);
    return { id, db, owners, store: storeOf(db, owners) };
  } catch (error) {
    await db.close();
    throw error;
  }
}

function storeOf(db: Database, owners: Owners): Store {
  return {
    async create(run) {
      const journal = await owners.own(run, { isNew: true });
      if (!journal) throw new WritError('conflict', `there is already a run ${run}`);
      return journal;
    },
    async claim(run) {
      const journal = await owners.own(run);
      if (journal || (await db.query('SELECT FROM writ.runs WHERE id = $1', run)).length > 0) return journal;
      throw new WritError('not_found', `there is no run ${run}`);
    },
    entries: (run, { after = 0, limit } = {}) =>
      db.query<Entry>(
        'SELECT seq, body, hash FROM writ.entries WHERE run = $1 AND seq > $2 ORDER BY seq LIMIT $3',
        ...[run, after, limit],
      ),
    ledger: ({ after = 0, limit } = {}) =>
      db.query<Entry>('SELECT seq, body, hash FROM writ.ledger WHERE seq > $1 ORDER BY seq LIMIT $2', after, limit),
    async blob(hash) {
      const [row] = await db.query<{ bytes: Buffer }>('SELECT bytes FROM writ.blobs WHERE hash = $1', hash);
      return row?.bytes.toString();
    },
    runs: (query) => listRuns(db, query),
    async post(run, message) {
      const sql = 'INSERT INTO writ.messages (run, body) VALUES ($1, $2) RETURNING id';
      const [row] = await db.query<{ id: number }>(sql, run, JSON.stringify(message));
      return Number(row?.id);
    },
    async inbox(run) {
      const sql = 'SELECT id, body FROM writ.messages WHERE run = $1 ORDER BY id';
      const rows = await db.query<{ id: number; body: string }>(sql, run);
      return rows.map(({ id, body }) => ({ id, body: JSON.parse(body) }));
    },
    // A lock's name comes from a run's inputs, and as JSON it holds no NUL, which PostgreSQL refuses.
    async takeTurn(lock, ticket) {
      const sql = 'SELECT run, step FROM writ.take_turn($1, $2, $3)';
      const [head] = await db.query<Ticket>(sql, ticket.run, JSON.stringify(lock), ticket.step);
      return head as Ticket;
    },
    async leaveTurn(lock, { run, step }) {
      await db.query('SELECT writ.leave($1, $2, $3)', run, JSON.stringify(lock), step);
    },
    records: (collection) => openRecords(db, collection),
    async check() {
      const rows = await db.query<{ finding: string }>(`
        SELECT format('run %s has entries, and is not in the list of runs', run) AS finding
        FROM (SELECT DISTINCT run FROM writ.entries) AS journaled WHERE NOT EXISTS (SELECT FROM writ.runs WHERE id = run)
        UNION ALL
        SELECT format('the value stored as %s does not match its hash', hash)
        FROM writ.blobs WHERE encode(sha256(bytes), 'hex') <> hash
        ORDER BY finding`);
      return [...rows.map(({ finding }) => finding), ...(await findLostEntries(db))];
    },
    index: openSearchIndex(db),
    dropBlobs: (request) => dropBlobs(db, request),
    async close() {
      await owners.close();
      await db.close();
    },
  };
}
