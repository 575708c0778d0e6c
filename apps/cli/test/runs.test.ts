import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { project } from './writ.ts';

const until = (condition) => vi.waitUntil(condition, { timeout: 50_000, interval: 20 });

/** A step that says it has begun, and then waits for the file `go`. */
const blocking = (keys = '', first = '') => `steps:
  - id: slow
    script: '${first} echo begun; touch begun; until [ -e go ]; do sleep 0.05; done; echo over'
    ${keys}
`;

/** The words of the command that the text suggests. */
const suggested = (text, pattern) => pattern.exec(text)[0].split(' ').slice(1);

test('a waiting run shows what it would do, and the command that it suggests makes it go on', async () => {
  const { writ, dir } = project({
    'writ.yaml': 'policy: {rules: [{ask: files write}]}',
    'a.txt': 'old\n',
    'edit.yaml': 'steps: [{id: edit, provider: files, args: write a.txt, with: {content: "new\\e[2J\\n"}}]',
  });
  const { status, stdout, stderr } = await writ('run', 'edit.yaml');
  expect({ status, stdout }).toEqual({ status: 4, stdout: '' });
  expect(stderr).toMatch(/Step edit needs approval.*-old\n +\+new␛\[2J\n/s);
  expect((await writ('runs', '--status', 'waiting')).stdout).toMatch(/waiting +edit/);

  expect((await writ(...suggested(stderr, /writ approve \S+ \S+/), '--note', 'fine')).status).toBe(0);
  expect(readFileSync(join(dir, 'a.txt'), 'utf8')).toBe('new\x1b[2J\n');
  expect((await writ('audit', 'tail')).stdout).toMatch(/answered approve · fine.*files write.*approved by/s);
  expect((await writ('audit', 'verify')).stdout).toMatch(/intact: 1 run/);
  const records = (await writ('audit', 'export')).stdout.trim().split('\n');
  expect(records.map((line) => JSON.parse(line)).length).toBeGreaterThan(5);
});

test('--yes does not answer an approve step, and reject fails it', async () => {
  const { writ } = project({ 'ask.yaml': 'steps: [{approve: Ship it?}]' });
  expect(await writ('run', 'ask.yaml', '--yes')).toMatchObject({
    status: 4,
    stderr: expect.stringContaining('Ship it?'),
  });
  expect((await writ('reject', 'last')).status).toBe(1);
  expect(await writ('show', 'last')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/ask failed.*rejected/s),
  });
});

test('Ctrl-C leaves the run interrupted, and resume goes on while logs follows it', async () => {
  const { start, dir } = project({ 'slow.yaml': blocking('idempotent: true') });
  const run = start('run', 'slow.yaml', '--verbose');
  await until(() => run.output.stderr.includes('slow │ begun'));
  run.child.kill('SIGINT');
  const { status, stderr } = await run.ended;
  expect(status).toBe(130);

  const resumed = start(...suggested(stderr, /writ resume \S+/), '--verbose');
  await until(() => resumed.output.stderr.includes('slow │ begun'));
  const logs = start('logs', 'last', 'slow', '-f');
  await until(() => logs.output.stdout.includes('begun'));
  writeFileSync(join(dir, 'go'), '');
  expect((await resumed.ended).status).toBe(0);
  expect(await logs.ended).toMatchObject({ status: 0, stdout: expect.stringMatching(/begun\nover\n$/) });
});

test('a second signal exits at once, and resolve settles the step that is left in doubt', async () => {
  const { start, writ, json, dir } = project({ 'slow.yaml': blocking('', 'trap "" TERM INT;') });
  const run = start('run', 'slow.yaml');
  await until(() => existsSync(join(dir, 'begun')));
  await until(() => !run.child.kill('SIGTERM'));
  const { status, stderr } = await run.ended;
  writeFileSync(join(dir, 'go'), '');
  expect({ status, stderr }).toEqual({ status: 130, stderr: '' });

  const waiting = await writ('resume', 'last');
  expect(waiting.status).toBe(4);
  const resolved = await json(...suggested(waiting.stderr, /writ resolve \S+ \S+ --done/), '--output', '{"id": 7}');
  expect(resolved).toMatchObject({ status: 0, data: { steps: [{ output: { id: 7 } }] } });
});

test('cancel stops a run from another process', async () => {
  const { start, json, dir } = project({ 'slow.yaml': blocking('idempotent: true') });
  const run = start('run', 'slow.yaml');
  await until(() => existsSync(join(dir, 'begun')));
  expect(await json('cancel', 'last')).toMatchObject({ status: 0, data: { status: 'cancelled' } });
  expect(await run.ended).toMatchObject({ status: 1, stderr: expect.stringContaining('slow cancelled') });
});

test('resume asks before starting again what was cleaned up, and yields to --yes', async () => {
  const { writ, dir } = project({
    'undo.yaml':
      'steps: [{provider: files, args: read go}]\nonFailure: [{provider: files, args: write undone content=x}]',
  });
  expect((await writ('run', 'undo.yaml')).status).toBe(1);
  writeFileSync(join(dir, 'go'), '');
  expect(await writ('resume', 'last')).toMatchObject({ status: 3, stderr: expect.stringContaining('--yes') });
  expect((await writ('resume', 'last', '--yes')).status).toBe(0);
});

test('a polled step is one line, a failed try is another, and a failure that the run outlives is explained', async () => {
  const { writ } = project({
    'task.yaml': `
steps:
  - {id: poll, script: "echo >>n; wc -l <n", idempotent: true, until: "int(output.stdout.trim()) == 3", every: 1ms, timeout: 1m}
  - {id: flaky, provider: files, args: read absent.txt, retry: {attempts: 2, delay: 1ms}, continueOnError: true}`,
  });
  const { stderr } = await writ('run', 'task.yaml');
  expect(stderr.match(/^[✓✗◆] .* step .*/gm)).toEqual([
    expect.stringMatching(/^✓ script .* step poll .* 3 tries$/),
    expect.stringMatching(/^✗ .* not_found$/),
    expect.stringMatching(/^✗ .* not_found$/),
  ]);
  const explained = 'Steps that failed\n  flaky  there is no file absent.txt\n';
  expect(stderr).toContain(explained);
  expect((await writ('show', 'last')).stdout).toContain(explained);
});

test('a plan cuts an endless line short, and --json gives all of it', async () => {
  const body = 'x'.repeat(5000);
  const { writ } = project({ 'send.yaml': `steps: [{provider: http, args: post http://127.0.0.1:1/ body=${body}}]` });
  const { stdout } = await writ('plan', 'send.yaml');
  expect(stdout).toMatch(/body: x+… --json gives all of it/);
  expect(stdout).not.toContain('x'.repeat(200));
  expect((await writ('plan', 'send.yaml', '--json')).stdout).toContain(body);
});

test('a denial in a plan is said once, and a compound that fails by itself is among the failures', async () => {
  const { writ } = project({
    'writ.yaml': 'policy: {rules: [{deny: files write, reason: Not here}]}',
    'denied.yaml': 'steps: [{steps: [{provider: files, args: write a content=a}]}]',
    'slow.yaml': 'steps: [{id: slow, timeout: 10ms, continueOnError: true, steps: [{wait: 1h}]}]',
  });
  expect((await writ('plan', 'denied.yaml')).stdout.match(/Not here/g)).toHaveLength(1);
  expect((await writ('run', 'slow.yaml')).stderr).toMatch(/Steps that failed\n +slow +10ms have passed/);
});
