import type { Journal } from '@writ/engine-api';
import { newId } from '@writ/kernel';
import type { Database } from './database.ts';
import { type Ownership, openJournal } from './journal.ts';
import { knownLength } from './lengths.ts';
import { createPresence } from './presence.ts';

interface Claim {
  readonly isNew?: boolean;
  /** A worker's attempt. It gets nothing once a later attempt has taken the run. */
  readonly attempt?: number;
  /** Displaces an owner that is still connected. */
  readonly force?: boolean;
}

/** The runs that this process owns. */
export interface Owners {
  own(run: string, claim?: Claim): Promise<Journal | undefined>;
  /** The key of the lock that shows this process to be connected. */
  session(): Promise<number>;
  close(): Promise<void>;
}

export function createOwners(db: Database): Owners {
  const presence = createPresence(db);
  const journals = new Set<Journal>();
  return {
    async own(run, { isNew = false, attempt, force = false } = {}) {
      const [ownership] = await db.query<Ownership>(
        'SELECT * FROM writ.own($1, $2, $3, $4, $5, $6)',
        ...[run, isNew, newId(), await presence.session(), attempt, force],
      );
      if (!ownership) return undefined;
      const journal = openJournal(db, run, ownership);
      journals.add(journal);
      const release = async () => (journals.delete(journal) ? journal.release() : undefined);
      try {
        return { ...journal, knownLength: isNew ? undefined : await knownLength(db, run), release };
      } catch (error) {
        await release();
        throw error;
      }
    },
    session: presence.session,
    async close() {
      const left = [...journals];
      journals.clear();
      await Promise.all(left.map((journal) => journal.release()));
      await presence.close();
    },
  };
}
