import type { Batch, Journal, LedgerLine } from '@writ/engine-api';
import { chainHash, WritError } from '@writ/kernel';
import type { Database } from './database.ts';
import type { Lengths } from './lengths.ts';
import { saveSummary } from './runs.ts';

type Head = { readonly seq: number; readonly hash: string };

/** The journal of a run that the caller owns. Nobody else appends to it, so its head is read once. */
export function openJournal(db: Database, lengths: Lengths, run: string, giveUp: () => Promise<void>): Journal {
  const last = db.get<Head>('SELECT seq, hash FROM entries WHERE run = ? ORDER BY seq DESC LIMIT 1', run);
  let head = last ?? { seq: 0, hash: run };
  let refusal: unknown;
  let released: Promise<void> | undefined;

  function append(batch: Batch): void {
    if (refusal) throw refusal;
    if (released) throw new WritError('store_failed', `the journal of run ${run} has been released`);
    const work = () => writeBatch(db, run, head, batch);
    head = batch.sync ? db.writeSynced(work, run) : db.write(work, run);
    if (batch.sync) lengths.set(run, head.seq);
  }

  return {
    // On one machine, the lock can be had only once its holder has gone.
    predecessorDead: true,
    knownLength: lengths.get(run) ?? (last && lengthInLedger(db, run)),
    async append(batch) {
      try {
        await db.whenFree(() => append(batch));
      } catch (error) {
        refusal = error;
        throw error;
      }
    },
    release() {
      released ??= giveUp();
      return released;
    },
  };
}

/** For a run with no count of its own, such as one that an earlier version stored. */
function lengthInLedger(db: Database, run: string): number | undefined {
  const sql = `SELECT body ->> 'seq' AS length FROM ledger WHERE instr(body, ?) = 1 AND json_valid(body)
    ORDER BY seq DESC LIMIT 1`;
  return db.get<{ length: number }>(sql, `{"run":${JSON.stringify(run)},`)?.length;
}

function writeBatch(db: Database, run: string, { seq, hash }: Head, batch: Batch): Head {
  for (const body of batch.bodies) {
    hash = chainHash(hash, body);
    db.run('INSERT INTO entries VALUES (?, ?, ?, ?)', run, ++seq, body, hash);
  }
  for (const [name, text] of batch.blobs ?? []) db.run('INSERT OR IGNORE INTO blobs VALUES (?, ?)', name, text);
  for (const id of batch.dealtWith ?? []) db.run('DELETE FROM messages WHERE id = ? AND run = ?', id, run);
  if (batch.summary) {
    saveSummary(db, batch.summary);
    const { status } = batch.summary;
    if (status !== 'running' && status !== 'waiting') db.run('DELETE FROM tickets WHERE run = ?', run);
  }
  if (batch.ledger) addToLedger(db, { run, kind: batch.ledger, seq, hash });
  return { seq, hash };
}

function addToLedger(db: Database, line: LedgerLine): void {
  const last = db.get<Head>('SELECT seq, hash FROM ledger ORDER BY seq DESC LIMIT 1') ?? { seq: 0, hash: '' };
  const body = JSON.stringify(line);
  db.run('INSERT INTO ledger VALUES (?, ?, ?)', last.seq + 1, body, chainHash(last.hash, body));
}
