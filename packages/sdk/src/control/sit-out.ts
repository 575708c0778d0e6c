import { setTimeout as sleep } from 'node:timers/promises';
import { type RunView, readEvents } from '@writ/runtime';
import { refusal } from '../api/envelope.ts';
import type { Envelope } from '../api/replies.ts';
import type { DriveOptions } from '../api/requests.ts';
import type { Assembly } from '../assembly/assembly.ts';
import { dispatcherOf } from '../dispatch/choose.ts';
import { findRun, outcomeOf, viewRun } from '../runs/lookup.ts';

const POLL_MS = 250;

/** Watches a run that waits until it has ended. Whoever answers it drives it, and only its time limits are kept here. */
export async function sitOut(assembly: Assembly, id: string, options: DriveOptions): Promise<Envelope<RunView>> {
  const store = await assembly.store();
  const signal = AbortSignal.any([assembly.closing, ...(options.signal ? [options.signal] : [])]);
  let seen = 0;
  for await (const { seq } of readEvents(store, id, 0)) seen = seq;
  do {
    // Asked first, so that the last events of a run that has just ended are still told.
    const run = await findRun(assembly, id);
    for await (const event of readEvents(store, id, seen)) {
      seen = event.seq;
      options.onEvent?.(event);
    }
    if (run.status !== 'waiting' && run.status !== 'running') return outcomeOf(await viewRun(assembly, id));
    if (run.status === 'waiting' && (run.wakeAt ?? Number.POSITIVE_INFINITY) <= Date.now()) {
      const woken = await (await dispatcherOf(assembly)).wake(run, undefined);
      if (typeof woken === 'object') assembly.track(woken.stopped);
    }
  } while (await sleep(POLL_MS, true, { signal }).catch(() => false));
  return refusal({ code: 'interrupted', message: 'stopped waiting for the run' }, await viewRun(assembly, id));
}
