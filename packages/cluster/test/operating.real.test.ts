import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { cleanEnv, loopback, repository, scratch } from '@writ/testbed';
import { BUNDLE } from '@writ/testbed/cluster';
import { expect, test } from 'vitest';
import { client, eventually, startCluster, statusOf, worker, workflows } from './cluster.ts';

const { temporal, variables } = await startCluster();

test('the command line says what a cluster lacks, and finds the package in the project', () => {
  const installed = scratch({ 'package.json': '{"type": "module"}' });
  cpSync(dirname(BUNDLE), installed, { recursive: true });
  const cwd = scratch();
  const writ = (given, ...args) => {
    const argv = [join(installed, 'main.js'), '--json', ...args];
    return JSON.parse(spawnSync(process.execPath, argv, { cwd, env: cleanEnv(given), encoding: 'utf8' }).stdout);
  };
  expect(writ({}, 'worker').error.message).toBe('a worker needs a cluster');
  expect(writ({ ...variables, TEMPORAL_ADDRESS: '' }, 'runs').error.message).toContain('TEMPORAL_ADDRESS is not set');
  expect(writ(variables, 'runs').error.message).toContain('@writ/cluster, which is not installed');

  mkdirSync(join(cwd, 'node_modules/@writ'), { recursive: true });
  symlinkSync(dirname(import.meta.dirname), join(cwd, 'node_modules/@writ/cluster'));
  expect(writ(variables, 'runs').data.runs).toEqual([]);
  const { error } = writ(
    { ...variables, WRIT_DATABASE_URL: `${variables.WRIT_DATABASE_URL.replace('@', ':hunter2@')}x` },
    'runs',
  );
  expect([error.code, JSON.stringify(error).includes('hunter2')]).toEqual(['store_failed', false]);
});

test('a run outlives its client and a stopped worker, and one that a worker refuses can be resumed', async () => {
  const replies = [];
  const { url, requests } = await loopback(({ path }, response) =>
    path === '/slow' ? void replies.push(response) : { status: 200 },
  );
  const writ = client(repository(), variables);
  const leaving = new AbortController();
  const text = `steps: [{provider: http, args: "post ${url}/slow"}, {provider: http, args: "post ${url}/next"}]`;
  const left = await writ.run({ text }, { signal: leaving.signal, onEvent: () => leaving.abort() });
  expect([left.error.code, left.data.status]).toEqual(['interrupted', 'running']);

  const first = await worker(variables);
  const lanes = await writ.run({ text: 'steps: [{lane: a, script: echo > note}, {land: a}]' });
  expect([lanes.data.status, lanes.error.message]).toEqual(['interrupted', expect.stringContaining('WRIT_MIRROR')]);

  await eventually(() => replies.length).toBe(1);
  const stopped = first.stop('SIGTERM');
  await eventually(first.log).toContain('stopping');
  replies[0].end();
  await stopped;
  expect([first.child.exitCode, requests.length, await statusOf(writ, left.data.id)]).toEqual([0, 1, 'running']);

  const second = await worker({ ...variables, WRIT_MIRROR: repository() }, '--drain', '1');
  for (const { data } of [left, lanes]) expect((await writ.resume({ run: data.id })).data.status).toBe('succeeded');
  expect(requests.map(({ path }) => path)).toEqual(['/slow', '/next']);

  // A program that outlasts the drain is ended.
  const { id } = (await writ.run({ text: 'steps: [{script: echo ready; sleep 600}]' }, { detach: true })).data;
  await eventually(async () => (await writ.logs({ run: id })).data.lines.length).toBe(1);
  await second.stop('SIGTERM');
  expect([second.child.exitCode, await statusOf(writ, id)]).toEqual([0, 'running']);
});

test('a worker says which variable to mend if it cannot use Temporal', async () => {
  const errorWith = async (wrong) => (await client(scratch(), { ...variables, ...wrong }).work()).error;
  expect((await errorWith({ TEMPORAL_NAMESPACE: 'absent' })).hint).toContain('TEMPORAL_NAMESPACE');
  expect((await errorWith({ TEMPORAL_TLS: 'true' })).message).toMatch(/cannot be reached at .* over TLS/);
});

test('a run is found by a worker though its client cannot reach Temporal, and again if its workflow is lost', async () => {
  await worker(variables);
  const dir = scratch();
  const cutOff = client(dir, { ...variables, TEMPORAL_NAMESPACE: 'absent' });
  const { id } = (await cutOff.run({ text: 'steps: [{wait: 1h}]' }, { detach: true })).data;
  await eventually(() => statusOf(cutOff, id)).toBe('waiting');

  const handle = (await workflows(temporal)).getHandle(`writ-${id}`);
  await handle.terminate();
  await client(dir, variables).resume({ run: id }, { detach: true });
  expect((await handle.describe()).status.name).toBe('RUNNING');
});
