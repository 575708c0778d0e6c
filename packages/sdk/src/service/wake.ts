import { setImmediate as yieldToEvents } from 'node:timers/promises';
import type { RunSummary, Store } from '@writ/engine-api';
import { toErrorData } from '@writ/kernel';
import { readShown } from '@writ/runtime';
import { hasItsTurn } from '@writ/runtime/internal';
import type { Notice } from '../api/service.ts';
import type { Assembly } from '../assembly/assembly.ts';
import { dispatcherOf } from '../dispatch/choose.ts';
import { type Supervised, supervisedRuns } from '../runs/supervised.ts';

/** How long a run that could not go on is left alone. */
const REST_MS = 60_000;
/** A record is written before its run is listed, so a young one without a run may still be starting. */
const FORGET_AFTER_MS = 600_000;
const FORGET_PER_ROUND = 20;
/** Finding the records to forget reads them all. */
const FORGET_EVERY_MS = 60_000;
/** How long a run that heads a queue, and waits for something else, is taken to be still waiting for that. */
const LOOK_AGAIN_MS = 60_000;
const OPEN = ['running', 'waiting', 'interrupted'] as const;

/** Goes on with the service's runs when they can move. It never retries a failed one. */
export function createWaker(assembly: Assembly, project: string, onNotice: (notice: Notice) => void) {
  const resting = new Map<string, number>();

  const rest = (run: string) => (error: unknown) => {
    resting.set(run, Date.now() + REST_MS);
    onNotice({ message: 'cannot go on with a run', run, error: toErrorData(error) });
  };

  async function wake(run: RunSummary, { yesBy }: Supervised): Promise<void> {
    const { id, status } = run;
    try {
      const woken = await (await dispatcherOf(assembly)).wake(run, yesBy);
      if (woken === 'handed over') resting.set(id, Date.now() + REST_MS);
      if (typeof woken !== 'object') return;
      assembly.track(woken.stopped.catch(rest(id)));
      if (status === 'interrupted') onNotice({ message: 'resumed an interrupted run', run: id });
    } catch (error) {
      rest(id)(error);
    }
  }

  const mayWake = (run: string) => (resting.get(run) ?? 0) <= Date.now() && !assembly.draining?.aborted;
  let forgetAt = 0;
  /** By ticket and run, when to look at each head of a queue again. */
  let settled = new Map<string, number>();

  return {
    /** Takes up the runs that are interrupted, or whose time has come. */
    async wakeDue(): Promise<void> {
      const now = Date.now();
      const store = await assembly.store();
      for (const [run, until] of resting) if (until <= now) resting.delete(run);
      for (const run of (await store.runs({ status: ['waiting', 'interrupted'], dueBy: now })).toReversed()) {
        const record = isDue(run, now) && mayWake(run.id) && (await supervisedRuns(store, project).get(run.id));
        if (record) await wake(run, record);
      }
      if (now >= forgetAt && (await forgetEnded(store, project))) forgetAt = now + FORGET_EVERY_MS;
    },

    /** Takes up the runs that have come to the head of a queue. Those behind them are not looked at. */
    async wakeHeads(): Promise<void> {
      const store = await assembly.store();
      const still = new Map<string, number>();
      for (const { run: id, ticket } of (await store.queueHeads?.()) ?? []) {
        const key = `${ticket} ${id}`;
        const until = settled.get(key) ?? 0;
        if (until > Date.now()) still.set(key, until);
        const [run] = still.has(key) || !mayWake(id) ? [] : await store.runs({ idPrefix: id, limit: 1 });
        if (run?.status !== 'waiting') continue;
        const record = await supervisedRuns(store, project).get(id);
        const asking = record && readShown(store, id).then((state) => hasItsTurn(store, state));
        if (record && (await asking?.catch(rest(id)))) await wake(run, record);
        else still.set(key, Date.now() + LOOK_AGAIN_MS);
      }
      settled = still;
    },
  };
}

/** Drops some of the records of runs that have ended, and returns whether that was all of them. */
async function forgetEnded(store: Store, project: string): Promise<boolean> {
  const supervised = supervisedRuns(store, project);
  const old = new Map((await supervised.all()).entries().filter(([, { at }]) => at < Date.now() - FORGET_AFTER_MS));
  for (const { id } of old.size > 0 ? await store.runs({ status: OPEN }) : []) old.delete(id);
  for (const [run, record] of old.entries().take(FORGET_PER_ROUND)) {
    await supervised.forget(run, record);
    await yieldToEvents();
  }
  return old.size <= FORGET_PER_ROUND;
}

function isDue({ status, wakeAt }: RunSummary, now: number): boolean {
  return status === 'interrupted' || (status === 'waiting' && wakeAt !== undefined && wakeAt <= now);
}
