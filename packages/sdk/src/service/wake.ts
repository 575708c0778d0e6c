import { setImmediate as yieldToEvents } from 'node:timers/promises';
import type { RunSummary } from '@writ/engine-api';
import { toErrorData } from '@writ/kernel';
import type { Notice } from '../api/service.ts';
import type { Assembly } from '../assembly/assembly.ts';
import { dispatcherOf } from '../dispatch/choose.ts';
import { type Supervised, supervisedRuns } from '../runs/supervised.ts';

/** How long a run that could not go on is left alone. */
const REST_MS = 60_000;
/** A record is written before its run is listed, so a young one without a run may still be starting. */
const FORGET_AFTER_MS = 600_000;
const FORGET_PER_ROUND = 20;

/** Each call goes on with the service's runs that are interrupted or due. It never retries a failed one. */
export function createWaker(assembly: Assembly, project: string, onNotice: (notice: Notice) => void) {
  const resting = new Map<string, number>();

  async function wake(run: RunSummary, { yesBy }: Supervised): Promise<void> {
    const { id, status } = run;
    const rest = (error: unknown) => {
      resting.set(id, Date.now() + REST_MS);
      onNotice({ message: 'cannot go on with a run', run: id, error: toErrorData(error) });
    };
    try {
      const woken = await (await dispatcherOf(assembly)).wake(run, yesBy);
      if (woken === 'handed over') resting.set(id, Date.now() + REST_MS);
      if (typeof woken !== 'object') return;
      assembly.track(woken.stopped.catch(rest));
      if (status === 'interrupted') onNotice({ message: 'resumed an interrupted run', run: id });
    } catch (error) {
      rest(error);
    }
  }

  return async () => {
    const now = Date.now();
    const store = await assembly.store();
    const supervised = supervisedRuns(store, project);
    const kept = await supervised.all();
    if (kept.size === 0) return;
    for (const [run, until] of resting) if (until <= now) resting.delete(run);
    const open = await store.runs({ status: ['running', 'waiting', 'interrupted'] });
    for (const run of open.toReversed()) {
      const record = kept.get(run.id);
      kept.delete(run.id);
      if (record && isDue(run, now) && !resting.has(run.id) && !assembly.draining?.aborted) await wake(run, record);
    }
    const over = [...kept].filter(([, { at }]) => at < now - FORGET_AFTER_MS);
    for (const [run, record] of over.slice(0, FORGET_PER_ROUND)) {
      await supervised.forget(run, record);
      await yieldToEvents();
    }
  };
}

function isDue({ status, wakeAt }: RunSummary, now: number): boolean {
  return status === 'interrupted' || (status === 'waiting' && wakeAt !== undefined && wakeAt <= now);
}
