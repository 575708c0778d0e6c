import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { get, type IncomingMessage } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Row } from '../frame/benchmark.ts';
import { project } from '../frame/project.ts';
import { server } from '../frame/server.ts';
import { usageOf } from '../frame/usage.ts';

const READERS = 40;

/** The run's events hold 30 MB, far more than the system buffers for a connection. */
export default async function* (): AsyncIterable<Row> {
  const items = Array.from({ length: 3000 }, (_, index) => index);
  using sample = project({
    'writ.yaml': '{}',
    page: 'x'.repeat(10_000),
    'long.yaml': `steps: [{for: [${items}], provider: files, args: read page}]`,
  });
  const { id } = JSON.parse(sample.writ('run', 'long.yaml', '--json')).data;
  await using served = await server(sample);
  const headers = { authorization: `Bearer ${served.signIn.split('#token=')[1]}` };
  await served.call('/api/runs');
  const { readers, megabytes } = await stall(served.pid, `${served.url}/api/runs/${id}/events`, headers);
  const name = `memory that ${READERS} stalled event readers add to a server`;
  yield {
    name,
    value: megabytes,
    unit: 'MB',
    beside: { name: 'a bare Node server', value: await bareServer() },
    atMost: 40,
  };

  const [patient, ...others] = readers;
  for (const reader of others) reader.destroy();
  const numbers = [...(await text(patient as IncomingMessage)).matchAll(/^id: (\d+)$/gm)].map(([, seq]) => Number(seq));
  assert.ok(numbers.length > items.length && numbers.every((seq, index) => seq === index + 1));
}

/** Opens readers that read nothing, and returns them with the memory that they add to the server. */
async function stall(pid: number | undefined, url: string, headers = {}) {
  const listen = async (): Promise<IncomingMessage> => (await once(get(url, { headers, agent: false }), 'response'))[0];
  const before = usageOf(pid);
  const readers = await Promise.all(Array.from({ length: READERS }, listen));
  // Every connection is full once the server has all but stopped writing.
  let [last, now] = [before, before];
  do {
    await sleep(3000);
    [last, now] = [now, usageOf(pid)];
  } while (now.written - last.written > 10_000);
  return { readers, megabytes: now.megabytes - before.megabytes };
}

async function bareServer(): Promise<number> {
  const child = spawn(process.execPath, [join(import.meta.dirname, '../sides/stream.mjs')]);
  try {
    const { readers, megabytes } = await stall(child.pid, String(await once(child.stdout, 'data')).trim());
    for (const reader of readers) reader.destroy();
    return megabytes;
  } finally {
    child.kill();
  }
}
