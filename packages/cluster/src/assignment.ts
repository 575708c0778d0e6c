import { setTimeout as sleep } from 'node:timers/promises';
import type { Store } from '@writ/engine-api';
import { type ErrorData, hasCode, toErrorData, WritError } from '@writ/kernel';
import type { WorkerSetup } from '@writ/sdk';
import type { Database } from './postgres/database.ts';
import { endYes, isSuperseded, type StoredRunSettings, serve, take, yesStands } from './postgres/handovers.ts';
import type { Postgres } from './postgres/store.ts';

const CLAIM_POLL_MS = 100;

/** One worker's try at an assignment. A later one has a greater `attempt`. */
type Attempt = {
  readonly run: string;
  readonly attempt: number;
  readonly takeoverMs: number;
  readonly signal: AbortSignal;
};

/** Drives a run until it ends or waits, and returns when it is next due. It throws if another worker should go on. */
export async function runAssignment(postgres: Postgres, setup: WorkerSetup, given: Attempt): Promise<number | null> {
  const { db, store } = postgres;
  const { run, attempt } = given;
  const superseded = new AbortController();
  const signal = AbortSignal.any([given.signal, superseded.signal]);
  const leave = () =>
    new WritError('interrupted', setup.signal.aborted ? 'this worker is stopping' : 'it is wanted elsewhere');

  const request = await take(db, run, attempt);
  if (!request) throw leave();
  const { orders } = request;
  const yes = orders.yesBy === undefined ? undefined : watchYes(db, run, orders);
  await yes?.check();
  const ownStore: Store = {
    ...store,
    claim: () => takeOver(postgres, { ...given, signal }),
    // The driver reads its inbox several times a second, so this is how soon it hears of a successor, or of
    // a caller that has left.
    async inbox(id) {
      if (await isSuperseded(db, run, attempt)) superseded.abort();
      await yes?.check();
      return store.inbox(id);
    },
  };
  let refusal: ErrorData | undefined;
  const goesOn = await setup.drive({ run, orders, yes, store: ownStore, signal }).catch((error) => {
    if (signal.aborted || hasCode(error, 'store_failed')) throw error;
    refusal = toErrorData(error);
    setup.log(`run ${run} cannot go on: ${refusal.message}`);
    return false;
  });
  const [summary] = await store.runs({ idPrefix: run, limit: 1 });
  if (!refusal && summary?.status === 'running') throw leave();
  await serve(db, request, { spent: goesOn ? undefined : orders, refusal });
  return refusal ? null : (summary?.wakeAt ?? null);
}

/** An owner that is still connected gets time to record what it has in flight and let go. Then it is displaced. */
async function takeOver({ db, owners }: Postgres, { run, attempt, takeoverMs, signal }: Attempt) {
  const forceAt = Date.now() + takeoverMs;
  for (;;) {
    const journal = await owners.own(run, { attempt, force: Date.now() >= forceAt });
    if (journal || (await isSuperseded(db, run, attempt))) return journal;
    await sleep(CLAIM_POLL_MS, undefined, { signal });
  }
}

/** Once a yes is seen to be over it is dropped, so that a caller who reconnects does not bring it back. */
function watchYes(db: Database, run: string, orders: StoredRunSettings) {
  const over = new AbortController();
  const end = async () => {
    over.abort();
    await endYes(db, run, { id: orders.id });
  };
  return {
    isInherited: orders.turns !== 1,
    ended: over.signal,
    end,
    async check() {
      if (!over.signal.aborted && !(await yesStands(db, run, orders))) await end();
    },
  };
}
