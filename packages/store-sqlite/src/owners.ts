import type { RunStatus } from '@writ/engine-api';
import { WritError } from '@writ/kernel';
import type { Database } from './database.ts';
import type { Locks } from './locks.ts';

const RELEASE_PATIENCE_MS = 500;

/** A run's stored status and its owner's token, as they were at one moment. */
export type Standing = { readonly status: RunStatus | null; readonly token: string | null };

/** Becomes a run's owner and returns the token that proves it, unless another owner is alive. */
export function acquire(db: Database, locks: Locks, run: string, expected: 'new' | 'existing'): string | undefined {
  let mine: string | undefined;
  try {
    return db.write(() => {
      const { status, token } = standingOf(db, run);
      if (expected === 'new' && status !== null) return undefined;
      if (locks.isAlive(token)) return undefined;
      if (expected === 'existing' && status === null) throw new WritError('not_found', `there is no run ${run}`);
      if (token !== null) locks.drop(token);
      // The run was interrupted, and others may have taken its turns since.
      if (status === 'running') db.run('DELETE FROM tickets WHERE run = ?', run);
      mine = locks.take();
      db.run('INSERT OR REPLACE INTO owners VALUES (?, ?)', run, mine);
      return mine;
    }, run);
  } catch (error) {
    if (mine) locks.drop(mine);
    throw error;
  }
}

export async function release(db: Database, locks: Locks, run: string, token: string): Promise<void> {
  const remove = () => db.write(() => db.run('DELETE FROM owners WHERE run = ? AND token = ?', run, token), run);
  // A full disk or a stopped writer must not keep a run owned, and a row whose token is dead means the same as no row.
  await db.whenFree(remove, RELEASE_PATIENCE_MS).catch(() => {});
  locks.drop(token);
}

export function standingOf(db: Database, run: string): Standing {
  const sql =
    'SELECT (SELECT status FROM runs WHERE id = ?) AS status, (SELECT token FROM owners WHERE run = ?) AS token';
  return db.get<Standing>(sql, run, run) ?? { status: null, token: null };
}
