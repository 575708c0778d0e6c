import { gzipSync } from 'node:zlib';
import { WritError } from '@writ/kernel';
import { loopback } from '@writ/testbed';
import { describe, expect, test, vi } from 'vitest';
import { bound, deny, failure, open } from './bound.ts';

const GET = { method: 'GET', url: '/a' };
const POST = { method: 'POST', url: '/a', body: { n: 1 } };

/** A server, and the engine with that server as its endpoint. A list of replies is played in order. */
async function platform(handle, { limits, brokeDown, ...context } = {}, transport = 'rest') {
  const server = await loopback(Array.isArray(handle) ? () => handle.shift() : handle);
  const endpoint = { url: `${server.url}/api`, headers: async () => ({ Authorization: 'token' }), limits, brokeDown };
  return { ...server, ...bound(transport, { connection: { [transport]: endpoint }, ...context }) };
}

test('requests go below the endpoint with its headers, and share connections', async () => {
  const ports = new Set();
  const { call, requests } = await platform((_, response) => {
    ports.add(response.socket.remotePort);
    return { body: { ok: true } };
  });
  const reply = await call({ ...POST, url: 'a%2Fb', query: { q: 'a&b=#', none: undefined } });
  for (let count = 0; count < 5; count++) await call(GET);
  expect(reply).toMatchObject({ status: 200, body: { ok: true } });
  expect(requests[0]).toMatchObject({ path: '/api/a%2Fb', headers: { authorization: 'token' }, body: { n: 1 } });
  expect(requests[0].query).toEqual({ q: 'a&b=#' });
  expect(ports.size).toBeLessThanOrEqual(2);
});

test.each([
  { url: '/repos/../user' },
  { url: '/labels/%2E%2e' },
  { url: '/labels/a#b' },
  { headers: { a: 'b\r\nc: d' } },
  { headers: { 'a b': 'c' } },
  { headers: { Host: 'other' } },
])('%j is refused before anything is sent', async (change) => {
  const { call, requests } = await platform([]);
  expect((await failure(call({ ...GET, ...change }))).code).toBe('invalid');
  expect(requests).toEqual([]);
});

describe('failures', () => {
  test.each([
    [401, 'unauthorized'],
    [403, 'forbidden'],
    [404, 'not_found'],
    [409, 'conflict'],
    [422, 'unprocessable'],
    [400, 'request_failed'],
    [502, 'server_error'],
  ])('a write that gets %i is sent once and fails as %s', async (status, code) => {
    const { call, requests } = await platform(() => ({ status, body: { message: 'Own words' } }));
    const error = await failure(call(POST));
    expect(error.data).toMatchObject({ code, status, message: expect.stringContaining('Own words') });
    expect([error.outcomeUnknown, requests.length]).toEqual([status >= 500, 1]);
  });

  test('an accepted status is a reply', async () => {
    const { call } = await platform([{ status: 404 }]);
    expect((await call({ ...GET, accept: [404] })).status).toBe(404);
  });

  test('a read outlasts a reset and a 5xx', async () => {
    const { call, requests } = await platform((_, response) => {
      if (requests.length === 1) return void response.destroy();
      return { status: requests.length === 2 ? 503 : 200, body: 'fine' };
    });
    expect((await call(GET)).body).toBe('fine');
  });

  test('a read waits as long as a 503 asks, unless that is long', async () => {
    const times = [];
    const waits = ['0.15', '3600'];
    const { call } = await platform(() => ({
      status: 503,
      headers: { 'retry-after': waits[times.push(performance.now()) - 1] },
    }));
    expect([(await failure(call(GET))).code, times.length]).toEqual(['server_error', 2]);
    expect(times[1] - times[0]).toBeGreaterThan(140);
  });

  test('a 401 is sent again only with a credential that has changed, and only once', async () => {
    const { url, requests } = await loopback(() => ({ status: 401 }));
    const headers = async () => ({ authorization: `token-${requests.length}` });
    const { call } = bound('rest', { connection: { rest: { url, headers } } });
    expect((await failure(call(POST))).code).toBe('unauthorized');
    expect(requests.map((request) => request.headers.authorization)).toEqual(['token-0', 'token-1']);
  });

  test('a dropped write is unknown, and one that never connected is not', async () => {
    const { call, requests, host } = await platform((_, response) => void response.destroy());
    expect(await failure(call(POST))).toMatchObject({ code: 'network', outcomeUnknown: true });
    const noTls = await failure(call({ ...POST, url: `https://${host}/a` }));
    expect(noTls).toMatchObject({ code: 'network', outcomeUnknown: false });
    expect(requests).toHaveLength(1);
  });

  test('a read that is never answered times out', async () => {
    const { call } = await platform(() => undefined, { timeoutMs: 30 });
    expect(await failure(call(GET))).toMatchObject({ code: 'timeout', outcomeUnknown: false });
  });

  test('gzip is unpacked, but not past the limit', async () => {
    const bodies = [Buffer.from('é'), Buffer.alloc(65 * 2 ** 20)];
    const { call } = await platform((_, response) => {
      response.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync(bodies.shift(), { level: 1 }));
    });
    expect((await call(GET)).body).toBe('é');
    expect((await failure(call(GET))).code).toBe('too_large');
  });
});

describe('stopping', () => {
  test('the signal drops a write in flight, whose outcome is then unknown', async () => {
    const { call, stop } = await platform(() => stop.abort(new WritError('timeout', 'out of time')));
    expect(await failure(call(POST))).toMatchObject({ code: 'timeout', message: 'out of time', outcomeUnknown: true });
  });

  test('cancelling awaits a write in flight, and sends none that is queued', async () => {
    const answer = () => {
      cancel.abort();
      return { status: 201 };
    };
    const { call, cancel, requests } = await platform(answer, { limits: { concurrency: 1 } });
    const [sent, queued] = await Promise.all([call(POST), failure(call(POST))]);
    expect([sent.status, queued.code, queued.outcomeUnknown, requests.length]).toEqual([201, 'cancelled', false, 1]);
  });
});

describe('rate limits', () => {
  test('a 403 with Retry-After pauses the whole origin, and the write is then sent again', async () => {
    const times = [];
    const replies = [{ status: 403, headers: { 'retry-after': '0.1' } }, { status: 201 }, { status: 201 }];
    const answer = () => replies[times.push(performance.now()) - 1];
    const { call, logs } = await platform(answer, { limits: { concurrency: 1 } });
    expect((await Promise.all([call(POST), call(GET)])).map(({ status }) => status)).toEqual([201, 201]);
    expect(times[1] - times[0]).toBeGreaterThanOrEqual(100);
    expect(logs).toEqual([{ stream: 'note', text: expect.stringContaining('waiting 100ms') }]);
  });

  test('a limit that never lifts ends in rate_limited, and a pause can be cancelled', async () => {
    let wait = '0';
    const { call, cancel, logs } = await platform(() => ({ status: 429, headers: { 'retry-after': wait } }));
    expect(await failure(call(POST))).toMatchObject({ code: 'rate_limited', outcomeUnknown: false });
    wait = '600';
    const paused = failure(call(POST));
    await vi.waitUntil(() => logs.at(-1).text.includes('10m'), { timeout: 30_000 });
    cancel.abort();
    expect((await paused).code).toBe('cancelled');
  });

  test("a time to wait for is read on the server's clock", async () => {
    const headers = { date: 'Sat, 01 Jan 2000 00:00:00 GMT', 'retry-after': 'Sat, 01 Jan 2000 02:00:00 GMT' };
    const { call } = await platform([{ status: 429, headers }]);
    expect((await failure(call(GET))).data.hint).toBe('Try again in 2h.');
  });

  test('a write that succeeded is not sent again, whatever pauseMs says', async () => {
    const { call, requests } = await platform(() => ({ status: 201 }), { limits: { pauseMs: () => 1 } });
    await call(POST);
    expect(requests).toHaveLength(1);
  });

  test('writes keep their distance', async () => {
    const times = [];
    const { call } = await platform(() => ({ body: times.push(performance.now()) }), {
      limits: { writeIntervalMs: 30 },
    });
    await Promise.all([call(POST), call(POST), call(POST)]);
    expect(Math.min(times[1] - times[0], times[2] - times[1])).toBeGreaterThanOrEqual(30);
  });
});

describe('pages and redirects', () => {
  const paged = ({ query }) => {
    const page = Number(query.page ?? 0);
    const items = Array.from({ length: page < 2 ? 100 : 50 }, (_, index) => page * 100 + index);
    const link = `<?page=0>; rel="first"${page < 2 ? `, <?x=a,b&page=${page + 1}>; rel="next"` : ''}`;
    return { headers: { link }, body: { items } };
  };

  test('a list is read to its last item, or only as far as its limit', async () => {
    const { call, requests } = await platform(paged);
    expect((await call({ ...GET, pages: { items: 'items' } })).body).toEqual([...Array(250).keys()]);
    const pages = { items: 'items', limit: 2, keep: (item) => item > 98 };
    expect([(await call({ ...GET, pages })).body, requests.length]).toEqual([[99, 100], 5]);
  });

  test('pages that link in a circle fail', async () => {
    const { call } = await platform(() => ({ headers: { link: '</api/a>; rel=next' }, body: [1] }));
    expect((await failure(call({ ...GET, pages: {} }))).message).toContain('circle');
  });

  test('another origin gets no header and no write, and only if policy allows it', async () => {
    const other = await loopback(() => ({ body: [2] }));
    const redirect = () => ({ status: 307, headers: { location: other.url } });
    const link = () => ({ headers: { link: `<${other.url}>; rel="next"` }, body: [1] });
    for (const handle of [redirect, link]) {
      const request = { ...GET, headers: { 'x-key': 'mine' }, pages: {} };
      expect((await (await platform(handle)).call(request)).body.at(-1)).toBe(2);
      expect((await failure((await platform(handle, { checkRedirect: deny })).call(request))).code).toBe('denied');
    }
    const { call } = await platform(redirect);
    expect(await failure(call(POST))).toMatchObject({ code: 'request_failed', outcomeUnknown: false });
    await call({ ...GET, url: other.url });
    expect(other.requests.map(({ headers }) => headers.authorization ?? headers['x-key'] ?? null)).toEqual([
      null,
      null,
      null,
    ]);
  });

  test('a write that points to its result is not repeated, and stays unknown if that cannot be read', async () => {
    const { call, requests } = await platform([{ status: 302, headers: { location: '/b' } }, { status: 404 }]);
    expect((await failure(call(POST))).outcomeUnknown).toBe(true);
    expect(requests.map(({ method, body }) => [method, body])).toEqual([
      ['POST', { n: 1 }],
      ['GET', ''],
    ]);
  });
});

test("a server's warnings go to the step's log", async () => {
  const { call, logs } = await platform([{ headers: { warning: ['299 - "v1 is old, use \\"v2\\""', '299 - "b"'] } }]);
  await call(POST);
  expect(logs.map(({ text }) => text)).toEqual(['warning: v1 is old, use "v2"', 'warning: b']);
});

test('HTTP_PROXY is used, except for the hosts in NO_PROXY', async () => {
  const target = await loopback(() => ({ body: 'direct' }));
  const proxy = await loopback(() => ({ body: 'proxied' }));
  const get = async (env) => (await bound('rest', {}, open(env)).call({ ...GET, url: target.url })).body;
  expect(await get({ HTTP_PROXY: proxy.url })).toBe('proxied');
  expect(await get({ HTTP_PROXY: proxy.url, NO_PROXY: '127.0.0.1' })).toBe('direct');
  expect(await get({ HTTP_PROXY: proxy.url, NO_PROXY: 'a.test, fd00::/8,127.0.0.0/8' })).toBe('direct');
  expect(await get({ HTTP_PROXY: proxy.url, NO_PROXY: '127.0.1.0/24,127.0.0.1/33,a/8' })).toBe('proxied');
});

describe('GraphQL', () => {
  const graphql = (replies, context) => platform(replies, context, 'graphql');
  const [query, mutation] = [false, true].map((writes) => ({ document: '{a}', variables: { b: 1 }, writes }));

  test('a 200 with errors fails', async () => {
    const { call } = await graphql([{ body: { data: { a: null }, errors: [{ type: 'NOT_FOUND', message: 'No a' }] } }]);
    expect(await failure(call(query))).toMatchObject({ code: 'not_found', message: expect.stringContaining('No a') });
  });

  test('after a 5xx a query is repeated, and a mutation is unknown', async () => {
    const { call, requests } = await graphql([{ status: 502 }, { body: { data: { a: 1 } } }, { status: 502 }]);
    expect(await call(query)).toEqual({ a: 1 });
    expect((await failure(call(mutation))).outcomeUnknown).toBe(true);
    expect(requests.map(({ body }) => body)).toEqual(Array(3).fill({ query: '{a}', variables: { b: 1 } }));
  });

  test('a time-out in a 200 leaves a mutation unknown, and a refusal does not', async () => {
    const errors = [{ message: 'Something went wrong while executing your query.' }, { message: 'No such field' }];
    const { call } = await graphql(
      errors.map((error) => ({ body: { data: null, errors: [error] } })),
      {
        brokeDown: (message) => message.startsWith('Something went wrong'),
      },
    );
    expect(await failure(call(mutation))).toMatchObject({ code: 'server_error', outcomeUnknown: true });
    expect(await failure(call(mutation))).toMatchObject({ code: 'request_failed', outcomeUnknown: false });
  });

  test('a rate limit in a 200 is sat out', async () => {
    const replies = [{ body: { errors: [{ type: 'RATE_LIMITED' }] } }, { body: { data: { a: 1 } } }];
    const { call } = await graphql(replies, { limits: { pauseMs: ({ body }) => (body.errors ? 1 : undefined) } });
    expect(await call(mutation)).toEqual({ a: 1 });
  });
});
