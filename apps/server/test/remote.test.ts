import { connectWrit } from '@writ/sdk';
import { loopback } from '@writ/testbed';
import { expect, test, vi } from 'vitest';
import { served } from './served.ts';

async function connected(files = {}) {
  const server = await served(files);
  return { ...server, remote: connectWrit({ url: server.url, token: server.tokens.approver }) };
}

test('calls on a server end as local ones do, and each event is told once', async () => {
  const { remote } = await connected({
    'capabilities/slow.yaml': 'steps: [{wait: 50ms}, {approve: A?}, {approve: B?}]',
  });
  const told = [];
  const options = { onEvent: ({ seq }) => told.push(seq) };
  expect((await remote.run({ capability: 'slow' }, options)).error).toMatchObject({ code: 'waiting', message: 'A?' });
  expect((await remote.approve({ run: 'last' }, options)).error).toMatchObject({ code: 'waiting', message: 'B?' });
  expect(await remote.cancel({ run: 'last' }, options)).toMatchObject({ ok: true, data: { status: 'cancelled' } });
  expect(told).toEqual(told.map((_, index) => index + 1));
  expect((await remote.runs({ status: ['failed', 'cancelled'], limit: 5 })).data.runs).toHaveLength(1);
  expect((await remote.show({ run: '..' })).error.message).toMatch(/^there is no run/);
  expect((await remote.gc()).error.message).toMatch(/does not offer "gc"$/);
});

test('a signal stops the following, and the run stays', async () => {
  const { remote, reaches } = await connected();
  const stop = new AbortController();
  const onEvent = ({ type }) => type === 'run.waiting' && stop.abort();
  const { error, data } = await remote.run({ capability: 'asks' }, { wait: true, signal: stop.signal, onEvent });
  expect(error).toMatchObject({ code: 'interrupted', hint: expect.stringContaining(data.id) });
  await reaches(data.id, 'waiting');
});

test('a start whose reply is lost is sent again, and starts one run', async () => {
  const { url, tokens, writ } = await served();
  let starts = 0;
  const proxy = await loopback(async ({ method, path, headers, body }, response) => {
    const { host: _, 'content-length': __, ...passed } = headers;
    const reply = await fetch(url + path, { method, headers: passed, body: body ? JSON.stringify(body) : undefined });
    if (method === 'POST' && ++starts === 1) return void response.destroy();
    return { status: reply.status, body: await reply.text() };
  });
  const remote = connectWrit({ url: proxy.url, token: tokens.operator });
  expect((await remote.run({ capability: 'quick' })).data.status).toBe('succeeded');
  expect([starts, (await writ.runs()).data.runs.length]).toEqual([2, 1]);
});

test('the token follows no redirect', async () => {
  const elsewhere = await loopback(() => ({ body: {} }));
  const { url } = await loopback(() => ({ status: 302, headers: { location: elsewhere.url }, body: '' }));
  expect((await connectWrit({ url, token: 'dummy' }).list()).error.hint).toContain(`It redirects to ${elsewhere.url}`);
  expect(elsewhere.requests).toEqual([]);
});

test('without a server, wait sits out an approval that another gives, and keeps a time limit', async () => {
  const { writ } = await served();
  const waiting = writ.run({ capability: 'asks' }, { wait: true });
  await vi.waitUntil(async () => (await writ.show({ run: 'last' })).data?.status === 'waiting', { timeout: 50_000 });
  await writ.approve({ run: 'last' });
  expect((await waiting).data.status).toBe('succeeded');
  const late = await writ.run({ text: 'steps: [{approve: Go?, timeout: 300ms}]' }, { wait: true });
  expect(late.error.code).toBe('timeout');
});
