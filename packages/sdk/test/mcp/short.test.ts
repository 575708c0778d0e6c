import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { git, loopback, repository } from '@writ/testbed';
import { expect, test } from 'vitest';
import { connect } from './client.ts';

const READ = { operation: 'files read', args: ['a.txt'] };
const textOf = async (client, name, input) => (await client.callTool({ name, arguments: input })).content[0].text;

test('every tool declares the types of the envelope', async () => {
  for (const { outputSchema } of (await (await connect()).client.listTools()).tools)
    expect(Object.keys(outputSchema.properties)).toEqual(['ok', 'data', 'error']);
});

test('the text gives an output once, and the structured content has every field', async () => {
  const { client } = await connect({ 'a.txt': 'marker' });
  const { content, structuredContent } = await client.callTool({ name: 'run', arguments: READ });
  expect(content[0].text.match(/marker/g)).toHaveLength(1);
  expect(JSON.parse(content[0].text)).toMatchObject({ ok: true, data: { outputs: { content: 'marker' } } });
  expect(structuredContent.data).toMatchObject({ actor: 'agent', steps: [{ output: { content: 'marker' } }] });
});

test('who answered what is in the structured content only', async () => {
  const { client, writ } = await connect();
  const { id } = (await writ.run({ text: 'steps: [{approve: Go on?}]' })).data;
  await writ.approve({ run: id, by: 'ops-1' });
  const { content, structuredContent } = await client.callTool({ name: 'show', arguments: { run: id } });
  expect(structuredContent.data.answers).toMatchObject([{ by: 'ops-1' }]);
  expect(JSON.parse(content[0].text).data).not.toHaveProperty('answers');
});

test('the text leaves out steps that did nothing, however many come first', async () => {
  const { client } = await connect({ 'a.txt': 'marker' });
  const step = '{id: each, for: "${inputs.all}", if: item == 149, provider: files, args: read a.txt}';
  const request = { text: `inputs: {all: {type: list}}\nsteps: [${step}]`, inputs: { all: [...Array(150).keys()] } };
  const { data } = JSON.parse(await textOf(client, 'run', request));
  expect(data.steps).toEqual([expect.stringMatching(/^each\[149]: files read/)]);
  expect(data.lastOutput.content).toBe('marker');
});

test('the text of a waiting run names its writes, and the command that approves them', async () => {
  const { client } = await connect();
  const text = 'steps: [{provider: files, args: write a 1}, {provider: files, args: write b 2}]';
  const { data, error } = JSON.parse(await textOf(client, 'run', { text }));
  expect(data).toMatchObject({ waiting: [{ reason: 'approval' }], ahead: ['files write on b'] });
  expect(error.hint).toContain(`writ approve ${data.id}`);
});

test('the text of a failed run says why, also in show', async () => {
  const { client } = await connect();
  expect(JSON.parse(await textOf(client, 'run', READ)).error.message).toContain('a.txt');
  expect(JSON.parse(await textOf(client, 'show', { run: 'last' })).data.error.message).toContain('a.txt');
});

test('select gives only a part, in run, show and output', async () => {
  const { call } = await connect({ 'a.txt': 'marker' });
  const select = 'size(output.content)';
  const reply = await call('run', { ...READ, select });
  expect(reply.data.outputs).toBe(6);
  expect(JSON.stringify(reply)).not.toContain('marker');
  expect((await call('show', { run: 'last', select })).data.outputs).toBe(6);
  expect((await call('output', { run: 'last', step: reply.data.steps[0].path, select })).data.text).toBe('6');
});

test('a faulty select starts nothing, and one that fails later says that the run succeeded', async () => {
  const { call, dir } = await connect({ 'writ.yaml': 'policy: {rules: [{allow: files *}]}' });
  const write = { operation: 'files write', args: ['b.txt', 'b'] };
  for (const select of ['output.', '.path', 'path'])
    expect((await call('run', { ...write, select })).error.code).toBe('invalid');
  expect(existsSync(join(dir, 'b.txt'))).toBe(false);
  expect(await call('run', { ...write, select: 'output.nothing' })).toMatchObject({
    data: { status: 'succeeded', outputs: null },
    error: { message: expect.stringContaining('the run succeeded') },
  });
});

test('tail and grep pick whole lines from all of a log', async () => {
  const { call, writ } = await connect({
    'loud.js': 'process.stdout.write(Array.from({length: 9000}, (_, n) => `line ${n} of many`).join("\\n"))',
  });
  await writ.run({ text: 'steps: [{run: node loud.js}]' });
  const page = async (wanted) => (await call('logs', { run: 'last', ...wanted })).data;
  const texts = async (wanted) => (await page(wanted)).lines.map(({ text }) => text);
  expect(await texts({ tail: 2 })).toEqual(['line 8998 of many\n', 'line 8999 of many']);
  expect(await texts({ grep: '^LINE 7\\d ', tail: 1 })).toEqual(['line 79 of many\n']);
  const { lines, omitted } = await page({ grep: '^line \\d+ of many$' });
  expect(lines.length + omitted).toBe(9000);
  expect(lines.at(-1).text).toBe('line 8999 of many');
  expect((await call('logs', { run: 'last', grep: '(' })).error).toMatchObject({ code: 'invalid' });
});

test("a platform's log keeps its end when it is cut, and is masked before grep sees it", async () => {
  const log = `${'ok\n'.repeat(100_000)}token dummy-token-1\nFAIL the last test\n`;
  const jobs = { total_count: 1, jobs: [{ id: 2, name: 'test', status: 'completed', conclusion: 'failure' }] };
  const github = await loopback(({ path }, response) =>
    path.endsWith('/logs') ? void response.end(log) : { body: jobs },
  );
  const { call } = await connect({}, { env: { GITHUB_API_URL: github.url, GH_TOKEN: 'dummy-token-1' } });
  const read = async (wanted) =>
    (await call('run', { operation: 'github run logs', args: ['a/b', '1'], with: wanted })).data.outputs[0].log;
  expect(await read({})).toMatch(/^ok\n.*….*FAIL the last test\n$/s);
  expect(await read({ tail: 1 })).toBe('FAIL the last test\n');
  expect(await read({ grep: 'token' })).toMatch(/^token \[secret .*]\n$/);
  expect(await read({ grep: 'dummy-t' })).toBe('');
});

test.each([
  ['https://me:password@example.com/acme/shop.git', 'acme/shop', 'example.com'],
  ['git@example.com:acme/web/shop.git', 'acme/web/shop', 'example.com'],
  ['/srv/shop.git', null, null],
])('one call gives the repository and the branch, with origin at %s', async (origin, repo, host) => {
  const cwd = repository({ 'writ.yaml': '{}' });
  git(cwd, 'remote', 'add', 'origin', origin);
  const reply = await (await connect({}, { cwd })).call('run', { operation: 'git status' });
  expect(reply.data.outputs).toMatchObject({ repo, host, branch: 'main' });
  expect(JSON.stringify(reply)).not.toContain('password');
});
