import { createWrit } from '@writ/sdk';
import { cleanEnv, scratch } from '@writ/testbed';
import { startPostgres, startTemporal, startWorker } from '@writ/testbed/cluster';
import { afterAll, expect, onTestFinished } from 'vitest';
import { openCluster } from '../src/index.ts';

export const PATIENCE = { timeout: 200_000, interval: 200 };

/** PostgreSQL and Temporal for one test file, with one database. */
export async function startCluster(extra = {}) {
  const [postgres, temporal] = await Promise.all([startPostgres(), startTemporal()]);
  afterAll(() => Promise.all([postgres.stop(), temporal.stop()]));
  const variables = { WRIT_DATABASE_URL: postgres.newDatabase(), TEMPORAL_ADDRESS: temporal.address, ...extra };
  return { postgres, temporal, variables };
}

/** The SDK in `cwd`, until the test ends. */
export function client(cwd, variables) {
  const writ = createWrit({ cwd, env: cleanEnv(variables), openCluster });
  onTestFinished(writ.close);
  return writ;
}

/** A worker with a home of its own, until the test ends. */
export async function worker(variables, ...args) {
  const started = startWorker(scratch(), cleanEnv(variables), ...args);
  onTestFinished(() => started.stop());
  await started.ready;
  return started;
}

export const eventually = (read) => expect.poll(read, PATIENCE);
export const statusOf = async (writ, run) => (await writ.show({ run })).data.status;
