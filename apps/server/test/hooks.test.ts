import { createHmac } from 'node:crypto';
import { writeFiles } from '@writ/testbed';
import { expect, test } from 'vitest';
import { serve } from '../src/index.ts';
import { client, served } from './served.ts';

const SECRET = 'a-signing-key-for-tests';

/** A server with the trigger `ci`, whose runs wait for approval and overlap by repository. */
async function hooked(overlap = 'queue', verify = 'github') {
  const charter = `secrets: {HOOK: {env: HOOK_KEY}}
triggers:
  ci:
    webhook: {verify: ${verify}, secret: HOOK}
    if: event.body.conclusion == 'failure'
    capability: triage
    with: {repo: "\${event.body.repo}"}
    key: \${event.body.repo}
    overlap: ${overlap}
`;
  const triage = 'inputs: {repo: {}}\nsteps: [{approve: Go on}]';
  const all = await served({ 'writ.yaml': charter, 'capabilities/triage.yaml': triage }, { env: { HOOK_KEY: SECRET } });
  const deliver = (id, payload = { conclusion: 'failure', repo: 'acme/a' }, headers = {}) => {
    const body = typeof payload === 'string' ? payload : JSON.stringify(payload);
    const signature = `sha256=${createHmac('sha256', SECRET).update(body).digest('hex')}`;
    const signed = { 'x-github-delivery': id, 'x-github-event': 'workflow_run', 'x-hub-signature-256': signature };
    return client(all.url).post('/hooks/ci', body, { ...signed, ...headers });
  };
  const waitsFor = (run, reason) =>
    expect
      .poll(async () => (await all.get(`/api/runs/${run}`)).data.waiting[0]?.reason, { timeout: 50_000, interval: 20 })
      .toBe(reason);
  const start = async (id, repo, reason) => {
    const { run } = (await deliver(id, { conclusion: 'failure', repo })).data;
    await waitsFor(run, reason);
    return run;
  };
  return { ...all, deliver, waitsFor, start, runs: async () => (await all.get('/api/runs')).data.runs };
}

test('one delivery starts one run, however often it comes', async () => {
  const { deliver, get, runs } = await hooked();
  const replies = await Promise.all([deliver('1'), deliver('1'), deliver('1')]);
  expect(replies.map(({ status, data }) => `${status} ${data.outcome}`).sort()).toEqual([
    '200 duplicate',
    '200 duplicate',
    '202 started',
  ]);
  expect(await runs()).toMatchObject([{ id: replies[0].data.run }]);
  expect((await get('/api/audit/tail')).data.events[0]).toMatchObject({ by: 'trigger:ci', inputs: { repo: 'acme/a' } });
});

test("Gitea's deliveries are signed over their payload, also in a form", async () => {
  const { deliver } = await hooked('queue', 'gitea');
  const payload = JSON.stringify({ conclusion: 'failure', repo: 'acme/a' });
  const signed = {
    'x-gitea-signature': createHmac('sha256', SECRET).update(payload).digest('hex'),
    'x-gitea-delivery': 'one',
  };
  const form = { ...signed, 'content-type': 'application/x-www-form-urlencoded' };
  expect((await deliver('1', `${payload} `, signed)).status).toBe(401);
  expect((await deliver('1', payload, signed)).data.outcome).toBe('started');
  expect((await deliver('1', String(new URLSearchParams({ payload })), form)).data.outcome).toBe('duplicate');
});

test("GitLab's deliveries need its token, and one that it tries again starts one run", async () => {
  const { deliver, runs } = await hooked('queue', 'gitlab');
  const from = (token, uuid) =>
    deliver('1', undefined, { 'x-gitlab-token': token, 'idempotency-key': 'once', 'x-gitlab-webhook-uuid': uuid });
  expect((await deliver('1')).status).toBe(401);
  expect((await from('another', 'a')).status).toBe(401);
  expect([(await from(SECRET, 'a')).data.outcome, (await from(SECRET, 'b')).data.outcome]).toEqual([
    'started',
    'duplicate',
  ]);
  expect(await runs()).toHaveLength(1);
});

test('a delivery that is unsigned, malformed or not wanted starts nothing', async () => {
  const { url, deliver, runs } = await hooked();
  for (const signature of ['', 'sha256=00'])
    expect((await deliver('1', undefined, { 'x-hub-signature-256': signature })).status).toBe(401);
  expect((await deliver('')).status).toBe(400);
  expect((await deliver('2', '{')).status).toBe(400);
  expect((await deliver('3', { conclusion: 'failure' })).status).toBe(422);
  expect((await deliver('4', { conclusion: 'success' })).data.outcome).toBe('ignored');
  expect((await deliver('5', { another: 'kind' })).data.outcome).toBe('ignored');
  expect((await deliver('6', undefined, { 'x-github-event': 'ping' })).data.outcome).toBe('ignored');
  for (const name of ['other', 'constructor']) expect((await client(url).post(`/hooks/${name}`)).status).toBe(404);
  expect(await runs()).toEqual([]);
});

test('a stranger is not told what is wrong with the charter or its secret', async () => {
  const { dir, deliver } = await hooked();
  const noSecret = `secrets: {HOOK: {env: PRIVATE_NAME}}
triggers: {ci: {webhook: {verify: github, secret: HOOK}, capability: triage}}`;
  for (const charter of [noSecret, 'PRIVATE_NAME: 1']) {
    writeFiles(dir, { 'writ.yaml': charter });
    const reply = await deliver('1');
    expect(reply.status).toBe(503);
    expect(JSON.stringify(reply)).not.toContain('PRIVATE_NAME');
  }
});

test('a form is read like JSON, and its text is never a template', async () => {
  const { deliver, reaches } = await hooked();
  const repo = `\${secrets.HOOK} & more`;
  const form = new URLSearchParams({ payload: JSON.stringify({ conclusion: 'failure', repo }) }).toString();
  const { data } = await deliver('1', form, { 'content-type': 'application/x-www-form-urlencoded' });
  expect((await reaches(data.run, 'waiting')).inputs).toEqual({ repo });
});

test('queue: runs with one key take turns in order, and other keys do not wait', async () => {
  const { post, start, waitsFor } = await hooked('queue');
  const first = await start('1', 'a', 'approval');
  const second = await start('2', 'a', 'lock');
  const third = await start('3', 'a', 'lock');
  await start('4', 'b', 'approval');
  await post(`/api/runs/${first}/approve`);
  await waitsFor(second, 'approval');
  await waitsFor(third, 'lock');
});

test('a queued run has begun no step, so no time limit counts and a cancel runs no `finally`', async () => {
  const { dir, get, post, reaches, start } = await hooked('queue');
  await start('1', 'a', 'approval');
  const steps = 'steps: [{approve: Go on, timeout: 1h}]\nfinally: [{set: {tidied: true}}]';
  writeFiles(dir, { 'capabilities/triage.yaml': `inputs: {repo: {}}\n${steps}` });
  const queued = await start('2', 'a', 'lock');
  expect((await get(`/api/runs/${queued}`)).data.steps[0].status).toBe('pending');
  await post(`/api/runs/${queued}/cancel`);
  expect((await reaches(queued, 'cancelled')).steps.filter(({ startedAt }) => startedAt)).toEqual([]);
});

test('a queue keeps its order across a restart', async () => {
  const { writ, server, tokens, start } = await hooked('queue');
  const runs = [await start('1', 'a', 'approval'), await start('2', 'a', 'lock'), await start('3', 'a', 'lock')];
  await server.close();
  const next = await serve(writ, { port: 0 });
  const { get, post } = client(next.url, tokens.approver);
  for (const run of runs) {
    const reason = async () => (await get(`/api/runs/${run}`)).data.waiting[0]?.reason;
    await expect.poll(reason, { timeout: 50_000, interval: 50 }).toBe('approval');
    await post(`/api/runs/${run}/approve`);
  }
  await next.close();
});

test('skip: nothing starts until the run with that key has ended', async () => {
  const { deliver, post, reaches, start } = await hooked('skip');
  const replies = await Promise.all([deliver('1'), deliver('2')]);
  expect(replies.map(({ data }) => data.outcome).sort()).toEqual(['skipped', 'started']);
  const { id } = await reaches('last', 'waiting');
  await start('3', 'acme/b', 'approval');
  await post(`/api/runs/${id}/approve`);
  await reaches(id, 'succeeded');
  expect((await deliver('4')).data.outcome).toBe('started');
});

test('replace: the earlier run is cancelled, but not by a repeat of its own delivery', async () => {
  const { deliver, reaches, start } = await hooked('replace');
  const first = await start('1', 'acme/a', 'approval');
  const second = await start('2', 'acme/a', 'approval');
  expect((await reaches(first, 'cancelled')).error.message).toBe('trigger:ci cancelled the run');
  for (const id of ['1', '2']) expect((await deliver(id)).data.outcome).toBe('duplicate');
  await reaches(second, 'waiting');
});

test('allow: runs with one key go side by side', async () => {
  const { start, runs } = await hooked('allow');
  await start('1', 'a', 'approval');
  await start('2', 'a', 'approval');
  expect(await runs()).toHaveLength(2);
});
