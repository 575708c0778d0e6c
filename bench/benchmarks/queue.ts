import { setTimeout as sleep } from 'node:timers/promises';
import type { Row } from '../frame/benchmark.ts';
import { project } from '../frame/project.ts';
import { server } from '../frame/server.ts';
import { usageOf } from '../frame/usage.ts';

const QUEUED = 4000;
const AT_ONCE = 10;
const IDLE_S = 10;

/** What a server spends on runs that only wait for a lock, whose holder waits for a person. */
export default async function* (): AsyncIterable<Row> {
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
  const few = await idle();
  for (let count = 0; count < QUEUED; count += AT_ONCE) await Promise.all(Array.from({ length: AT_ONCE }, start));
  const many = await idle();
  const withOne = (value: number) => ({ name: 'with 1', value });
  const name = `an idle server with ${QUEUED.toLocaleString('en-US')} runs queued behind one approval`;
  yield { name, value: many.percent, unit: '% of a core', beside: withOne(few.percent), atMost: 2 };
  const against = withOne(few.descriptors);
  yield { name: 'its open descriptors', value: many.descriptors, unit: 'descriptors', against, atMost: 1.2 };
  yield { name: 'its memory', value: many.megabytes, unit: 'MB', beside: withOne(few.megabytes) };

  const approved = performance.now();
  await served.call(`/api/runs/${first}/approve`, {});
  while (!(await asks(second))) await sleep(10);
  yield { name: 'from that approval until the next run asks', value: performance.now() - approved, unit: 'ms' };
}
