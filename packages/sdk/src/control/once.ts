import { setTimeout as sleep } from 'node:timers/promises';
import type { Store } from '@writ/engine-api';
import { hasCode, newId, sha256, WritError } from '@writ/kernel';
import type { Started } from '@writ/runtime';

const POLL_MS = 20;

/** `asked` is a digest of the request. A key stands for one request only. */
export type Once = { readonly project: string; readonly key: string; readonly asked: string };

type Reservation = { readonly run: string; readonly asked: string };

/** The run that was started under this key, if any. */
export async function startedUnder(store: Store, once: Once): Promise<string | undefined> {
  const reserved = (await keysOf(store, once).get(sha256(once.key))) as Reservation | undefined;
  if (!reserved || (await store.runs({ idPrefix: reserved.run, limit: 1 })).length === 0) return undefined;
  if (reserved.asked !== once.asked) throw reused();
  return reserved.run;
}

/**
 * Starts one run for a key, however many processes try and wherever they are killed: the run's id is stored under the
 * key first, and the store lets only one of them create a run with that id.
 */
export async function startOnce(
  store: Store,
  once: Once,
  start: (id: string) => Promise<Started>,
): Promise<Started & { readonly repeated?: true }> {
  const mine: Reservation = { run: newId(), asked: once.asked };
  const { run, asked } = (await keysOf(store, once).putIfAbsent(sha256(once.key), mine)) as Reservation;
  if (asked !== once.asked) throw reused();
  for (;;) {
    if (await startedUnder(store, once)) return { id: run, stopped: Promise.resolve(), repeated: true };
    try {
      return await start(run);
    } catch (error) {
      if (!hasCode(error, 'conflict') || !(error as Error).message.includes(run)) throw error;
      await sleep(POLL_MS);
    }
  }
}

const keysOf = (store: Store, { project }: Once) => store.records(`starts ${project}`);

const reused = () =>
  new WritError('conflict', 'the idempotency key was already used for a different request', {
    hint: 'Send a new key with each new request.',
  });
