import assert from 'node:assert/strict';
import { realpathSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { openSqliteStore } from '../../packages/store-sqlite/src/index.ts';
import { type Row, timeInTurns } from '../frame/benchmark.ts';
import { project } from '../frame/project.ts';
import { server } from '../frame/server.ts';

const RUNS = 500;
const LISTENERS = 100;

/** Each run is held at its first step, so that all of them are under way before any ends. */
const HELD = `steps:
  - approve: Go
  - wait: 5s
  - {for: [1, 2, 3, 4, 5], provider: files, args: read writ.yaml}
`;

export default async function* (): AsyncIterable<Row> {
  yield* crowd();
  yield* firstPage();
}

async function* crowd(): AsyncIterable<Row> {
  using sample = project({ 'writ.yaml': '{}', 'capabilities/held.yaml': HELD });
  await using served = await server(sample);
  const { call, open } = served;
  const count = async (status: string) => (await call(`/api/runs?limit=1000&status=${status}`)).runs.length;
  const until = async (status: string) => {
    while ((await count(status)) < RUNS) await sleep(250);
  };

  const began = performance.now();
  const runs = await Promise.all(Array.from({ length: RUNS }, () => call('/api/runs', { capability: 'held' })));
  yield { name: `start ${RUNS} runs over HTTP`, value: performance.now() - began, unit: 'ms' };
  const watched: string[] = runs.slice(0, LISTENERS).map(({ id }) => id);
  const streams = await Promise.all(watched.map((id) => open(`/api/runs/${id}/events`)));
  const hearing = Promise.all(streams.map((stream) => stream.text()));
  await until('waiting');

  const released = performance.now();
  await Promise.all(runs.map(({ id }) => call(`/api/runs/${id}/approve`, {})));
  const heard = await hearing;
  await until('succeeded,failed');
  const elapsed = performance.now() - released;
  assert.equal(await count('succeeded'), RUNS);
  yield { name: 'approve them all, until the last has ended (each waits 5 s)', value: elapsed, unit: 'ms' };

  const store = await openSqliteStore({ home: sample.env.WRIT_HOME });
  let [stored, wrong] = [0, 0];
  for (const [index, id] of watched.entries()) {
    const numbers = [...(heard[index] ?? '').matchAll(/^id: (\d+)$/gm)].map(([, seq]) => Number(seq));
    const entries = await store.entries(id);
    stored += entries.length;
    wrong += entries.filter(({ seq }, at) => numbers[at] !== seq).length + Math.max(0, numbers.length - entries.length);
  }
  await store.close();
  const name = `events lost, repeated or out of order, of the ${stored} due to ${LISTENERS} listeners`;
  yield { name, value: wrong, unit: 'events', atMost: 0 };
}

async function* firstPage(): AsyncIterable<Row> {
  using few = await stocked(100);
  using many = await stocked(100_000);
  await using small = await server(few);
  await using large = await server(many);
  for (const path of ['/api/runs', '/api/runs?status=failed&capability=c0&limit=5']) {
    assert.equal((await large.call(path)).runs.length, (await small.call(path)).runs.length);
    const times = await timeInTurns(301, { small: () => small.call(path), large: () => large.call(path) });
    const against = { name: 'with 100', value: times.small };
    yield { name: `\`GET ${path}\` with 100,000 stored runs`, value: times.large, unit: 'ms', against, atMost: 2 };
  }
}

/** A project with this many ended runs, a tenth of them failed. They have only their rows, which are all that a list reads. */
async function stocked(size: number) {
  const sample = project({ 'writ.yaml': '{}' });
  const store = await openSqliteStore({ home: sample.env.WRIT_HOME });
  const common = { project: realpathSync(sample.dir), actor: 'person', startedAt: 0, endedAt: 1 } as const;
  const journal = await store.create('stock');
  for (let index = 0; index < size; index++) {
    const id = String(index).padStart(12, '0');
    const status = index % 10 === 0 ? 'failed' : 'succeeded';
    await journal.append({ bodies: [], summary: { ...common, id, capability: `c${index % 5}`, status } });
  }
  await store.close();
  return sample;
}
