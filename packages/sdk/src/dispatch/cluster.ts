import { setTimeout as sleep } from 'node:timers/promises';
import type { RunSummary } from '@writ/engine-api';
import type { JsonObject } from '@writ/kernel';
import { newId, WritError } from '@writ/kernel';
import type { RunMessage } from '@writ/runtime';
import { type RunState, readEvents, readShown, type Started, submitRun } from '@writ/runtime';
import type { Cluster, RunSettings } from '../api/cluster.ts';
import type { DriveOptions } from '../api/requests.ts';
import type { Assembly } from '../assembly/assembly.ts';
import { lastEvent } from '../runs/last-event.ts';
import { maxInlineWait, overrideOf, whoSaysYes } from '../runs/session.ts';
import type { Dispatcher } from './dispatcher.ts';

const POLL_MS = { least: 25, most: 400 };
/** How long a detached call waits for a worker, so that its reply can show the run moving. */
const TAKE_UP_MS = 3000;

/** Journals what is asked, and leaves all the rest to the workers. */
export function clusterDispatcher(assembly: Assembly, cluster: Cluster): Dispatcher {
  return {
    outlivesCaller: true,
    async start({ parts }, run, request, options = {}) {
      const settings = { yesBy: whoSaysYes(assembly, request) };
      const caller = callerOf(assembly, settings, options);
      const id = await submitRun(parts, run, (created) => cluster.handOver(created, { ...settings, caller }));
      return { id, stopped: followRun(assembly, cluster, { id, after: 0, caller }, options) };
    },
    async resume(run, request, { budget, mend }, options) {
      const override = overrideOf(assembly, request);
      const settings = { yesBy: whoSaysYes(assembly, request), retry: run.endedAt, budget, mend, override };
      if (run.status !== 'running') return handOver(assembly, cluster, { run, settings }, options);
      // A run that is going keeps its settings, so it can be followed again and told nothing new.
      return request.yes || budget || mend || override ? undefined : handOver(assembly, cluster, { run }, options);
    },
    deliver: (run, messages, _caller, options) => handOver(assembly, cluster, { run, messages }, options),
    async wake({ id, status }, yesBy) {
      // Workers keep the timers. A run is interrupted only if it never reached them, or if they refused it.
      if (status !== 'interrupted') return undefined;
      // If a worker has had the run, it may since have waited for a person, which ends a yes.
      const { refusal } = await cluster.standing(id);
      await cluster.handOver(id, refusal ? {} : { yesBy });
      return 'handed over';
    },
  };
}

/** Has a worker go on with a run, once the messages are in its inbox. */
async function handOver(
  assembly: Assembly,
  cluster: Cluster,
  { run, settings, messages = [] }: { run: RunSummary; settings?: RunSettings; messages?: readonly RunMessage[] },
  options: DriveOptions = {},
): Promise<Started> {
  const { id } = run;
  const after = options.onEvent ? await lastEvent(cluster.store, id) : 0;
  for (const message of messages) await cluster.store.post(id, message as JsonObject);
  const caller = callerOf(assembly, settings, options);
  await cluster.handOver(id, settings && { ...settings, caller });
  for (const until = Date.now() + TAKE_UP_MS; options.detach && Date.now() < until; await sleep(POLL_MS.least)) {
    const isRead = (await cluster.store.inbox(id)).length === 0;
    if ((await cluster.standing(id)).served || (isRead && (await statusOf(cluster, id)) === 'running')) break;
  }
  return { id, stopped: followRun(assembly, cluster, { id, after, caller }, options) };
}

/** Whether a timer or a lock will move a run that waits. */
export function goesOnByItself(
  { working }: RunState,
  { sitOutMs, sitOutLocks = true }: Partial<ReturnType<typeof maxInlineWait>> = {},
): boolean {
  const horizon = Date.now() + (sitOutMs ?? Number.POSITIVE_INFINITY);
  return working
    .values()
    .some(({ wait }) =>
      wait?.reason === 'timer' ? (wait.until ?? 0) <= horizon : wait?.reason === 'lock' && sitOutLocks,
    );
}

/** A yes lasts while its call follows the run. A detached call and a service mean the run to go on without them. */
function callerOf(
  { served }: Assembly,
  settings: RunSettings | undefined,
  { detach }: DriveOptions,
): string | undefined {
  return settings?.yesBy !== undefined && !detach && !served ? newId() : undefined;
}

type Followed = { readonly id: string; readonly after: number; readonly caller: string | undefined };

async function followRun(
  assembly: Assembly,
  cluster: Cluster,
  followed: Followed,
  options: DriveOptions,
): Promise<void> {
  try {
    await watch(assembly, cluster, followed, options);
  } finally {
    if (followed.caller) await cluster.endYes?.(followed.id, followed.caller);
  }
}

/** Follows the journal for as long as this process would have driven the run itself. */
async function watch(
  assembly: Assembly,
  cluster: Cluster,
  { id, after, caller }: Followed,
  options: DriveOptions,
): Promise<void> {
  const { signal, onEvent, detach } = options;
  if (detach && !onEvent) return;
  const { store } = cluster;
  let seen = after;
  /** The last event of a wait that is being sat out. */
  let satOut: number | undefined;
  const rest = (ms: number) => sleep(ms, undefined, { signal }).catch(() => {});
  for (let pause = POLL_MS.least; !signal?.aborted && !assembly.closing.aborted; await rest(pause)) {
    // In this order, so that the last events of a run that has just stopped are still read.
    const { served, refusal } = await cluster.standing(id);
    const status = await statusOf(cluster, id);
    pause = Math.min(pause * 1.5, POLL_MS.most);
    for await (const event of onEvent ? readEvents(store, id, seen) : []) {
      [seen, pause] = [event.seq, POLL_MS.least];
      onEvent?.(event);
    }
    if (refusal) throw WritError.from(refusal);
    if (!served || status === 'running') continue;
    if (status !== 'waiting') return;
    const last = await lastEvent(cluster.store, id, satOut);
    if (last === satOut) continue;
    const state = await readShown(store, id);
    if (state.status !== 'waiting') continue;
    if (!goesOnByItself(state, maxInlineWait(assembly, options))) return;
    satOut = last;
  }
  throw new WritError('interrupted', `stopped following run ${id}, which goes on in the cluster`, {
    hint: `${caller ? 'From now on it waits where policy asks. ' : ''}To stop it: writ cancel ${id}`,
  });
}

async function statusOf({ store }: Cluster, id: string) {
  return (await store.runs({ idPrefix: id, limit: 1 }))[0]?.status;
}
