import assert from 'node:assert/strict';
import { once } from 'node:events';
import { get, type IncomingMessage } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Row } from '../frame/benchmark.ts';
import { project } from '../frame/project.ts';
import { server } from '../frame/server.ts';
import { usageOf } from '../frame/usage.ts';

const QUEUED = Number(process.env.WRIT_BENCH_QUEUED ?? 4000);
const AT_ONCE = 10;
const IDLE_S = 10;
const READERS = 40;

/** What a server spends on those who only wait. */
export default async function* (): AsyncIterable<Row> {
  yield* queued();
  yield* stalled();
}

async function* queued(): AsyncIterable<Row> {
  using sample = project({ 'writ.yaml': '{}', 'capabilities/gated.yaml': 'lock: one\nsteps: [{approve: Go on?}]' });
  await using served = await server(sample);
  const start = async (): Promise<string> => (await served.call('/api/runs', { capability: 'gated' })).id;
  const asks = async (id: string) => (await served.call(`/api/runs/${id}`)).waiting[0]?.reason === 'approval';
  const [first, second] = [await start(), await start()];
  const idle = async () => {
    // Until the connections that are kept alive have closed.
    await sleep(6000);
    const before = usageOf(served.pid);
    await sleep(IDLE_S * 1000);
    const after = usageOf(served.pid);
    return { ...after, percent: (100 * (after.seconds - before.seconds)) / IDLE_S };
  };
  const few = usageOf(served.pid);
  for (let count = 0; count < QUEUED; count += AT_ONCE) await Promise.all(Array.from({ length: AT_ONCE }, start));
  const many = await idle();
  const name = `${QUEUED.toLocaleString('en-US')} runs queued behind one approval`;
  yield { name: `an idle server with ${name}`, value: many.percent, unit: '% of a core', atMost: 2 };
  const against = { name: 'with 1', value: few.descriptors };
  yield { name: 'its open descriptors', value: many.descriptors, unit: 'descriptors', against, atMost: 1.2 };
  yield { name: 'its memory', value: many.megabytes, unit: 'MB' };

  const approved = performance.now();
  await served.call(`/api/runs/${first}/approve`, {});
  while (!(await asks(second))) await sleep(10);
  yield { name: 'from that approval until the next run asks', value: performance.now() - approved, unit: 'ms' };
}

/** The run's events hold 30 MB, far more than the system buffers for a connection. */
async function* stalled(): AsyncIterable<Row> {
  const items = Array.from({ length: 3000 }, (_, index) => index);
  using sample = project({
    'writ.yaml': '{}',
    page: 'x'.repeat(10_000),
    'long.yaml': `steps: [{for: [${items}], provider: files, args: read page}]`,
  });
  const { id } = JSON.parse(sample.writ('run', 'long.yaml', '--json')).data;
  await using served = await server(sample);
  const headers = { authorization: `Bearer ${served.signIn.split('#token=')[1]}` };
  const listen = async (): Promise<IncomingMessage> =>
    (await once(get(`${served.url}/api/runs/${id}/events`, { headers, agent: false }), 'response'))[0];

  await served.call('/api/runs');
  const before = usageOf(served.pid);
  const readers = await Promise.all(Array.from({ length: READERS }, listen));
  // Every connection is full once the server has nothing left to do.
  let now = usageOf(served.pid);
  for (let last = before; now.seconds - last.seconds > 0.05; now = usageOf(served.pid)) {
    last = now;
    await sleep(1000);
  }
  const name = `memory that ${READERS} stalled event readers add to a server`;
  yield { name, value: now.megabytes - before.megabytes, unit: 'MB', atMost: 40 };

  const [patient, ...others] = readers;
  for (const reader of others) reader.destroy();
  const numbers = [...(await text(patient as IncomingMessage)).matchAll(/^id: (\d+)$/gm)].map(([, seq]) => Number(seq));
  assert.ok(numbers.length > items.length && numbers.every((seq, index) => seq === index + 1));
}
