import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { cleanEnv, git, scratch } from '@writ/testbed';
import { expect, test, vi } from 'vitest';
import { OLDEST_NODE } from '../src/launch/versions.ts';
import { npm, npmEnv } from './npm.ts';
import { BUNDLE } from './writ.ts';

const root = join(import.meta.dirname, '../../..');
const CAPABILITY = 'steps: [{id: echo, run: echo installed}]\noutputs: {said: "${steps.echo.output.stdout}"}';

function expectToRun(program) {
  const output = execFileSync(program, ['run', '-'], {
    cwd: scratch(),
    env: cleanEnv(),
    input: CAPABILITY,
    stdio: 'pipe',
  });
  expect(JSON.parse(output)).toEqual({ said: 'installed\n' });
}

test('it installs from a packed tarball, and runs outside the checkout', () => {
  const dir = scratch();
  npm(join(root, 'apps/cli'), 'pack', '--pack-destination', dir);
  npm(dir, 'install', '--global', '--prefix', dir, join(dir, readdirSync(dir)[0]));
  expectToRun(join(dir, 'bin/writ'));
  const read = (name) => readFileSync(join(dir, 'lib/node_modules/@writ/cli/dist', name), 'utf8');
  expect(read('LICENSE')).toContain('MIT');
  expect(read('NOTICES')).toMatch(/^zod [\d.]+ \(MIT\)\n\nMIT License/m);
  expect(read('web/NOTICES.md')).toContain('react');
});

test('it installs from a git URL, building itself on the way', () => {
  const source = scratch();
  const files = git(root, 'ls-files', '--cached', '--others', '--exclude-standard').split('\n');
  for (const file of files) if (existsSync(join(root, file))) cpSync(join(root, file), join(source, file));
  git(source, 'init', '--quiet');
  git(source, 'add', '--all');
  git(source, 'commit', '--quiet', '--message', 'Snapshot');

  const dir = scratch();
  npm(dir, 'install', '--global', '--install-links', '--prefix', dir, `git+file://${source}`);
  expectToRun(join(dir, 'bin/writ'));
});

test('on Node 20 it says so and runs under the pinned Node, passing on input, signals and exit status', async () => {
  const old = scratch({ 'package.json': '{}' });
  npm(old, 'install', 'node@20.19.0');
  const node = join(old, 'node_modules/node/bin/node');
  const cwd = scratch({ 'slow.yaml': 'steps: [{script: "touch begun; sleep 60"}]' });
  const own = { XDG_CACHE_HOME: scratch(), WRIT_HOME: scratch(), PATH: `${dirname(node)}:${process.env.PATH}` };
  const writ = (args, options) => spawnSync(node, [BUNDLE, ...args], { cwd, encoding: 'utf8', ...options });

  const refused = writ(['list'], { env: { ...own, WRIT_NO_NODE_DOWNLOAD: '1' } });
  expect(refused).toMatchObject({ status: 1, stderr: expect.stringMatching(/^error: writ needs Node 22.19.*20.19.0/) });
  expect(readdirSync(own.XDG_CACHE_HOME)).toEqual([]);

  const first = writ(['validate', '-'], { env: { ...npmEnv, ...own }, input: CAPABILITY });
  expect(first).toMatchObject({
    status: 0,
    stdout: '✓ stdin is valid\n',
    stderr: expect.stringMatching(/^writ needs Node.*\n$/),
  });
  expect(writ(['show'], { env: own }).status).toBe(2);

  const child = spawn(node, [BUNDLE, 'run', 'slow.yaml'], { cwd, env: own, stdio: 'ignore' });
  await vi.waitUntil(() => existsSync(join(cwd, 'begun')), { timeout: 60_000 });
  child.kill('SIGTERM');
  expect(await once(child, 'exit')).toEqual([130, null]);
});

test('on the oldest Node that it supports, it runs, waits, goes on and keeps its record, with no warning', () => {
  const oldest = scratch({ 'package.json': '{}' });
  npm(oldest, 'install', `node@${OLDEST_NODE}.0`);
  const cwd = scratch({
    'a.yaml': `lock: a
steps: [{run: echo hi, expect: "output.stdout.matches('^hi')"}, {approve: Go?}, {provider: files, args: write a content=a}]`,
  });
  const options = { cwd, env: cleanEnv({ WRIT_NO_NODE_DOWNLOAD: '1' }), encoding: 'utf8' };
  const node = join(oldest, 'node_modules/node/bin/node');
  const commands = {
    'run a.yaml': 4,
    'approve last': 0,
    'runs --status succeeded': 0,
    'token list': 0,
    'audit verify': 0,
  };
  for (const [line, status] of Object.entries(commands)) {
    const result = spawnSync(node, [BUNDLE, ...line.split(' '), '--json'], options);
    expect(result.status, `${line}: ${result.stdout}`).toBe(status);
    expect(result.stderr).not.toContain('Warning');
  }
  expect(readFileSync(join(cwd, 'a'), 'utf8')).toBe('a');
});
