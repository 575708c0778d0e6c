import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { openCluster } from '../../packages/cluster/src/index.ts';
import { createWrit, type Writ } from '../../packages/sdk/src/index.ts';
import { startPostgres, startTemporal, startWorker } from '../../tools/testbed/src/cluster.ts';
import { type Row, timeInTurns } from '../frame/benchmark.ts';
import { tools } from '../frame/peers.ts';
import { project } from '../frame/project.ts';

const SLOTS = 4;
const REPLY_MS = 2000;
const RUNS_PER_WORKER = 40;
const SHORT_RUNS = 300;

type Services = Awaited<ReturnType<typeof startServices>>;

/** Needs Temporal and PostgreSQL, which `.ci/install` installs. */
export default async function* (): AsyncIterable<Row> {
  await using services = await startServices();
  yield* scaling(services);
  yield* sizing(services);
}

/** Runs that mostly wait for one slow write, on one worker and on three. */
async function* scaling(services: Services): AsyncIterable<Row> {
  const on = async (count: number) => {
    await using cluster = await startCluster(services, count, SLOTS);
    return await msPerRun(cluster.writ, count * RUNS_PER_WORKER, `steps: [${services.write(REPLY_MS)}]`);
  };
  const against = { name: 'one worker', value: await on(1) };
  const name = `runs that wait ${REPLY_MS} ms for a reply, on three workers of ${SLOTS} slots`;
  yield { name, value: await on(3), unit: 'ms a run', against, atMost: 1 / 2.5 };
}

/** What one worker with the default slots can do, and what that costs. */
async function* sizing(services: Services): AsyncIterable<Row> {
  await using cluster = await startCluster(services, 1, 8);
  const { writ } = cluster;
  const run = async (text: string, inputs = {}) => {
    const { data, error } = await writ.run({ text, inputs });
    assert.ok(data && !error, error?.message);
    return data.id;
  };
  const write = services.write(0);
  const short = `steps: [${write}]`;

  const { alone } = await timeInTurns(11, { alone: () => run(short) });
  yield { name: 'a run of one write on an idle cluster, until its reply', value: alone, unit: 'ms' };
  const before = cluster.databaseBytes();
  yield {
    name: `${SHORT_RUNS} such runs on one worker`,
    value: await msPerRun(writ, SHORT_RUNS, short),
    unit: 'ms a run',
  };
  yield {
    name: 'what each adds to the database',
    value: (cluster.databaseBytes() - before) / SHORT_RUNS / 1e3,
    unit: 'kB',
  };
  yield { name: "the worker's memory afterwards", value: cluster.workerBytes() / 1e6, unit: 'MB' };

  const each = (count: number, step: string, more = '') =>
    run(`inputs: {items: {type: list}}\nsteps: [{for: "\${inputs.items}", ${step}}, ${more}]`, {
      items: Array.from({ length: count }, (_, index) => index),
    });
  let began = performance.now();
  await each(1000, `concurrency: 1, ${write.slice(1, -1)}`);
  yield { name: '1,000 writes in sequence', value: (performance.now() - began) / 1000, unit: 'ms a write' };

  began = performance.now();
  const large = await each(100_000, 'concurrency: 500, set: {last: "${item}"}', services.read(10e6));
  yield { name: 'a run of 100,000 steps and a 10 MB output', value: (performance.now() - began) / 1000, unit: 's' };
  const { historyLength, historySizeBytes } = services.describe(`writ-${large}`);
  yield { name: "its events in Temporal's history", value: Number(historyLength), unit: 'events', atMost: 51_200 };
  yield { name: 'the size of that history', value: Number(historySizeBytes) / 1e3, unit: 'kB', atMost: 50_000 };
  yield { name: "the worker's memory afterwards", value: cluster.workerBytes() / 1e6, unit: 'MB' };
}

/** From the first start to the last ending. */
async function msPerRun(writ: Writ, total: number, text: string): Promise<number> {
  const count = async (status: 'running' | 'succeeded', limit: number) =>
    (await writ.runs({ status: [status], limit })).data?.runs.length ?? Number.NaN;
  await writ.run({ text });
  const earlier = await count('succeeded', 1000);
  const began = performance.now();
  for (let index = 0; index < total; index++) await writ.run({ text }, { detach: true });
  while (await count('running', 1)) await sleep(50);
  const elapsed = performance.now() - began;
  assert.equal(await count('succeeded', 1000), earlier + total);
  return elapsed / total;
}

/** PostgreSQL, Temporal, and a platform that replies as late and at such length as it is asked to. */
async function startServices() {
  const postgres = await startPostgres({ fsync: true });
  const temporal = await startTemporal(join(tools, 'bin')).catch((error) =>
    postgres.stop().then(() => Promise.reject(error)),
  );
  const platform = createServer(({ url = '' }, response) => {
    const [, ms, bytes] = url.split('/').map(Number);
    const reply = () => response.end('x'.repeat(bytes ?? 0));
    if (ms) setTimeout(reply, ms);
    else reply();
  });
  await once(platform.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(platform.address() as AddressInfo).port}`;
  return {
    postgres,
    temporal,
    write: (ms: number) => `{provider: http, args: "post ${url}/${ms}"}`,
    read: (bytes: number) => `{provider: http, args: "get ${url}/0/${bytes}"}`,
    describe: (id: string) =>
      JSON.parse(temporal.cli('workflow', 'describe', '-o', 'json', '-w', id)).workflowExecutionInfo,
    async [Symbol.asyncDispose]() {
      platform.close();
      await Promise.all([postgres.stop(), temporal.stop()]);
    },
  };
}

/** A new database with workers that are ready, and a client. */
async function startCluster({ postgres, temporal }: Services, count: number, slots: number) {
  const sample = project();
  const database = postgres.newDatabase();
  const env = { ...sample.env, WRIT_DATABASE_URL: database, TEMPORAL_ADDRESS: temporal.address };
  const writ = createWrit({ cwd: sample.dir, env, openCluster });
  const workers = Array.from({ length: count }, () => startWorker(sample.dir, env, '--slots', String(slots)));
  const stop = async () => {
    await Promise.all([writ.close(), ...workers.map((worker) => worker.stop())]);
    sample[Symbol.dispose]();
  };
  await Promise.all(workers.map(({ ready }) => ready)).catch((error) => stop().then(() => Promise.reject(error)));
  return {
    writ,
    databaseBytes: () => Number(postgres.sql(database, 'SELECT pg_database_size(current_database())')),
    workerBytes: () => 1024 * Number(execFileSync('ps', ['-o', 'rss=', '-p', String(workers[0]?.child.pid)])),
    [Symbol.asyncDispose]: stop,
  };
}
