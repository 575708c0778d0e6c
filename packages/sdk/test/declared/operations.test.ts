import { join } from 'node:path';
import { scratch } from '@writ/testbed';
import { expect, onTestFinished, test, vi } from 'vitest';
import { tracker } from './tracker.ts';

test('parameters are checked at any depth, and help shows them with the output', async () => {
  const { writ, call, requests } = await tracker();
  expect((await call('tickets create')).error.message).toContain('title');
  expect((await call('tickets create', 'title=A', 'owner={"team":"ops"}')).error.message).toContain('web');
  expect(requests).toEqual([]);
  expect((await writ.operation({ name: 'tracker tickets create' })).data).toMatchObject({
    summary: 'Open a ticket (POST /tickets)',
    effect: 'write',
    params: { properties: { title: { description: 'One line' } } },
    output: { properties: { parent: { properties: { id: { type: 'integer' } } } } },
  });
  expect((await writ.operations({ provider: 'tracker' })).data.total).toBe(8);
});

test("a request goes to the user's address with their token, and a value stays in its segment", async () => {
  const { call, requests } = await tracker(({ headers }) => ({ body: { title: headers.authorization } }));
  const reply = await call('tickets view', 'a/b?c');
  expect(requests).toMatchObject([
    { path: '/v1/tickets/a%2Fb%3Fc', headers: { authorization: 'Bearer tracker-token-1234' } },
  ]);
  expect(reply.data.outputs.title).toMatch(/^Bearer /);
  expect(JSON.stringify(reply)).not.toContain('tracker-token-1234');
});

test('with no address nothing is sent, whatever the description names', async () => {
  const { call } = await tracker(undefined, { env: { WRIT_API_TRACKER_URL: '' } });
  const { error } = await call('tickets view', '1');
  expect(error).toMatchObject({ code: 'credential_missing', hint: expect.stringContaining('WRIT_API_TRACKER_URL') });
});

test('a write whose reply is lost is sent again under the same key, and the next write has another', async () => {
  const { call, requests } = await tracker((_, response) =>
    requests.length === 1 ? void response.destroy() : { status: 201, body: { id: 7 } },
  );
  expect((await call('tickets create', 'title=A')).data.outputs).toEqual({ id: 7 });
  await call('tickets create', 'title=A');
  const [lost, again, next] = requests.map(({ headers }) => headers['idempotency-key']);
  expect(lost).toMatch(/\w{16}/);
  expect(again).toBe(lost);
  expect(next).not.toBe(lost);
});

test('a rule on an operation also holds for the raw request', async () => {
  const charter = 'policy: {hosts: [127.0.0.1], rules: [{deny: tracker tickets view, resource: "7"}]}';
  const { writ, url, call, requests } = await tracker(undefined, { charter });
  const raw = (id) => writ.run({ operation: 'http get', args: [`${url}/v1/tickets/${id}`] });
  expect((await call('tickets view', '7')).error.code).toBe('denied');
  expect((await raw(7)).error).toMatchObject({
    code: 'denied',
    message: expect.stringContaining('tracker tickets view'),
  });
  expect(requests).toEqual([]);
  await call('tickets view', '8');
  expect(requests).toHaveLength(1);
});

test('effects lower a POST for the project, and a floor judges it as it was', async () => {
  const policy = 'policy: {defaults: {person: {write: deny}}}';
  const effects = '{read: [search *]}';
  const own = await tracker(undefined, { effects, charter: policy });
  expect((await own.call('search tickets')).error).toBeNull();
  expect((await own.call('tickets create', 'title=A')).error.code).toBe('denied');

  const env = { WRIT_POLICY: join(scratch({ 'floor.yaml': policy }), 'floor.yaml') };
  vi.stubEnv('WRIT_POLICY', env.WRIT_POLICY);
  onTestFinished(() => vi.unstubAllEnvs());
  const floored = await tracker(undefined, { effects, env });
  expect((await floored.call('search tickets')).error.code).toBe('denied');
  expect((await floored.call('tickets view', '1')).error).toBeNull();
});

test('effects raise any operation', async () => {
  const { writ } = await tracker(undefined, { effects: '{destroy: [tickets view]}' });
  expect((await writ.operation({ name: 'tracker tickets view' })).data.effect).toBe('destroy');
});

test.each([
  ['{write: [tickets delete]}', 'cannot make "tickets delete" a write, since it is a DELETE'],
  ['{read: [serch tickets]}', 'matches no operation'],
])('the effects %s are refused at their line', async (effects, message) => {
  const { error } = await (await tracker(undefined, { effects })).writ.checkConfig();
  expect(error).toMatchObject({ code: 'invalid', message: expect.stringContaining(message), position: { line: 2 } });
});
