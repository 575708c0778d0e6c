import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { openCluster } from '../../packages/cluster/src/index.ts';
import { createWrit } from '../../packages/sdk/src/index.ts';
import { startPostgres, startTemporal, startWorker } from '../../tools/testbed/src/cluster.ts';
import type { Row } from '../frame/benchmark.ts';
import { project } from '../frame/project.ts';

const SLOTS = 4;
const REPLY_MS = 2000;
const RUNS_PER_WORKER = 40;

type Cluster = { readonly WRIT_DATABASE_URL: string; readonly TEMPORAL_ADDRESS: string };

/** Runs that mostly wait for one slow write, on one worker and on three. Needs `temporal` and PostgreSQL installed. */
export default async function* (): AsyncIterable<Row> {
  const server = createServer((_, response) => setTimeout(() => response.end(), REPLY_MS));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const text = `steps: [{provider: http, args: "post http://127.0.0.1:${(server.address() as AddressInfo).port}"}]`;
  const running: { stop(): Promise<void> }[] = [];
  try {
    const postgres = await startPostgres({ fsync: true });
    running.push(postgres);
    const temporal = await startTemporal();
    running.push(temporal);
    const fresh = () => ({ WRIT_DATABASE_URL: postgres.newDatabase(), TEMPORAL_ADDRESS: temporal.address });
    const [one, three] = [await msPerRun(fresh(), 1, text), await msPerRun(fresh(), 3, text)];
    yield {
      name: `Runs that wait ${REPLY_MS} ms for a reply, on three workers of ${SLOTS} slots`,
      value: three,
      unit: 'ms a run',
      against: { name: 'one worker', value: one },
      atMost: 1 / 2.5,
    };
  } finally {
    server.close();
    await Promise.all(running.map((service) => service.stop()));
  }
}

/** From the first start to the last ending, with the workers ready beforehand. */
async function msPerRun(cluster: Cluster, count: number, text: string): Promise<number> {
  using sample = project();
  const env = { ...sample.env, ...cluster };
  const writ = createWrit({ cwd: sample.dir, env, openCluster });
  const workers = Array.from({ length: count }, () => startWorker(sample.dir, env, '--slots', String(SLOTS)));
  try {
    await Promise.all(workers.map(({ ready }) => ready));
    await writ.run({ text });
    const total = count * RUNS_PER_WORKER;
    const began = performance.now();
    for (let index = 0; index < total; index++) await writ.run({ text }, { detach: true });
    while ((await writ.runs({ status: ['running'], limit: 1 })).data?.runs.length) await sleep(50);
    const elapsed = performance.now() - began;
    const succeeded = (await writ.runs({ status: ['succeeded'], limit: total + 1 })).data?.runs.length;
    if (succeeded !== total + 1) throw new Error(`only ${succeeded} of ${total + 1} runs succeeded`);
    return elapsed / total;
  } finally {
    await Promise.all([writ.close(), ...workers.map((worker) => worker.stop())]);
  }
}
