// Temporal bundles this file and replays it in a sandbox. It may import nothing else, and must stay deterministic.
// Workflows outlive an upgrade, so once released, a change to what they ask of Temporal needs `patched`.
import {
  condition,
  continueAsNew,
  defineSignal,
  proxyActivities,
  proxyLocalActivities,
  setHandler,
  workflowInfo,
} from '@temporalio/workflow';

/** Each returns when it next has something to do by itself, if ever. */
export interface Activities {
  /** Drives a run until it ends or waits. */
  turn(run: string): Promise<number | null>;
  /** Fires a project's schedules that fell due after `since` and up to `until`. */
  tick(project: string, since: number, until: number): Promise<number | null>;
}

/** A round adds about a dozen events to the history. */
const LONGEST_HISTORY = 200;
/** Temporal bounds its timers, so a longer wait is taken in parts. */
const LONGEST_TIMER_MS = 365 * 86_400_000;
const TICK_RETRY_MS = 10_000;

/** Gives a run its assignments. `takeoverMs` is how long a worker may be silent. */
export async function writRun(run: string, takeoverMs: number): Promise<void> {
  const { turn } = proxyActivities<Activities>({
    // An assignment takes as long as its steps do, and only silence ends it.
    startToCloseTimeout: '3650 days',
    heartbeatTimeout: takeoverMs,
    retry: { initialInterval: '500ms', maximumInterval: '30s' },
  });
  await inRounds(
    () => turn(run),
    () => continueAsNew<typeof writRun>(run, takeoverMs),
  );
}

/** Keeps a project's schedules, by Temporal's clock. A tick is a local activity, so it waits for no slot. */
export async function writSchedules(project: string, from = workflowInfo().startTime.getTime()): Promise<void> {
  // Retries within one call could outgrow the history, so the next round makes them.
  const { tick } = proxyLocalActivities<Activities>({ startToCloseTimeout: '2m', retry: { maximumAttempts: 1 } });
  let since = from;
  const round = async () => {
    const until = Date.now();
    const next = await tick(project, since, until);
    since = until;
    return next;
  };
  await inRounds(
    () => round().catch(() => Date.now() + TICK_RETRY_MS),
    () => continueAsNew<typeof writSchedules>(project, since),
  );
}

/**
 * One round at first, and one at each wake-up and each time that a round names. With neither to come the workflow
 * ends, and a wake-up starts it again. A new history begins with a round too, so no wake-up is lost to it.
 */
async function inRounds(round: () => Promise<number | null>, startAnew: () => Promise<never>): Promise<void> {
  let isWoken = false;
  setHandler(defineSignal('wake'), () => {
    isWoken = true;
  });
  do {
    isWoken = false;
    const wakeAt = await round();
    if (wakeAt !== null) await condition(() => isWoken, Math.min(Math.max(1, wakeAt - Date.now()), LONGEST_TIMER_MS));
    else if (!isWoken) return;
  } while (workflowInfo().historyLength < LONGEST_HISTORY && !workflowInfo().continueAsNewSuggested);
  await startAnew();
}
