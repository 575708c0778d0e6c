import type { Entry, Journal, Store } from '@writ/engine-api';
import { chainHash, sha256, WritError } from '@writ/kernel';
import { blobsOf, decode } from './codec.ts';
import { noteTraffic } from './outputs/traffic.ts';
import { prunedError } from './pruned.ts';
import { pages } from './read.ts';

/** An entry that the chain is known to have held. */
type Known = { readonly seq: number; readonly hash?: string };

/** Walks a run's chain and its large values, and says what is wrong with them. */
export async function checkChain(store: Store, run: string, known: readonly Known[]) {
  const damage: string[] = [];
  const missing: { seq: number; field: string }[] = [];
  let pruned: readonly string[] | undefined;
  let last = { seq: 0, hash: run };
  for await (const page of pages((range) => store.entries(run, range))) {
    for (const entry of page) {
      const isSound = follows(entry, last);
      last = entry;
      if (!isSound) damage.push(`event ${entry.seq} was changed, or one before it was removed or moved`);
      if (known.some(({ seq, hash = entry.hash }) => seq === entry.seq && hash !== entry.hash))
        damage.push(`event ${entry.seq} differs from the ledger`);
      const event = isSound ? decode(entry.body) : undefined;
      if (event?.type === 'run.pruned') pruned = event.fields;
      for (const { field, hash } of blobsOf(event)) {
        const text = await store.blob(hash);
        noteTraffic(text?.length ?? 0);
        if (text === undefined) missing.push({ seq: entry.seq, field });
        else if (sha256(text) !== hash) damage.push(lostValue(entry.seq));
      }
    }
  }
  for (const { seq, field } of missing) if (!pruned?.includes(field)) damage.push(lostValue(seq));
  if (known.some(({ seq }) => seq > last.seq)) damage.push(`its events after number ${last.seq} were removed`);
  return { length: last.seq, head: last.hash, isPruned: pruned !== undefined, damage };
}

const lostValue = (seq: number) => `a value of event ${seq} was changed or removed`;

/** A lost or changed event may be a write's intent, so going on from what is left could repeat the write. */
export async function refuseIfDamaged(store: Store, journal: Journal, run: string): Promise<void> {
  const { damage, isPruned } = await checkChain(store, run, [{ seq: journal.knownLength ?? 0 }]);
  if (isPruned) throw prunedError(run);
  const [problem] = damage;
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
