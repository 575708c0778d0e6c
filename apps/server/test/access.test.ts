import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { createWrit } from '@writ/sdk';
import { scratch } from '@writ/testbed';
import { expect, test } from 'vitest';
import { ASKS, client, QUICK, served } from './served.ts';

const EVERYONE = ['viewer', 'agent', 'operator', 'approver'];
const RUNNERS = ['agent', 'operator', 'approver'];

/** Stated apart from the server's table: anyone may GET, answering is an approver's, and the rest takes a runner. */
const holdersOf = (method, path) =>
  method === 'get' ? EVERYONE : /\/(approve|reject|resolve)$/.test(path) ? ['approver'] : RUNNERS;

test('on every route, no token gets nothing and each role only its own', async () => {
  const { url, as, get } = await served();
  const { paths } = await get('/api/openapi.json');
  const routes = Object.entries(paths).flatMap(([path, methods]) => Object.keys(methods).map((each) => [each, path]));
  expect(routes.length).toBeGreaterThan(20);

  for (const [method, template] of [...routes, ['get', '/api/openapi.json'], ['post', '/mcp'], ['get', '/api/other']]) {
    const request = async (caller) => {
      const response = await caller.open(template.replace(/\{\w+\}/g, 'none'), { method });
      return { status: response.status, body: await response.json() };
    };
    for (const token of [undefined, 'writ_wrong']) {
      expect(await request(client(url, token)), `${method} ${template}`).toMatchObject({
        status: 401,
        body: { ok: false, data: null, error: { code: 'unauthorized' } },
      });
    }
    const admitted = [];
    for (const role of EVERYONE) if (![401, 403].includes((await request(as(role))).status)) admitted.push(role);
    expect(admitted, `${method} ${template}`).toEqual(holdersOf(method, template));
  }
});

test("only an approver's token approves, and its name is the approval's by", async () => {
  const { as, get, post, reaches } = await served();
  const run = await as('agent').start({ capability: 'asks' }, 'waiting');
  expect(run.actor).toBe('agent');
  for (const role of ['viewer', 'agent', 'operator'])
    expect((await as(role).post(`/api/runs/${run.id}/approve`)).error.code).toBe('forbidden');
  expect((await post(`/api/runs/${run.id}/approve`, { digest: 'other' })).status).toBe(409);
  expect((await get(`/api/runs/${run.id}`)).data.status).toBe('waiting');

  await post(`/api/runs/${run.id}/approve`, { digest: run.waiting[0].digest, note: 'fine' });
  expect((await reaches(run.id, 'succeeded')).steps[0].output).toEqual({ by: 'approver', note: 'fine' });
});

test('a request cannot choose its actor or by, and only an approver passes yes', async () => {
  const { as, get, start } = await served({ 'writ.yaml': 'policy: {rules: [{ask: files write}]}' });
  const write = { operation: 'files write', args: ['out.txt'], with: { content: 'x' } };
  for (const claim of [{ actor: 'person' }, { by: 'approver' }])
    expect((await as('agent').post('/api/runs', { ...write, ...claim })).error.message).toMatch(/^unknown key/);
  for (const role of ['agent', 'operator'])
    expect((await as(role).post('/api/runs', { ...write, yes: true })).status).toBe(403);
  expect((await get('/api/runs')).data.runs).toEqual([]);

  const asked = await as('operator').start(write, 'waiting');
  expect((await as('operator').post(`/api/runs/${asked.id}/resume`, { yes: true })).status).toBe(403);
  expect((await as('agent').post(`/api/runs/${asked.id}/cancel`)).error.code).toBe('denied');
  await start({ ...write, yes: true }, 'succeeded');
});

test('no request reads a file outside the project, or learns whether it exists', async () => {
  const outside = scratch({ 'private.yaml': 'password: hunter2' });
  const { dir, as, get, post } = await served({ 'loose.yaml': QUICK });
  symlinkSync(join(outside, 'private.yaml'), join(dir, 'link.yaml'));

  for (const path of [join(outside, 'private.yaml'), join(outside, 'absent.yaml'), 'link.yaml', '../x.yaml']) {
    const name = encodeURIComponent(path);
    const replies = [await get(`/api/capabilities/${name}`), await get(`/api/contract?capability=${name}`)];
    for (const route of ['validate', 'plan', 'runs']) {
      replies.push(await post(`/api/${route}`, { capability: path }));
      replies.push(await post(`/api/${route}`, { text: `steps: [{uses: "${path}"}]`, file: join(outside, 'a.yaml') }));
    }
    for (const { error } of replies) expect(error.message).toMatch(/may only name capability files of the project/);
    expect(JSON.stringify(replies)).not.toMatch(/hunter2/);
  }
  expect((await get('/api/capabilities/loose.yaml')).ok).toBe(true);
  expect((await as('viewer').get('/api/capabilities/loose.yaml')).status).toBe(403);
});

test("a token opens one project, and other projects' runs are out of its reach", async () => {
  const { env, url, get, post } = await served();
  const other = createWrit({ cwd: scratch({ 'writ.yaml': '{}' }), env });
  const { id } = (await other.run({ text: ASKS })).data;
  const { token } = (await other.tokens.create({ name: 'elsewhere', role: 'approver' })).data;
  await other.close();

  expect((await client(url, token).get('/api/me')).status).toBe(401);
  expect((await get('/api/runs?everywhere=true')).data.runs).toEqual([]);
  expect((await get('/api/audit/tail')).data.events).toEqual([]);
  expect((await get('/api/audit/search?since=1d&limit=5')).data).toEqual({ entries: [] });
  expect((await get('/api/audit/search?reindex=true')).error.code).toBe('invalid');
  expect((await get('/api/audit/key')).data.key).toContain('BEGIN PUBLIC KEY');
  for (const path of ['', '/logs', '/events']) expect((await get(`/api/runs/${id}${path}`)).status).toBe(404);
  expect((await post(`/api/runs/${id}/approve`)).status).toBe(404);
  expect(await get('/api/audit/verify')).toMatchObject({ ok: true, data: { runs: 1 } });
});

test('a token is stored only as a hash, and stops working the moment it is revoked', async () => {
  const { env, writ, tokens, as } = await served();
  const stored = readdirSync(env.WRIT_HOME).filter((name) => name.startsWith('writ.db') && !name.endsWith('-shm'));
  const bytes = stored.map((name) => readFileSync(join(env.WRIT_HOME, name), 'latin1')).join('');
  expect(bytes).toContain('operator');
  expect(bytes).not.toContain(tokens.operator);
  expect((await as('operator').get('/api/me')).data).toMatchObject({
    name: 'operator',
    role: 'operator',
    may: { run: true, approve: false },
  });

  expect((await writ.tokens.create({ name: 'operator', role: 'approver' })).error.message).toMatch(/already/);
  expect((await writ.tokens.create({ name: 'trigger:nightly', role: 'viewer' })).error.code).toBe('invalid');
  await writ.tokens.revoke({ name: 'operator' });
  expect((await as('operator').get('/api/me')).status).toBe(401);
  expect((await writ.tokens.list()).data.tokens.map(({ name }) => name)).toEqual(['agent', 'approver', 'viewer']);
});

test("over MCP even an approver's token acts as an agent, under its own name", async () => {
  const { open, get } = await served();
  const params = { name: 'run', arguments: { operation: 'files write', args: ['out.txt'], with: { content: 'x' } } };
  const response = await open('/mcp', {
    method: 'POST',
    headers: { 'content-type': 'application/json', accept: 'application/json, text/event-stream' },
    body: JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params }),
  });
  expect(await response.text()).toContain('"code":"waiting"');
  expect((await get('/api/audit/tail')).data.events[0]).toMatchObject({ actor: 'agent', by: 'approver' });
});
