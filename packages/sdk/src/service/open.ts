import { setTimeout as sleep } from 'node:timers/promises';
import type { Store } from '@writ/engine-api';
import { answer, refusal } from '../api/envelope.ts';
import type { ServiceOptions } from '../api/service.ts';
import type { Service, Writ } from '../api/writ.ts';
import type { Assembly } from '../assembly/assembly.ts';
import { openAccess } from './access/open.ts';
import { bypassWarnings } from './bypasses.ts';
import { createScheduleSync } from './cluster-schedules.ts';
import { reporting } from './reporting.ts';
import { createCatchUp } from './triggers/announce.ts';
import { createCron } from './triggers/cron.ts';
import { createFire } from './triggers/fire.ts';
import { keepServerUrl } from './triggers/server-url.ts';
import { createWebhooks } from './triggers/webhook.ts';
import { createWaker } from './wake.ts';

const ROUND_MS = 1000;
/** How soon a queue moves on, once the run at its head has left. */
const QUEUE_ROUND_MS = 125;

/** Takes up the project's interrupted runs before it returns, so that they keep their places ahead of new ones. */
export async function openService(
  whole: Assembly,
  callsOf: (assembly: Assembly) => Omit<Writ, 'service' | 'work' | 'close'>,
  { onNotice = () => {}, graceMs = 20_000, url }: ServiceOptions = {},
): Promise<Service> {
  const today = await whole.project();
  const { project } = today.charter;
  for (const message of await bypassWarnings(today)) onNotice({ message });
  const access = openAccess(whole, project, onNotice);
  // A store that cannot be opened is for the caller to hear of, and no passing fault.
  const cluster = await whole.cluster();
  const [draining, stopping] = [new AbortController(), new AbortController()];
  const ending = AbortSignal.any([whole.closing, draining.signal]);
  const going = new Set<Promise<unknown>>();
  const assembly: Assembly = {
    ...whole,
    served: project,
    onNotice,
    wakesQueued: !cluster && (await whole.store()).queueHeads !== undefined,
    store: async () => confined(await whole.store(), project),
    closing: AbortSignal.any([whole.closing, stopping.signal]),
    draining: ending,
    track(work) {
      const settled = work.catch(() => {}).finally(() => going.delete(settled));
      going.add(settled);
      whole.track(work);
    },
  };
  const calls = callsOf(assembly);
  const writ: Writ = {
    ...calls,
    // The ledger chains the runs of all projects, so only the whole of it can be verified.
    audit: { ...calls.audit, verify: callsOf(whole).audit.verify },
    service: async () => service,
    work: async () => refusal({ code: 'denied', message: 'a service cannot be made a worker' }),
    async close() {
      draining.abort();
      const timer = setTimeout(() => stopping.abort(), graceMs);
      while (going.size > 0) await Promise.all(going);
      clearTimeout(timer);
      stopping.abort();
    },
  };
  const fire = createFire(assembly);
  const webhooks = createWebhooks(assembly, fire, onNotice);
  const keepSchedules = cluster ? createScheduleSync(assembly, cluster) : createCron(assembly, fire);
  if (url) await keepServerUrl(await whole.store(), project, url);
  const { wakeDue, wakeHeads } = createWaker(assembly, project, onNotice);
  const duties = [
    { everyMs: ROUND_MS, duty: reporting('cannot take up runs', onNotice, wakeDue) },
    { everyMs: ROUND_MS, duty: reporting('cannot keep the schedules', onNotice, keepSchedules) },
    { everyMs: ROUND_MS, duty: reporting('cannot follow runs', onNotice, createCatchUp(assembly, project)) },
    ...(assembly.wakesQueued
      ? [{ everyMs: QUEUE_ROUND_MS, duty: reporting('cannot move the queues', onNotice, wakeHeads) }]
      : []),
  ];
  for (const { duty } of duties) await duty().catch(() => {});
  for (const { duty, everyMs } of duties) assembly.track(repeat(duty, everyMs, ending));

  const service: Service = {
    project,
    writ,
    ...access,
    trace: (request) => whole.telemetry?.request(request),
    deliver(delivery) {
      const reply = answer(() => webhooks(delivery));
      assembly.track(reply);
      return reply;
    },
  };
  return service;
}

/** Every way to a run goes through the list, so a run that is not listed cannot be reached. */
function confined(store: Store, project: string): Store {
  return { ...store, runs: (query) => store.runs({ ...query, project }) };
}

/** Rounds begin on the second, which is when schedules fall due. */
async function repeat(duty: () => Promise<void>, everyMs: number, signal: AbortSignal): Promise<void> {
  while (await sleep(everyMs - (Date.now() % everyMs) + 1, true, { signal }).catch(() => false))
    await duty().catch(() => {});
}
