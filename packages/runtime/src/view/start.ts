import type { Store } from '@writ/engine-api';
import { type JsonObject, showSealed } from '@writ/kernel';
import { decode, withLarge } from '../journal/codec.ts';

type Start = { by?: string; inputs?: JsonObject; follows?: string };

/** Who started a run, with which inputs and to follow which run, from its first event alone. Only for Writ's own packages. */
export async function readStart(store: Store, run: string): Promise<Start> {
  const [first] = await store.entries(run, { limit: 1 });
  const event = first && (await withLarge(store, decode(first.body), (_, field) => field === 'inputs', run));
  if (event?.type !== 'run.started') return {};
  return showSealed({ by: event.by, inputs: event.inputs, follows: event.follows });
}
