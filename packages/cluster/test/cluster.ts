import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Client, Connection } from '@temporalio/client';
import { createWrit } from '@writ/sdk';
import { cleanEnv, git, scratch } from '@writ/testbed';
import { startPostgres, startTemporal, startWorker } from '@writ/testbed/cluster';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { openCluster } from '../src/index.ts';

const PATIENCE = { timeout: 200_000, interval: 100 };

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

/** A worker with a home and a mirror of its own, for all the tests of a file. */
export function sharedWorker(variables, ...args) {
  const home = mkdtempSync(join(tmpdir(), 'writ-worker-'));
  git(home, 'init', '--quiet', '--bare', 'mirror');
  const env = { PATH: process.env.PATH, HOME: home, WRIT_MIRROR: join(home, 'mirror'), ...variables };
  const started = startWorker(home, env, ...args);
  beforeAll(() => started.ready);
  afterAll(async () => {
    await started.stop();
    rmSync(home, { recursive: true });
  });
  return started;
}

/** Temporal's own view, until the test ends. */
export async function workflows({ address }) {
  const connection = await Connection.connect({ address });
  onTestFinished(() => connection.close());
  return new Client({ connection }).workflow;
}

export const eventually = (read) => expect.poll(read, PATIENCE);
export const statusOf = async (writ, run) => (await writ.show({ run })).data.status;
