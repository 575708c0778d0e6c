import type { Entry, Journal, Store } from '@writ/engine-api';
import { chainHash, sha256, WritError } from '@writ/kernel';
import { decode } from './codec.ts';
import { pages } from './read.ts';

/** An entry that the chain is known to have held. */
type Known = { readonly seq: number; readonly hash?: string };

/** Walks a run's chain and its large values, and says what is wrong with them. */
export async function checkChain(store: Store, run: string, known: readonly Known[]) {
  const damage: string[] = [];
  let last = { seq: 0, hash: run };
  for await (const page of pages((range) => store.entries(run, range))) {
    for (const entry of page) {
      const isSound = follows(entry, last);
      last = entry;
      if (!isSound) damage.push(`event ${entry.seq} was changed, or one before it was removed or moved`);
      if (known.some(({ seq, hash = entry.hash }) => seq === entry.seq && hash !== entry.hash))
        damage.push(`event ${entry.seq} differs from the ledger`);
      for (const { hash } of Object.values((isSound && decode(entry.body).large) || {})) {
        if (sha256((await store.blob(hash)) ?? '') !== hash)
          damage.push(`a value of event ${entry.seq} was changed or removed`);
      }
    }
  }
  if (known.some(({ seq }) => seq > last.seq)) damage.push(`its events after number ${last.seq} were removed`);
  return { length: last.seq, damage };
}

/** A lost or changed event may be a write's intent, so going on from what is left could repeat the write. */
export async function refuseIfDamaged(store: Store, journal: Journal, run: string): Promise<void> {
  const [problem] = (await checkChain(store, run, [{ seq: journal.knownLength ?? 0 }])).damage;
  if (problem === undefined) return;
  // A waiting run keeps its locks, and this one can never go on to free them.
  const [summary] = await store.runs({ idPrefix: run, limit: 1 });
  if (summary?.status === 'waiting')
    await journal.append({ bodies: [], summary: { ...summary, status: 'interrupted', wakeAt: undefined } });
  throw new WritError('journal_invalid', `the journal of run ${run} is damaged: ${problem}`, {
    hint: 'It may have made writes that it no longer records, so it cannot go on. Check what it did, and start a new run for the rest. To find other damage: writ audit verify',
  });
}

export function follows(entry: Entry, previous: Pick<Entry, 'seq' | 'hash'>): boolean {
  return entry.seq === previous.seq + 1 && entry.hash === chainHash(previous.hash, entry.body);
}
