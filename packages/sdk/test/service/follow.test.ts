import { createHmac } from 'node:crypto';
import { join } from 'node:path';
import { openSqliteStore } from '@writ/store-sqlite';
import { loopback, scratch, writeFiles } from '@writ/testbed';
import { expect, test } from 'vitest';
import { createWrit } from '../../src/index.ts';
import { deliveriesOf } from '../../src/service/triggers/deliveries.ts';
import { project } from '../project.ts';

const PATIENT = { timeout: 50_000, interval: 20 };
const ALL = ['waiting', 'failed', 'succeeded', 'denied', 'overridden'];
const ASKS = 'steps: [{approve: Go on?}]';

/** A project whose trigger posts each event to a loopback server. Each call is a process of its own. */
async function followed(charter = {}, { trigger = {}, reply = () => ({ body: {} }), env: variables = {} } = {}) {
  const { url, requests } = await loopback(reply);
  const tell = { on: ALL, capability: 'tell', with: { event: '${event}' }, ...trigger };
  const files = {
    'writ.yaml': JSON.stringify({ triggers: { tell }, ...charter }),
    'capabilities/tell.yaml': `
      inputs: {event: {type: object}}
      steps: [{provider: http, args: "put ${url}", with: {body: "\${inputs.event}"}}]`,
  };
  const { dir, env, writ } = project(files, { env: variables });
  const notices = [];
  async function call(name, request, options = {}) {
    const own = createWrit({ cwd: dir, env, onNotice: (notice) => notices.push(notice), ...options });
    return own[name](request).finally(own.close);
  }
  const events = () => requests.map(({ body }) => body);
  return { dir, env, writ, call, notices, events, types: () => events().map(({ type }) => type) };
}

/** A store that takes no new run but the first, as if the process had been killed when that one stopped. */
const dyingStore = (env) => async () => {
  const store = await openSqliteStore({ home: env.WRIT_HOME });
  let runs = 0;
  const create = (run) =>
    runs++ === 0 ? store.create(run) : Promise.reject(Object.assign(new Error('gone'), { code: 'store_failed' }));
  return { ...store, create };
};

test('a wait for two people is told once, its end once, and the runs that tell fire nothing', async () => {
  const { call, events, types, writ } = await followed();
  const { id } = (await call('run', { text: 'steps: [{approve: Ship it?, approvals: 2}]', by: 'dev' })).data;
  const summary = `inline (run ${id}, started by dev) waits: Ship it?`;
  expect(events()).toMatchObject([
    { type: 'waiting', run: { id, capability: 'inline', by: 'dev', status: 'waiting', url: null, summary } },
  ]);
  expect((await call('approve', { run: 'last', by: 'ops-1' })).data.id).toBe(id);
  await call('resume', { run: id });
  expect(types()).toEqual(['waiting']);
  await call('approve', { run: id, by: 'ops-2' });
  expect(types()).toEqual(['waiting', 'succeeded']);

  const { triggers, deliveries } = (await writ.triggers()).data;
  expect(triggers).toMatchObject([{ name: 'tell', kind: 'runs', overlap: 'allow', last: deliveries[0], next: null }]);
  expect(deliveries).toMatchObject(
    ['succeeded', 'waiting'].map((type) => ({ type, outcome: 'started', status: 'succeeded', follows: id })),
  );
  expect((await writ.show({ run: deliveries[0].run })).data).toMatchObject({ by: 'trigger:tell', follows: id });
});

test('a question that is asked again after a rejection is told again, and a timer is not told', async () => {
  const { call, types } = await followed();
  const run = (await call('run', { text: 'steps: [{wait: 1ms}, {approve: Go on?}]' })).data.id;
  await call('reject', { run });
  await call('resume', { run });
  await call('cancel', { run });
  expect(types()).toEqual(['waiting', 'failed', 'waiting']);
});

test('a denial and an override are told, each once', async () => {
  const rules = [{ deny: 'files write', override: ['ops-1'], reason: 'Frozen' }];
  const { call, events } = await followed({ policy: { rules } }, { trigger: { on: ['denied', 'overridden'] } });
  const text = 'steps: [{for: [a, b], provider: files, args: "write ${item} content=x"}]';
  await call('run', { text });
  await call('run', { text, by: 'ops-1', override: 'checkout is down' });
  expect(events().map(({ type, run }) => [type, run.summary])).toEqual([
    ['denied', expect.stringMatching(/was denied files write on a: .*Frozen/)],
    ['overridden', expect.stringContaining('ops-1 gave the reason: checkout is down')],
  ]);
});

test.each(['the next run', 'a service'])('an event that a kill left untold is told once by %s', async (finder) => {
  const { call, env, writ, events } = await followed({}, { trigger: { on: ['waiting'] } });
  const { id } = (await call('run', { text: ASKS }, { openStore: dyingStore(env) })).data;
  expect(events()).toEqual([]);
  if (finder === 'a service') await writ.service({ url: 'https://writ.example.com' });
  else await call('run', { text: 'steps: [{set: {a: 1}}]' });
  await expect
    .poll(async () => (await writ.triggers()).data.deliveries, PATIENT)
    .toMatchObject([{ status: 'succeeded' }]);
  await call('run', { text: 'steps: [{set: {a: 1}}]' });
  const url = finder === 'a service' ? `https://writ.example.com/runs/${id}` : null;
  expect(events()).toMatchObject([{ run: { id, url } }]);
});

test('a trigger that is added later tells nothing of the past, and until then nothing is stored for one', async () => {
  const { call, dir, env, types } = await followed();
  const charter = project(dir).read('writ.yaml');
  writeFiles(dir, { 'writ.yaml': '{}' });
  const collections = [];
  const openStore = async () => {
    const store = await openSqliteStore({ home: env.WRIT_HOME });
    return { ...store, records: (name) => collections.push(name) && store.records(name) };
  };
  const run = (await call('run', { text: ASKS }, { openStore })).data.id;
  expect(collections.filter((name) => /^(moves|deliveries|servers)/.test(name))).toEqual([]);
  writeFiles(dir, { 'writ.yaml': charter });
  await call('approve', { run });
  expect(types()).toEqual(['succeeded']);
});

test.each([
  ['fails', {}, { outcome: 'started', status: 'failed', reason: expect.stringContaining('403') }],
  [
    'cannot start',
    { capability: 'absent' },
    { outcome: 'failed', run: null, reason: expect.stringContaining('absent') },
  ],
])('a notification that %s is seen once, and harms no run', async (_, trigger, delivery) => {
  const { call, notices, writ } = await followed({}, { trigger, reply: () => ({ status: 403, body: {} }) });
  expect(await call('run', { text: 'steps: [{set: {a: 1}}]' })).toMatchObject({
    ok: true,
    data: { status: 'succeeded' },
  });
  await writ.service();
  expect(notices.filter(({ error }) => error)).toMatchObject([{ error: { message: delivery.reason } }]);
  expect((await writ.triggers()).data.deliveries).toMatchObject([delivery]);
});

test("it acts as the agent whose run it follows, unless its capability is a floor's", async () => {
  const organization = scratch({
    'policy.yaml': 'packs: [./pack]\ntriggers: {fixed: {on: [succeeded], capability: fixed}}',
    'pack/capabilities/fixed.yaml': 'steps: [{set: {a: 1}}]',
  });
  const { call, writ, events } = await followed({}, { env: { WRIT_POLICY: join(organization, 'policy.yaml') } });
  await call('run', { text: 'steps: [{set: {a: 1}}]', actor: 'agent' });
  const actors = (await writ.runs()).data.runs.map(({ capability, actor }) => `${capability} ${actor}`);
  expect([actors.sort(), events()]).toEqual([['fixed person', 'inline agent', 'tell agent'], []]);
});

test('every delivery of a webhook is listed with its reason, and a schedule with its next tick', async () => {
  const hook = {
    webhook: { verify: 'github', secret: 'KEY' },
    if: 'event.body.go',
    capability: 'asks',
    overlap: 'skip',
  };
  const triggers = { hook, yearly: { cron: '0 0 1 1 *', capability: 'asks' } };
  const files = {
    'writ.yaml': JSON.stringify({ secrets: { KEY: { env: 'KEY' } }, triggers }),
    'capabilities/asks.yaml': ASKS,
  };
  const { writ } = project(files, { env: { KEY: 'dummy-key' } });
  const service = await writ.service();
  for (const [id, text, key = 'dummy-key'] of [
    ['1', '{"go": true}'],
    ['1', '{"go": true}'],
    ['2', '{"go": true}'],
    ['3', '{"go": false}'],
    ['4', '{"go": 7}'],
    ['5', '{"go": true}', 'wrong'],
  ]) {
    const signature = `sha256=${createHmac('sha256', key).update(text).digest('hex')}`;
    const headers = { 'x-hub-signature-256': signature, 'x-github-delivery': id, 'x-github-event': 'push' };
    await service.deliver({ trigger: 'hook', headers, body: Buffer.from(text) });
  }
  const { data } = await writ.triggers();
  expect(Object.fromEntries(data.deliveries.map(({ outcome, ...rest }) => [outcome, rest]))).toMatchObject({
    started: { id: '1', type: 'push', run: data.triggers[0].last.run },
    duplicate: { id: '1', run: data.triggers[0].last.run },
    skipped: { id: '2', reason: expect.stringContaining('has not ended') },
    ignored: { id: '3', reason: 'its "if" is false' },
    failed: { id: '4', reason: expect.stringContaining('neither true nor false') },
    refused: { id: null, reason: expect.stringContaining('does not match') },
  });
  expect(data.triggers[1]).toMatchObject({
    last: null,
    next: `${new Date().getUTCFullYear() + 1}-01-01T00:00:00.000Z`,
  });
  expect((await writ.triggers({ trigger: 'yearly' })).data.deliveries).toEqual([]);
  expect((await writ.triggers({ trigger: 'hok' })).error).toMatchObject({ code: 'not_found' });
});

test('only the latest deliveries are kept, and refused ones push out no other', async () => {
  const store = await openSqliteStore({ home: scratch() });
  const deliveries = deliveriesOf(store, 'project');
  for (let at = 1; at <= 110; at++) await deliveries.add({ trigger: 'hook', at, outcome: 'started' });
  for (let at = 201; at <= 230; at++) await deliveries.add({ trigger: 'hook', at, outcome: 'refused' });
  const kept = (await deliveries.list().finally(() => store.close())).map(({ at }) => at);
  expect([kept.length, kept[0], kept[19], kept[20], kept.at(-1)]).toEqual([120, 230, 211, 110, 11]);
});
