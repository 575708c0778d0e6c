import { setTimeout } from 'node:timers/promises';
import { isCut, sha256, WritError } from '@writ/kernel';
import { scratch } from '@writ/testbed';
import { expect, test } from 'vitest';
import { processTable } from '../src/process/table.ts';
import { bound, deny, failure, open, PATH } from './bound.ts';

const sh = (script, ...args) => ({ argv: ['sh', '-c', script, 'sh', ...args] });
const alive = async ({ pid }) => (await processTable.members(pid)).filter(({ zombie }) => !zombie);

/** Returns once a background process that ignores SIGTERM is running. */
const STUBBORN = `ready=$(sh -c 'trap "" TERM; exec sleep 600 >&2' &)`;

test('text reaches a program unchanged, and the environment holds only what was given', async () => {
  const text = `--a 'b' "c" \`d\` $(touch x) \${e}\né`;
  const { call } = bound('command');
  const reply = await call({ ...sh('printf %s "$1$V"; cat; exit 3', text), env: { V: text }, stdin: text });
  expect(reply).toEqual({ exitCode: 3, stdout: text.repeat(3), stderr: '' });
  expect((await call({ argv: ['env'] })).stdout).toBe(`PATH=${PATH}\n`);
});

test('5 MB of multibyte text survives, in the reply and in the log', async () => {
  const stdin = 'é😀x'.repeat(750_000);
  const { call, logs } = bound('command');
  const { stdout } = await call({ argv: ['cat'], stdin, log: true });
  expect([stdout, logs.map(({ text }) => text).join('')].map((text) => sha256(text))).toEqual(
    Array(2).fill(sha256(stdin)),
  );
});

test('output is whole up to the limit, and past it is cut between characters and marked', async () => {
  const { call } = bound('command');
  const flood = (bytes) => call(sh(`yes é | head -c ${bytes}; yes abé | head -c ${bytes} >&2`));
  expect(isCut((await flood(65_537)).stdout)).toBe(false);
  const { stdout, stderr } = await flood(100_000_000);
  expect([isCut(stdout), isCut(stderr), stdout.includes('\uFFFD')]).toEqual([true, true, false]);
  expect(Buffer.byteLength(stderr)).toBeLessThan(2 ** 24 + 100);
});

test('a program that waits on its input, or ignores it, does not hang', async () => {
  const { call } = bound('command');
  expect((await call({ argv: ['cat'] })).exitCode).toBe(0);
  expect((await call({ argv: ['true'], stdin: 'x'.repeat(2 ** 22) })).exitCode).toBe(0);
});

test('a grandchild that ignores SIGTERM is gone after success, time-out and cancel', async () => {
  const endings = [
    ['', () => {}],
    ['sleep 600', ({ stop }) => stop.abort(new WritError('timeout', 'out of time'))],
    ['sleep 600', ({ cancel }) => cancel.abort()],
  ];
  const outcomes = endings.map(async ([rest, end]) => {
    const groups = [];
    const engine = bound('command', { onSpawn: (group) => groups.push(group), log: () => end(engine) });
    const outcome = await engine.call({ ...sh(`${STUBBORN}; echo up; ${rest}`), log: true }).catch((error) => error);
    return [outcome.exitCode ?? outcome.code, outcome.outcomeUnknown, await alive(groups[0])];
  });
  expect(await Promise.all(outcomes)).toEqual([
    [0, undefined, []],
    ['timeout', true, []],
    ['cancelled', true, []],
  ]);
});

test('a program that was stopped has left the process table by the time of its result', async () => {
  const { promise: spawned, resolve: onSpawn } = Promise.withResolvers();
  const stop = new AbortController();
  const request = { ...sh('exec sleep 600 >&- 2>&-'), cwd: '/', env: { PATH }, signal: stop.signal, onSpawn };
  const { result } = await open().processes.spawn(request);
  const { pid } = await spawned;
  // It dies while this process is busy, with its pipes long closed. A timer then comes before the news of its exit.
  await setTimeout(30);
  setImmediate(() => stop.abort());
  setImmediate(() => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 30));
  await failure(result);
  expect(() => process.kill(pid, 0)).toThrow('ESRCH');
});

test('a process that left the group and holds the pipes does not hang the reply', async () => {
  const script = `const child = require('child_process').spawn('sleep', ['600'], { detached: true, stdio: 'inherit' });
    child.unref(); console.log(child.pid)`;
  const { stdout } = await bound('command').call({ argv: ['node', '-e', script] });
  expect(stdout).toMatch(/^\d+\n$/);
  process.kill(Number(stdout));
});

test('death by a signal leaves the outcome unknown', async () => {
  const error = await failure(bound('command').call(sh('echo so far; kill -9 $$')));
  expect(error).toMatchObject({ code: 'exit_status', outcomeUnknown: true, output: { stdout: 'so far\n' } });
});

test.each([
  [{ argv: ['no-such-program'] }, 'program_missing', 'not on the PATH'],
  [{ argv: ['./plain'] }, 'program_missing', 'not an executable'],
  [{ argv: ['./orphan'] }, 'program_missing', 'cannot start ./orphan'],
  [{ argv: ['true'], cwd: 'nowhere' }, 'not_found', 'no folder'],
  [{ argv: ['true'], cwd: '..' }, 'denied', 'not allowed'],
  [{ argv: ['true', 'a\0'] }, 'invalid', 'NUL'],
  [{ argv: ['true', 'x'.repeat(2 ** 22)] }, 'too_large', 'more than the system allows'],
])('what cannot start is a known failure that names its cause (%#)', async (request, code, words) => {
  const cwd = scratch({ plain: '', orphan: '#!/no/such/shell\n' });
  const { call } = bound('command', { cwd, checkPath: (path) => path.startsWith(cwd) || deny(path) });
  expect(await failure(call(request))).toMatchObject({
    code,
    message: expect.stringContaining(words),
    outcomeUnknown: false,
  });
});

test('another owner can stop a group, but not a later one with the same number', async () => {
  const { promise: spawned, resolve: onSpawn } = Promise.withResolvers();
  const { result } = await open().processes.spawn({ argv: ['sleep', '600'], cwd: '/', env: { PATH }, onSpawn });
  const group = await spawned;
  const { stop } = open().processes;
  await stop({ ...group, started: group.started.replace(/^\d+/, '1') });
  await stop({ ...group, started: `${group.started}-elsewhere` });
  expect(await alive(group)).toHaveLength(1);
  await stop(group);
  expect((await failure(result)).message).toBe('sleep was ended by SIGTERM');
});

test('an interactive program takes input until it is closed, and closing the engines ends the rest', async () => {
  const { processes, close } = open();
  const cat = () => processes.spawn({ argv: ['cat'], cwd: '/', env: { PATH }, interactive: true });
  const [first, second] = [await cat(), await cat()];
  first.write('a');
  first.closeInput();
  expect((await first.result).stdout).toBe('a');
  await close();
  expect((await failure(second.result)).code).toBe('cancelled');
});
