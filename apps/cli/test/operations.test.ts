import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { project } from './writ.ts';

test('an operation prints its output, and the words after -- are its own', async () => {
  const { writ } = project();
  const { status, stdout, stderr } = await writ('command', 'run', '--', 'echo', '--json', '--yes', '--help');
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  expect(JSON.parse(stdout)).toMatchObject({ exitCode: 0, stdout: '--json --yes --help\n' });
});

test('the exit status tells failed, invalid, denied and waiting apart, and --yes answers policy', async () => {
  const { json, dir } = project({ 'a.txt': 'a', 'writ.yaml': 'policy: {rules: [{deny: files append}]}' });
  expect(await json('files', 'read', 'b.txt')).toMatchObject({ status: 1, error: { code: 'not_found' } });
  expect(await json('files', 'raed', 'a.txt')).toMatchObject({ status: 2, error: { code: 'invalid' } });
  expect(await json('files', 'append', 'a.txt', 'content=x')).toMatchObject({ status: 3, error: { code: 'denied' } });
  expect(await json('files', 'delete', 'a.txt')).toMatchObject({ status: 4, data: { status: 'waiting' } });
  expect(existsSync(join(dir, 'a.txt'))).toBe(true);
  expect(await json('files', 'delete', '--yes', 'a.txt')).toMatchObject({ status: 0, ok: true });
  expect(existsSync(join(dir, 'a.txt'))).toBe(false);
});

test('a usage error under --json is one envelope and nothing else', async () => {
  const { status, stdout, stderr } = await project().writ('show', '--json', '--nope');
  expect({ status, stderr }).toEqual({ status: 2, stderr: '' });
  expect(JSON.parse(stdout)).toMatchObject({ ok: false, data: null, error: { code: 'invalid' } });
});

test('an unknown first word is matched against commands, providers and capabilities', async () => {
  const { writ } = project({ 'capabilities/ship.yaml': 'steps: [{set: {a: 1}}]' });
  expect(await writ('valdiate', 'x')).toMatchObject({ status: 2, stderr: expect.stringContaining('"validate"?') });
  expect((await writ('ship')).stderr).toContain('writ run ship');
});

test('help covers the commands, a provider, a search and an operation', async () => {
  const { writ } = project();
  expect((await writ()).stdout).toMatch(/audit verify +Check.*Providers.*github/s);
  expect((await writ('logs', '-h')).stdout).toMatch(/writ logs RUN \[STEP\].*--follow/s);
  expect((await writ('git', '--help')).stdout).toMatch(/^push .* write +command \(git\)/m);
  expect((await writ('files', '--help', 'yaml')).stdout).not.toContain('append');
  expect((await writ('git', 'push', '--help')).stdout).toMatch(/force +boolean.*after a crash/s);
});

test('a large output arrives whole, and a reader that leaves early is no error', async () => {
  const content = 'é'.repeat(1_000_000);
  const { writ, start } = project({ 'big.txt': content });
  expect(JSON.parse((await writ('files', 'read', 'big.txt')).stdout).content === content).toBe(true);

  const { child, ended } = start('files', 'read', 'big.txt');
  await once(child.stdout, 'data');
  child.stdout.destroy();
  expect(await ended).toMatchObject({ status: 0, stderr: '' });
});

test('--select prints a part of the output, and leaves a program its own flag', async () => {
  const { writ } = project({ 'a.txt': 'text' });
  expect((await writ('files', 'read', 'a.txt', '--select', 'output.content')).stdout).toBe('text\n');
  const program = ['--', 'echo', '--select', 'x'];
  expect((await writ('command', 'run', '--select=output.stdout', ...program)).stdout).toBe('--select x\n');
});

test('help answers a plain question, and gives a large provider by its groups', async () => {
  const paths = Array.from({ length: 120 }, (_, n) => [`/t${n}`, { get: { operationId: `g${n % 2}/get-t${n}` } }]);
  const { writ } = project({
    'writ.yaml': 'providers: {big: {openapi: ./big.json}}',
    'big.json': JSON.stringify({ openapi: '3.1.0', paths: Object.fromEntries(paths) }),
  });
  expect((await writ('--help', 'ci logs')).stdout).toMatch(/^github run logs REPO ID/);
  expect((await writ('big', '--help')).stdout).toMatch(/^GROUP.*\ng0 +60\ng1 +60\n\n120 operations/);
  expect((await writ('big', 'g1', '--help')).stdout.match(/^g1 get-/gm)).toHaveLength(60);
});

test('--override passes a rule that names the caller', async () => {
  const rule = `{deny: files write, override: [${userInfo().username}]}`;
  const { json } = project({ 'writ.yaml': `policy: {rules: [${rule}]}` });
  expect(await json('files', 'write', 'a', '1')).toMatchObject({ status: 3 });
  const reply = await json('files', 'write', 'a', '1', '--override', 'it is urgent');
  expect(reply).toMatchObject({ status: 0, data: { overrides: [{ reason: 'it is urgent' }] } });
});
