import { openSqliteStore } from '@writ/store-sqlite';
import { loopback, scratch, writeFiles } from '@writ/testbed';
import { expect, onTestFinished, test } from 'vitest';
import { startOnce } from '../../src/control/once.ts';
import { createWrit } from '../../src/index.ts';
import { lastTick } from '../../src/service/triggers/cron.ts';
import { project } from '../project.ts';

const PATIENT = { timeout: 50_000, interval: 20 };
const statusOf = (writ, run) => async () => (await writ.show({ run })).data.status;

test("a service goes on with its own interrupted runs, and with no failed one and no command line's", async () => {
  const { writ } = project({ 'writ.yaml': '{}' });
  const text = 'steps: [{wait: 9s}]';
  const byHand = (await writ.run({ text }, { signal: AbortSignal.abort() })).data.id;
  const first = await writ.service({ graceMs: 0 });
  const failed = (await first.writ.run({ text: 'steps: [{provider: files, args: read absent}]' })).data.id;
  const own = (await first.writ.run({ text }, { signal: AbortSignal.abort() })).data.id;
  await first.writ.close();
  const before = await Array.fromAsync(writ.events({ run: failed }));

  const notices = [];
  await writ.service({ onNotice: (notice) => notices.push(notice) });
  expect(notices).toEqual([{ message: 'resumed an interrupted run', run: own }]);
  expect(await statusOf(writ, byHand)()).toBe('interrupted');
  expect(await Array.fromAsync(writ.events({ run: failed }))).toEqual(before);
});

test('a yes that a service was given does not come back after somebody else has gone on with the run', async () => {
  const { url, requests } = await loopback(() => ({ status: 200 }));
  const { writ } = project({ 'writ.yaml': 'policy: {rules: [{ask: http put}]}' });
  const first = await writ.service();
  const text = `steps: [{approve: Go on?}, {wait: 1ms}, {provider: http, args: "put ${url}"}]`;
  const run = (await first.writ.run({ text, yes: true })).data.id;
  await first.writ.close();
  expect((await writ.approve({ run }, { signal: AbortSignal.abort() })).data.status).toBe('interrupted');

  await writ.service();
  // On its way it waits for the timer too.
  await expect.poll(async () => (await writ.show({ run })).data.waiting[0]?.reason, PATIENT).toBe('approval');
  expect([(await writ.show({ run })).data.waiting[0].message, requests]).toEqual([
    expect.stringContaining('http put'),
    [],
  ]);
});

test('a service that starts beside a live run leaves it to its owner', async () => {
  const [arrived, answer] = [Promise.withResolvers(), Promise.withResolvers()];
  const platform = await loopback(() => {
    arrived.resolve();
    return answer.promise;
  });
  const { dir, env, writ } = project({ 'writ.yaml': '{}' });
  const running = (await writ.service()).writ.run({ operation: 'http post', args: [platform.url] });
  await arrived.promise;
  const other = createWrit({ cwd: dir, env });
  await other.service();
  await other.close();
  answer.resolve({ body: {} });
  expect((await running).data.status).toBe('succeeded');
  expect(platform.requests).toHaveLength(1);
});

test('a service wakes a waiting run when its time has come', async () => {
  const { writ } = project({ 'writ.yaml': '{}' });
  const service = await writ.service();
  const { data } = await service.writ.run({ text: 'steps: [{approve: Go on, timeout: 400ms}]' });
  await expect.poll(statusOf(writ, data.id), PATIENT).toBe('failed');
  expect((await writ.show({ run: data.id })).data.error.code).toBe('timeout');
});

test('a start that died after storing its key is made by the next try, and by no later one', async () => {
  const store = await openSqliteStore({ home: scratch() });
  onTestFinished(() => store.close());
  const once = { project: '/p', key: 'k', asked: 'a' };
  const tried = [];
  const start = async (id) => {
    if (tried.push(id) === 1) throw new Error('died');
    const summary = { id, capability: 'c', project: '/p', actor: 'person', status: 'succeeded', startedAt: 0 };
    await (await store.create(id)).append({ bodies: ['{}'], summary });
    return { id };
  };
  await expect(startOnce(store, once, start)).rejects.toThrow('died');
  expect(await startOnce(store, once, start)).toEqual({ id: tried[0] });
  expect(await startOnce(store, once, start)).toMatchObject({ id: tried[0], repeated: true });
  expect(tried).toHaveLength(2);
});

test('two services fire each tick once, a tick during a run obeys overlap, and an edit needs no restart', async () => {
  const charter = (overlap) => `triggers:
  beat: {cron: "* * * * * *", capability: asks, with: {at: "\${event.time}"}, overlap: ${overlap}}`;
  const asks = 'inputs: {at: {}}\nsteps: [{approve: Go on}]';
  const { dir, env, writ } = project({ 'writ.yaml': charter('skip'), 'capabilities/asks.yaml': asks });
  const other = createWrit({ cwd: dir, env });
  onTestFinished(() => other.close());
  const messages = [];
  const runs = async () => (await writ.runs({ limit: 1000 })).data.runs;

  await writ.service({ onNotice: ({ message }) => messages.push(message) });
  await expect.poll(() => messages.join(), PATIENT).toMatch(/the trigger beat was skipped/);
  expect(await runs()).toHaveLength(1);

  writeFiles(dir, { 'writ.yaml': charter('allow') });
  await other.service();
  await expect.poll(async () => (await runs()).length, PATIENT).toBeGreaterThan(2);
  const ticks = await Promise.all((await runs()).map(async ({ id }) => (await writ.show({ run: id })).data.inputs.at));
  expect(new Set(ticks).size).toBe(ticks.length);
});

test.each([
  ['0 3 * * *', undefined, '2027-01-10T00:00Z', ['03:00']],
  ['0 3 * * *', 'Asia/Tokyo', '2027-01-10T00:00Z', ['18:00']],
  // The clocks go forward over 02:30, and then back over it.
  ['30 2 * * *', 'Europe/Paris', '2027-03-27T12:00Z', ['01:00']],
  ['30 2 * * *', 'Europe/Paris', '2027-10-30T12:00Z', ['00:30']],
])('"%s" in %s fires once in the day from %s', async (cron, timezone, from, expected) => {
  const STEP = 20 * 60_000;
  const ticks = [];
  for (let since = Date.parse(from); since < Date.parse(from) + 86_400_000; since += STEP) {
    const tick = await lastTick(cron, timezone, since, since + STEP);
    if (tick) ticks.push(new Date(tick).toISOString().slice(11, 16));
  }
  expect(ticks).toEqual(expected);
});

test('of the ticks that were slept through, only the last fires', async () => {
  const tick = await lastTick('0 * * * *', 'UTC', Date.parse('2027-01-10T00:10Z'), Date.parse('2027-01-10T05:10Z'));
  expect(tick).toBe(Date.parse('2027-01-10T05:00Z'));
});
