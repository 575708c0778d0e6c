import type { Environment } from '@writ/engine-api';
import type { Cluster } from '@writ/sdk';
import { ask, endYes, standing } from './postgres/handovers.ts';
import { openPostgres } from './postgres/store.ts';
import { readSettings } from './settings.ts';
import type { Signals } from './temporal/signals.ts';

/** Connects to the cluster that `WRIT_DATABASE_URL` and `TEMPORAL_ADDRESS` name. Temporal is loaded on first use. */
export async function openCluster(env: Environment): Promise<Cluster> {
  const settings = readSettings(env);
  const postgres = await openPostgres(settings.url);
  let opened: Promise<Signals> | undefined;
  const signals = () => {
    opened ??= import('./temporal/signals.ts').then(({ openSignals }) => openSignals(postgres, settings));
    return opened;
  };
  return {
    store: {
      ...postgres.store,
      async close() {
        await (await opened)?.close();
        await postgres.store.close();
      },
    },
    async handOver(run, orders) {
      const session = orders?.caller === undefined ? undefined : await postgres.owners.session();
      const request = await ask(postgres.db, run, orders && { ...orders, session });
      // The request is stored, so if Temporal is away, a worker passes it on later.
      if (request) await (await signals()).wakeRun(request).catch(() => {});
    },
    endYes: (run, caller) => endYes(postgres.db, run, { caller }),
    standing: (run) => standing(postgres.db, run),
    keepSchedules: async (project) => (await signals()).wakeSchedules(project),
    async work(setup) {
      const { work } = await import('./temporal/worker.ts');
      return work(postgres, await signals(), settings, setup);
    },
  };
}
