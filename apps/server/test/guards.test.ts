import { once } from 'node:events';
import { request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { scratch } from '@writ/testbed';
import { expect, test } from 'vitest';
import { createRateLimit } from '../src/guards/rate.ts';
import { serve } from '../src/index.ts';
import { client, served } from './served.ts';

/** Unlike `fetch`, it sends the path and the Host header as they are given. */
async function raw({ port }, path, headers = {}) {
  const [response] = await once(request({ host: '127.0.0.1', port, path, headers, agent: false }).end(), 'response');
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

test('a foreign Host or Origin is refused, whatever the token', async () => {
  const { server, url, tokens } = await served({}, { url: 'https://writ.example.com' });
  const status = async (headers) =>
    (await raw(server, '/api/me', { authorization: `Bearer ${tokens.approver}`, ...headers })).status;

  for (const host of ['localhost:1', '[::1]:1', 'writ.example.com']) expect(await status({ host }), host).toBe(200);
  for (const host of ['other.example', 'localhost.other.example']) expect(await status({ host }), host).toBe(403);
  for (const origin of [url, 'https://writ.example.com']) expect(await status({ origin }), origin).toBe(200);
  for (const origin of ['null', 'https://other.example', 'http://127.0.0.1:1'])
    expect(await status({ origin }), origin).toBe(403);
});

test('a body that is too large or no JSON object is refused, and starts nothing', async () => {
  const { get, post } = await served();
  const large = JSON.stringify({ capability: 'quick', inputs: { n: 'x'.repeat(1024 * 1024) } });
  expect((await post('/api/runs', large)).status).toBe(413);
  expect((await post('/mcp', large)).status).toBe(413);
  const undeclared = { method: 'POST', body: new Blob([large]).stream(), duplex: 'half' };
  expect((await get('/api/runs', undeclared)).status).toBe(413);
  for (const body of ['{', '[]', 'null']) expect((await post('/api/runs', body)).status).toBe(400);
  expect((await get('/api/runs')).data.runs).toEqual([]);
});

test("strangers and each token have a rate of their own, and none uses up another's", async () => {
  const { url, as } = await served({}, { requestsPerMinute: 1 });
  const twice = async ({ get }) => [(await get('/api/me')).status, (await get('/api/me')).status];
  expect(await twice(client(url, 'writ_wrong'))).toEqual([401, 429]);
  expect(await twice(as('viewer'))).toEqual([200, 429]);
  expect(await twice(as('operator'))).toEqual([200, 429]);
  expect(Number((await as('viewer').get('/api/me')).headers.get('retry-after'))).toBeGreaterThan(0);
  expect((await client(url).get('/healthz')).status).toBe(200);
});

test('a spent rate comes back steadily', () => {
  let now = 0;
  const take = createRateLimit(3, () => now);
  expect([take('a'), take('a'), take('a'), take('a')]).toEqual([0, 0, 0, 20]);
  now = 20_000;
  expect([take('a'), take('a')]).toEqual([0, 20]);
});

test('the page is served under a strict policy, and nothing beside its folder is', async () => {
  const dir = scratch({ 'web/index.html': 'page', 'web/assets/a.js': 'script', 'web-private/a.txt': 'private' });
  const { server } = await served({}, { web: join(dir, 'web') });

  const page = await raw(server, '/runs/abc');
  expect(page).toMatchObject({ status: 200, body: 'page', headers: { 'cache-control': 'no-cache' } });
  expect(page.headers['content-security-policy']).toMatch(/^default-src 'none'; script-src 'self';/);
  expect((await raw(server, '/assets/a.js')).headers['content-type']).toMatch(/^text\/javascript/);
  expect((await raw(server, '/assets/gone.js')).status).toBe(404);
  for (const path of ['/../web-private/a.txt', '/%2e%2e/web-private/a.txt', '/..%2fweb-private/a.txt', '/%00'])
    expect((await raw(server, path)).body, path).toMatch(/^(page)?$/);
});

test('a port that is taken, an empty address or a URL with a path is a clear error', async () => {
  const { writ, server } = await served();
  await expect(serve(writ, { port: server.port })).rejects.toThrow(/the port is in use/);
  await expect(serve(writ, { port: 0, host: '' })).rejects.toThrow(/is empty/);
  await expect(serve(writ, { port: 0, url: 'https://example.com/writ' })).rejects.toThrow(/not the URL of a server/);
});
