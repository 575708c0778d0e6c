import { join } from 'node:path';
import { scratch } from '@writ/testbed';
import { expect, test } from 'vitest';
import { project } from '../writ.ts';

const PATIENT = { timeout: 100_000, interval: 50 };

/** Stops the process that runs slow.yaml inside the first transaction after its step has run. */
const STOPPER = `import { existsSync, rmSync, writeSync } from 'node:fs';
import { StatementSync } from 'node:sqlite';
const { run } = StatementSync.prototype;
StatementSync.prototype.run = function (...values) {
  if (this.sourceSQL === 'COMMIT' && process.argv.includes('slow.yaml') && existsSync('stop')) {
    rmSync('stop');
    writeSync(2, 'stopping\\n');
    process.kill(process.pid, 'SIGSTOP');
  }
  return run.apply(this, values);
};`;

test('while a stopped run holds the write lock, the server answers, and other runs wait and name it', async () => {
  const { start, writ, json } = project(
    {
      'writ.yaml': '{}',
      'slow.yaml': 'steps: [{run: touch stop}]',
      'capabilities/quick.yaml': 'steps: [{set: {a: 1}}]',
    },
    { NODE_OPTIONS: `--import=${join(scratch({ 'stopper.mjs': STOPPER }), 'stopper.mjs')}` },
  );
  const server = start('serve', '--port', '0');
  await expect.poll(() => server.output.stdout, PATIENT).toMatch(/token create/);
  const [, url, token] = /Sign in: (\S+)\/#token=(\S+)/.exec(server.output.stdout);
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
  const request = async (path, options) => (await fetch(`${url}/api/${path}`, { headers, ...options })).json();
  const statuses = async () => (await request('runs')).data.runs.map(({ status }) => status);

  const stopped = start('run', 'slow.yaml');
  await expect.poll(() => stopped.output.stderr, PATIENT).toContain('stopping');
  const [{ id }] = (await json('runs')).data.runs;
  const posted = request('runs', { method: 'POST', body: '{"capability": "quick"}' });
  const other = start('run', 'quick');
  for (const { output } of [server, other])
    await expect.poll(() => output.stderr, PATIENT).toContain(`waiting for process ${stopped.child.pid} (run ${id})`);
  expect(await statuses()).toEqual(['running']);
  expect((await request(`runs/${id}`)).data.status).toBe('running');

  stopped.child.kill('SIGCONT');
  expect([(await posted).error, (await other.ended).status, (await stopped.ended).status]).toEqual([null, 0, 0]);
  await expect.poll(statuses, PATIENT).toEqual(['succeeded', 'succeeded', 'succeeded']);
  expect((await writ('audit', 'verify')).status).toBe(0);
});
