import type { Store } from '@writ/engine-api';
import { type JsonObject, showSealed } from '@writ/kernel';
import { decode, withLarge } from '../journal/codec.ts';

/** Who started a run and with which inputs, from its first event alone. Only for Writ's own packages. */
export async function readStart(store: Store, run: string): Promise<{ by?: string; inputs?: JsonObject }> {
  const [first] = await store.entries(run, { limit: 1 });
  const event = first && (await withLarge(store, decode(first.body), (_, field) => field === 'inputs', run));
  return event?.type === 'run.started' ? showSealed({ by: event.by, inputs: event.inputs }) : {};
}
