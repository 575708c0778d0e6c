import { setImmediate as yieldToEvents } from 'node:timers/promises';
import type { RunSummary } from '@writ/engine-api';
import { toErrorData } from '@writ/kernel';
import { claimRun, resumeRun } from '@writ/runtime';
import type { Assembly } from '../assembly.ts';
import { sessionOptions } from '../runs/driving.ts';
import type { Notice } from './model.ts';
import { type Ward, wardsOf } from './wards.ts';

/** How long a run that could not go on is left alone. */
const REST_MS = 60_000;
/** A ward is recorded before its run is listed, so a young one without a run may still be starting. */
const FORGET_AFTER_MS = 600_000;
const FORGET_PER_ROUND = 20;

/** Each call goes on with the service's runs that are interrupted or due. It never retries a failed one. */
export function createWaker(assembly: Assembly, project: string, onNotice: (notice: Notice) => void) {
  const resting = new Map<string, number>();

  async function wake({ id, status }: RunSummary, { yesBy }: Ward): Promise<void> {
    const rest = (error: unknown) => {
      resting.set(id, Date.now() + REST_MS);
      onNotice({ message: 'cannot go on with a run', run: id, error: toErrorData(error) });
    };
    try {
      const cluster = await assembly.cluster();
      if (cluster) {
        // Workers keep the timers. A run is interrupted only if it never reached them, or if they refused it.
        if (status !== 'interrupted') return;
        resting.set(id, Date.now() + REST_MS);
        // If a worker has had the run, it may since have waited for a person, which ends a yes.
        const { refusal } = await cluster.standing(id);
        return await cluster.handOver(id, refusal ? {} : { yesBy });
      }
      const today = await assembly.project();
      const options = sessionOptions(assembly, today, { yes: yesBy !== undefined, by: yesBy });
      const session = await claimRun(today.parts, id, { ...options, today: today.charter });
      if (!session) return;
      assembly.track((await resumeRun(session)).stopped.catch(rest));
      if (status === 'interrupted') onNotice({ message: 'resumed an interrupted run', run: id });
    } catch (error) {
      rest(error);
    }
  }

  return async () => {
    const now = Date.now();
    const store = await assembly.store();
    const wards = wardsOf(store, project);
    const kept = await wards.all();
    if (kept.size === 0) return;
    for (const [run, until] of resting) if (until <= now) resting.delete(run);
    const open = await store.runs({ status: ['running', 'waiting', 'interrupted'] });
    for (const run of open.toReversed()) {
      const ward = kept.get(run.id);
      kept.delete(run.id);
      if (ward && isDue(run, now) && !resting.has(run.id) && !assembly.draining?.aborted) await wake(run, ward);
    }
    const over = [...kept].filter(([, { at }]) => at < now - FORGET_AFTER_MS);
    for (const [run, ward] of over.slice(0, FORGET_PER_ROUND)) {
      await wards.forget(run, ward);
      await yieldToEvents();
    }
  };
}

function isDue({ status, wakeAt }: RunSummary, now: number): boolean {
  return status === 'interrupted' || (status === 'waiting' && wakeAt !== undefined && wakeAt <= now);
}
