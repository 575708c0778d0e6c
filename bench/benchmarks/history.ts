import assert from 'node:assert/strict';
import { openSqliteStore } from '../../packages/store-sqlite/src/index.ts';
import { type Row, timeInTurns } from '../frame/benchmark.ts';
import { project } from '../frame/project.ts';
import { chain } from '../sides/capabilities.ts';

const RUNS = 5000;
const EVENTS_PER_RUN = 200;
const ONE_STEP = { 'one.yaml': 'steps: [{provider: files, args: write hello.txt, with: {content: Hello}}]' };

/** Whole commands. The stored runs have ended, and their events are copies of those of a real run. */
export default async function* (): AsyncIterable<Row> {
  using empty = project(ONE_STEP);
  using full = project({ ...ONE_STEP, 'chain.yaml': chain(EVENTS_PER_RUN).text });
  // The first run decides what the code cache holds, so it must be the same on both sides.
  full.writ('run', 'one.yaml');
  full.writ('run', 'chain.yaml');
  await multiply(full.env.WRIT_HOME);
  const times = await timeInTurns(51, {
    empty: () => empty.writ('run', 'one.yaml'),
    full: () => full.writ('run', 'one.yaml'),
  });
  yield {
    name: `a one-step run with ${(RUNS * EVENTS_PER_RUN).toLocaleString('en-US')} events stored`,
    value: times.full,
    unit: 'ms',
    against: { name: 'a store that began empty', value: times.empty },
    atMost: 1.1,
  };
}

async function multiply(home: string): Promise<void> {
  const store = await openSqliteStore({ home });
  const [original] = await store.runs();
  assert.ok(original);
  const bodies = (await store.entries(original.id)).slice(-EVENTS_PER_RUN).map(({ body }) => body);
  assert.equal(bodies.length, EVENTS_PER_RUN);
  for (let index = 0; index < RUNS; index++) {
    const id = String(index).padStart(12, '0');
    const journal = await store.create(id);
    await journal.append({ bodies, summary: { ...original, id }, ledger: 'ended' });
    await journal.release();
  }
  await store.close();
}
