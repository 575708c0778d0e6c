import { setTimeout as sleep } from 'node:timers/promises';
import { Context } from '@temporalio/activity';
import type { Store } from '@writ/engine-api';
import { type ErrorData, hasCode, toErrorData } from '@writ/kernel';
import type { Shift } from '@writ/sdk';
import { isSuperseded, serve, take } from '../postgres/handovers.ts';
import type { Postgres } from '../postgres/store.ts';

const CLAIM_POLL_MS = 100;

/** The one activity. If it throws, or its worker falls silent, Temporal gives the run to a worker again. */
export async function takeTurn(postgres: Postgres, shift: Shift, run: string): Promise<number | null> {
  const { db, store } = postgres;
  const context = Context.current();
  const { currentAttemptScheduledTimestampMs: attempt, heartbeatTimeoutMs: takeoverMs = 0 } = context.info;
  const heart = setInterval(() => context.heartbeat(), takeoverMs / 5);
  const superseded = new AbortController();
  const signal = AbortSignal.any([context.cancellationSignal, superseded.signal]);
  try {
    const request = await take(db, run, attempt);
    if (!request) throw new Error(`run ${run} has passed to another worker`);
    const ownStore: Store = {
      ...store,
      claim: () => takeOver(postgres, run, { attempt, graceMs: takeoverMs, signal }),
      // The driver reads its inbox several times a second, so this is how soon it hears of a successor.
      async inbox(id) {
        if (await isSuperseded(db, run, attempt)) superseded.abort();
        return store.inbox(id);
      },
    };
    let refusal: ErrorData | undefined;
    const goesOn = await shift.drive({ run, orders: request.orders, store: ownStore, signal }).catch((error) => {
      if (signal.aborted || hasCode(error, 'store_failed')) throw error;
      refusal = toErrorData(error);
      shift.log(`run ${run} cannot go on: ${refusal.message}`);
      return false;
    });
    const [summary] = await store.runs({ idPrefix: run, limit: 1 });
    if (!refusal && summary?.status === 'running') throw new Error('this worker was told to stop');
    await serve(db, request, { spent: goesOn ? undefined : request.orders, refusal });
    return refusal ? null : (summary?.wakeAt ?? null);
  } catch (error) {
    shift.log(`run ${run} is left to another turn: ${toErrorData(error).message}`);
    throw error;
  } finally {
    clearInterval(heart);
  }
}

/** An owner that is still connected gets time to record what it has in flight and let go. Then it is displaced. */
async function takeOver(
  { db, owners }: Postgres,
  run: string,
  { attempt, graceMs, signal }: { attempt: number; graceMs: number; signal: AbortSignal },
) {
  const forceAt = Date.now() + graceMs;
  for (;;) {
    const journal = await owners.own(run, { attempt, force: Date.now() >= forceAt });
    if (journal || (await isSuperseded(db, run, attempt))) return journal;
    await sleep(CLAIM_POLL_MS, undefined, { signal });
  }
}
