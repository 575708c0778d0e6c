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

function keepsItsPlace(db: Database, locks: Locks, run: string): boolean {
  const { status, token } = standingOf(db, run);
  return status === 'waiting' || ((status === 'running' || status === null) && locks.isAlive(token));
}
