import type { Ticket } from '@writ/engine-api';
import type { Database } from './database.ts';
import type { Locks } from './locks.ts';
import { standingOf } from './owners.ts';

export function takeTurn(db: Database, locks: Locks, lock: string, ticket: Ticket): Ticket {
  return db.write(() => {
    db.run('INSERT OR IGNORE INTO tickets VALUES (NULL, ?, ?, ?)', lock, ticket.run, ticket.step);
    for (;;) {
      const head = db.get<Ticket>('SELECT run, step FROM tickets WHERE lock = ? ORDER BY seq LIMIT 1', lock) ?? ticket;
      if (head.run === ticket.run || keepsItsPlace(db, locks, head.run)) return { run: head.run, step: head.step };
      db.run('DELETE FROM tickets WHERE run = ?', head.run);
    }
  }, ticket.run);
}

export function leaveTurn(db: Database, lock: string, { run, step }: Ticket): void {
  db.write(() => db.run('DELETE FROM tickets WHERE run = ? AND lock = ? AND step = ?', run, lock, step), run);
}

export function queueHeads(db: Database, locks: Locks): { run: string; ticket: number }[] {
  // Steps from one lock to the next in the index, so that a long queue costs no more than a short one.
  const sql = `WITH RECURSIVE named (name) AS (
      SELECT min(lock) FROM tickets
      UNION ALL SELECT (SELECT min(lock) FROM tickets WHERE lock > name) FROM named WHERE name IS NOT NULL)
    SELECT run, seq AS ticket, (SELECT status FROM runs WHERE id = run) AS status
    FROM named JOIN tickets ON seq = (SELECT min(seq) FROM tickets WHERE lock = name)`;
  for (;;) {
    const heads = db.all<{ run: string; ticket: number; status: string | null }>(sql);
    const gone = heads.filter(({ run, status }) => status !== 'waiting' && !keepsItsPlace(db, locks, run));
    if (gone.length === 0) return heads.map(({ run, ticket }) => ({ run, ticket }));
    db.write(() => {
      for (const { run } of gone) if (!keepsItsPlace(db, locks, run)) db.run('DELETE FROM tickets WHERE run = ?', run);
    });
  }
}

function keepsItsPlace(db: Database, locks: Locks, run: string): boolean {
  const { status, token } = standingOf(db, run);
  return status === 'waiting' || ((status === 'running' || status === null) && locks.isAlive(token));
}
