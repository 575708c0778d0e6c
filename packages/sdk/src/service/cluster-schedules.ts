import type { Cluster, WorkerSetup } from '../api/cluster.ts';
import type { Assembly } from '../assembly/assembly.ts';
import { reporting } from './reporting.ts';
import { serving } from './serving.ts';
import { dueBetween, schedulesOf, ticksOf } from './triggers/cron.ts';
import { createFire, throwIfStoreFailed } from './triggers/fire.ts';
import { createWaker } from './wake.ts';
import { projectOnWorker } from './worker-project.ts';

/** How often a worker looks for edits to the charter, and a service makes sure that the cluster has not forgotten it. */
const REFRESH_MS = 60_000;

/** A service's part: each call sees to it that the cluster keeps the project's schedules, if it has any. */
export function createScheduleSync(assembly: Assembly, cluster: Cluster): () => Promise<void> {
  let told = { schedules: '', at: 0 };
  return async () => {
    const { charter } = await assembly.project();
    const schedules = schedulesOf(charter)
      .map(({ cron, trigger }) => `${cron} ${trigger.timezone}`)
      .join();
    if (!schedules || (schedules === told.schedules && Date.now() - told.at < REFRESH_MS)) return;
    await cluster.keepSchedules(charter.project);
    told = { schedules, at: Date.now() };
  };
}

/** A worker's part: it fires what is due by its own copy of the charter, as a service would. */
export function createTicker(whole: Assembly): WorkerSetup['tick'] {
  const tickers = new Map<string, Ticker>();
  return (project, since, until) => {
    const ticker = tickers.get(project) ?? tickerOf(whole, project);
    tickers.set(project, ticker);
    return ticker(since, until);
  };
}

type Ticker = (since: number, until: number) => Promise<number | null>;

function tickerOf(whole: Assembly, project: string): Ticker {
  const { onNotice } = whole;
  const assembly = serving(whole, project);
  const fire = createFire(assembly);
  const { wakeDue } = createWaker(assembly, project, onNotice);
  return reporting('cannot keep the schedules', onNotice, async (since: number, until: number) => {
    const { charter } = await projectOnWorker(whole, project);
    // A trigger's own fault has been told, and would only recur.
    await Promise.all((await dueBetween(charter, since, until)).map((due) => fire(due).catch(throwIfStoreFailed)));
    await wakeDue();
    const ticks = await Promise.all(schedulesOf(charter).map(({ cron, trigger }) => ticksOf(cron, trigger.timezone)));
    return ticks.length === 0 ? null : Math.min(until + REFRESH_MS, ...ticks.map((after) => after(until)));
  });
}
