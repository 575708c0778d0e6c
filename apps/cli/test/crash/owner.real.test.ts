import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test, vi } from 'vitest';
import { BUNDLE, project } from '../writ.ts';

test('a killed run is interrupted at once and holds no lock, and its program is stopped before a repeat', async () => {
  const { dir, json, start } = project({
    'slow.yaml': `lock: one
steps:
  - idempotent: true
    script: |
      if test -e log; then echo again >> log; exit; fi
      trap 'echo stopped >> log; exit' TERM
      exec 2> /dev/null
      echo first >> log; echo ready
      sleep 120 & wait`,
    'quick.yaml': 'lock: one\nsteps: [{set: {a: 1}}]',
  });
  const { child, ended } = start('run', 'slow.yaml');
  const isReady = async () => expect((await json('logs', 'last')).data?.lines).toMatchObject([{ text: 'ready\n' }]);
  await vi.waitFor(isReady, { timeout: 60_000 });
  child.kill('SIGKILL');
  await ended;
  const { id, status } = (await json('show', 'last')).data;
  expect(status).toBe('interrupted');
  expect((await json('run', 'quick.yaml')).status).toBe(0);
  expect((await json('resume', id)).status).toBe(0);
  expect(readFileSync(join(dir, 'log'), 'utf8')).toBe('first\nstopped\nagain\n');
});

test('a store that cannot grow leaves the run interrupted, and a resume makes each write once', async () => {
  const items = Array.from({ length: 60 }, (_, index) => index);
  const { dir, env, json } = project({ log: '' });
  const step = `{for: [${items}], concurrency: 1, provider: files, args: "append log \${item},"}`;
  writeFileSync(join(dir, 'many.yaml'), `steps: [${step}]`);
  const limited = ['-c', 'ulimit -f 800; "$@"; true', 'sh', process.execPath, BUNDLE, '--json', 'run', 'many.yaml'];
  const { stdout } = await promisify(execFile)('sh', limited, { cwd: dir, env });
  expect(JSON.parse(stdout)).toMatchObject({ error: { code: 'store_failed' }, data: { status: 'interrupted' } });
  expect(readFileSync(join(dir, 'log'), 'utf8')).toMatch(/^0,/);
  expect((await json('resume', 'last')).status).toBe(0);
  expect(readFileSync(join(dir, 'log'), 'utf8')).toBe(`${items},`);
  expect((await json('audit', 'verify')).status).toBe(0);
});
