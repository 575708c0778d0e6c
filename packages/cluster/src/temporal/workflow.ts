// Temporal bundles this file and replays it in a sandbox. It may import nothing else, and must stay deterministic.
import {
  condition,
  continueAsNew,
  defineSignal,
  proxyActivities,
  setHandler,
  workflowInfo,
} from '@temporalio/workflow';

/** All that Temporal is told. `takeoverMs` is how long a worker may be silent. */
export type RunReference = { readonly run: string; readonly takeoverMs: number };

export interface Activities {
  /** Drives a run until it ends or waits. Returns when it next has something to do by itself, if ever. */
  turn(run: string): Promise<number | null>;
}

/** A turn adds about a dozen events to the history. */
const LONGEST_HISTORY = 200;

/** Gives a run a turn at each wake-up and each timer. With neither to come it ends, and a wake-up starts it anew. */
export async function writRun(reference: RunReference): Promise<void> {
  const { turn } = proxyActivities<Activities>({
    startToCloseTimeout: '3650 days',
    heartbeatTimeout: reference.takeoverMs,
    retry: { initialInterval: '500ms', maximumInterval: '30s' },
  });
  let isWoken = false;
  setHandler(defineSignal('wake'), () => {
    isWoken = true;
  });
  while (workflowInfo().historyLength < LONGEST_HISTORY) {
    isWoken = false;
    const wakeAt = await turn(reference.run);
    if (wakeAt !== null) await condition(() => isWoken, Math.max(1, wakeAt - Date.now()));
    else if (!isWoken) return;
  }
  await continueAsNew<typeof writRun>(reference);
}
