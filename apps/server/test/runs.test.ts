import { loopback } from '@writ/testbed';
import { expect, test } from 'vitest';
import { serve } from '../src/index.ts';
import { client, eventsOf, served } from './served.ts';

const numbers = (events) => events.map(({ id }) => id);
const upTo = (last, first = 1) => Array.from({ length: last - first + 1 }, (_, index) => first + index);

test("each reply is the SDK's envelope", async () => {
  const { writ, get, post, start } = await served({ 'capabilities/ops/deep.yaml': 'steps: [{set: {a: 1}}]' });
  const { id: run } = await start({ capability: 'quick' }, 'succeeded');
  const broken = { text: 'steps: [{provider: files, args: raed x}]' };
  const pairs = [
    [200, get('/api/capabilities'), writ.list()],
    [200, get('/api/capabilities/ops%2Fdeep'), writ.describe({ name: 'ops/deep' })],
    [404, get('/api/operations/git%20psuh'), writ.operation({ name: 'git psuh' })],
    [404, get('/api/capabilities/quik'), writ.describe({ name: 'quik' })],
    [400, post('/api/validate', broken), writ.validate(broken)],
    [200, post('/api/plan', { capability: 'asks' }), writ.plan({ capability: 'asks' })],
    [200, post('/api/policy/check', { words: ['files read a'] }), writ.checkPolicy({ words: ['files read a'] })],
    [200, get(`/api/runs/${run}`), writ.show({ run })],
    [200, get(`/api/runs/${run}/logs`), writ.logs({ run })],
    [200, get('/api/operations?provider=files&limit=2'), writ.operations({ provider: 'files', limit: 2 })],
    [200, get('/api/contract?hostDirect=true'), writ.resolveExecution({ hostDirect: true })],
  ];
  for (const [expected, reply, direct] of pairs) {
    const { status, headers: _, ...envelope } = await reply;
    expect([status, envelope]).toEqual([expected, await direct]);
  }
});

test('the list is filtered and paged, and a bad query is refused', async () => {
  const { get, start } = await served();
  const first = await start({ capability: 'quick' }, 'succeeded');
  const second = await start({ capability: 'asks' }, 'waiting');
  const ids = async (query) => (await get(`/api/runs?${query}`)).data.runs.map(({ id }) => id);

  expect(await ids('status=waiting,failed&capability=&cursor=')).toEqual([second.id]);
  expect(await ids('capability=quick')).toEqual([first.id]);
  expect((await get('/api/runs?cursor=none')).status).toBe(400);
  expect(await ids(`limit=1&cursor=${(await get('/api/runs?limit=1')).data.cursor}`)).toEqual([first.id]);
  for (const query of ['limit=many', 'limit=0', 'status=done', 'stauts=failed', 'constructor=1'])
    expect((await get(`/api/runs?${query}`)).status, query).toBe(400);
});

test('an idempotency key starts one run, for one caller and one request', async () => {
  const { as, get, post } = await served();
  const key = { 'idempotency-key': 'once' };
  const replies = await Promise.all(upTo(5).map(() => post('/api/runs', { capability: 'asks' }, key)));
  expect(new Set(replies.map(({ data }) => data.id)).size).toBe(1);
  expect((await post('/api/runs', { capability: 'quick' }, key)).status).toBe(409);
  expect((await get('/api/runs')).data.runs).toHaveLength(1);
  expect((await as('operator').post('/api/runs', { capability: 'asks' }, key)).data.id).not.toBe(replies[0].data.id);
});

test('events stay open while a run waits, close when it ends, and resume without a gap', async () => {
  const { open, get, post } = await served();
  const { id } = (await post('/api/runs', { capability: 'asks' })).data;
  const path = `/api/runs/${id}/events`;
  const live = [];
  for await (const event of eventsOf(await open(path))) {
    live.push(event);
    if (event.data.type === 'run.waiting') await post(`/api/runs/${id}/approve`);
  }
  const last = live.length;
  expect(numbers(live)).toEqual(upTo(last));
  expect(live.at(-1).data).toMatchObject({ type: 'run.ended', status: 'succeeded', seq: last });

  const again = async (query, headers) => Array.fromAsync(eventsOf(await open(path + query, { headers })));
  expect(await again('?after=1', { 'last-event-id': '3' })).toEqual(live.slice(3));
  expect(await again('?after=5')).toEqual(live.slice(5));
  expect(await again(`?after=${last}`)).toEqual([]);
  for (const after of [last + 1, 'x']) expect((await get(`${path}?after=${after}`)).status).toBe(400);
});

test('a stream closes when its token is revoked', async () => {
  const { writ, as, start } = await served();
  const { id } = await start({ capability: 'asks' }, 'waiting');
  const types = [];
  for await (const { data } of eventsOf(await as('viewer').open(`/api/runs/${id}/events`))) {
    types.push(data.type);
    if (data.type === 'run.waiting') await writ.tokens.revoke({ name: 'viewer' });
  }
  expect(types.at(-1)).toBe('run.waiting');
});

test('a stop lets the step in flight finish and starts no other, and the next server goes on', async () => {
  const [arrived, answer] = [Promise.withResolvers(), Promise.withResolvers()];
  const platform = await loopback(() => {
    arrived.resolve();
    return answer.promise;
  });
  const { writ, server, tokens, open, post } = await served({}, { graceMs: 50_000 });
  const text = `steps:\n${['a', 'b'].map((path) => `  - {provider: http, args: post ${platform.url}/${path}}\n`).join('')}`;
  const { id } = (await post('/api/runs', { text })).data;
  const listening = Array.fromAsync(eventsOf(await open(`/api/runs/${id}/events`)));
  await arrived.promise;

  const closed = server.close();
  await listening;
  answer.resolve({ body: {} });
  await closed;
  expect((await writ.show({ run: id })).data).toMatchObject({ status: 'interrupted', unknownOutcomes: [] });
  expect(platform.requests).toHaveLength(1);

  const next = await serve(writ, { port: 0 });
  await client(next.url, tokens.viewer).reaches(id, 'succeeded');
  await next.close();
  expect(platform.requests.map(({ path }) => path)).toEqual(['/a', '/b']);
});

test('the OpenAPI document has the parameters and bodies that the routes check', async () => {
  const { paths } = await (await served()).get('/api/openapi.json');
  const approve = paths['/api/runs/{run}/approve'].post;
  expect(approve.parameters).toMatchObject([{ name: 'run', in: 'path', required: true }]);
  const { properties, additionalProperties } = approve.requestBody.content['application/json'].schema;
  expect([Object.keys(properties), additionalProperties]).toEqual([['step', 'all', 'note', 'digest', 'plan'], false]);
  expect(paths['/api/runs'].get.parameters).toContainEqual(expect.objectContaining({ name: 'limit', in: 'query' }));
  expect(paths['/api/runs'].post.parameters).toMatchObject([{ name: 'Idempotency-Key', in: 'header' }]);
});

test("a request's span names its route, and joins its caller's trace", async () => {
  const collector = await loopback(() => ({ body: {} }));
  const env = { OTEL_EXPORTER_OTLP_ENDPOINT: collector.url, OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json' };
  const { writ, server, get } = await served({}, { env });
  const [traceId, parentSpanId] = ['a'.repeat(32), 'b'.repeat(16)];
  await get('/api/runs/none', { headers: { traceparent: `00-${traceId}-${parentSpanId}-01` } });
  await server.close();
  await writ.close();
  const spans = collector.requests.flatMap(({ body }) => body.resourceSpans[0].scopeSpans[0].spans);
  expect(spans).toMatchObject([{ name: 'GET /api/runs/:run', traceId, parentSpanId }]);
});
