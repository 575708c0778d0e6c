import type { Journal, Store } from '@writ/engine-api';
import type { Timed } from '../model/events.ts';
import { type GuardEvent, guardSummary } from '../model/guard.ts';
import { decode, encode, withLarge } from './codec.ts';

/** Adds an event to one of the guard's entries, and binds it into the ledger. */
export function appendGuardEvent(journal: Journal, event: Timed<GuardEvent>): Promise<void> {
  const blobs = new Map<string, string>();
  const summary = event.type === 'guard.judged' ? guardSummary(event) : undefined;
  return journal.append({ bodies: [encode(event, blobs)], blobs, summary, ledger: 'ended' });
}

export async function readGuardEvents(store: Store, id: string): Promise<Timed<GuardEvent>[]> {
  const entries = await store.entries(id);
  const events: unknown[] = await Promise.all(entries.map(({ body }) => withLarge(store, decode(body), () => true)));
  return events as Timed<GuardEvent>[];
}
