import type { Batch, Journal, LedgerLine } from '@writ/engine-api';
import { chainHash, WritError } from '@writ/kernel';
import type { Database } from './database.ts';
import { LENGTHS } from './lengths.ts';

/** A new owner's epoch, whether every earlier owner has let go, and the head of the run's chain. */
export type Ownership = { epoch: number; alone: boolean; seq: number; hash: string };

/** A reply that took longer may have been read after a freeze, and the run may have been taken over since. */
const STALE_MS = 1000;

export function openJournal(db: Database, run: string, { epoch, alone, seq, hash }: Ownership): Journal {
  let refusal: unknown;

  async function store({ bodies, blobs = new Map(), dealtWith = [], summary, ledger: kind, sync }: Batch) {
    const after = seq;
    const hashes = bodies.map((body) => {
      hash = chainHash(hash, body);
      return hash;
    });
    seq += bodies.length;
    const line = kind && JSON.stringify({ run, kind, seq, hash } satisfies LedgerLine);
    const [row] = await db.query<{ stored: boolean }>(
      `WITH appended AS (SELECT writ.append($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) AS stored),
       counted AS (
         INSERT INTO writ.records SELECT $11, $1, $12::text FROM appended WHERE stored AND $12::text IS NOT NULL
         ON CONFLICT (collection, key) DO UPDATE SET value = excluded.value)
       SELECT stored FROM appended`,
      ...[run, epoch, after, bodies, hashes],
      ...[[...blobs.keys()], [...blobs.values()].map((text) => Buffer.from(text))],
      ...[dealtWith, summary, line],
      ...[LENGTHS, sync ? seq : undefined],
    );
    return row?.stored === true;
  }

  const isOwner = async () =>
    (await db.query('SELECT FROM writ.owners WHERE epoch = $1 AND NOT displaced', epoch)).length > 0;

  return {
    // A lost connection or a missed heartbeat is not a death. Only letting go says that nothing more will be sent.
    predecessorDead: alone,
    async append(batch) {
      if (refusal) throw refusal;
      try {
        const began = Date.now();
        const isStored = await store(batch);
        if (isStored && (Date.now() - began < STALE_MS || (await isOwner()))) return;
        throw new WritError('store_failed', `this process no longer owns run ${run}`);
      } catch (error) {
        refusal = error;
        throw error;
      }
    },
    async release() {
      // If this fails, the next owner takes the run over and assumes the worst.
      await db.query('DELETE FROM writ.owners WHERE epoch = $1', epoch).catch(() => {});
    },
  };
}
