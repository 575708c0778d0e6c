import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { defineOperation, defineProvider } from '@writ/engine-api';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { authoringSkill } from '../../src/index.ts';
import { connect } from './client.ts';

const NOTE = `description: Leave a note for the team.
inputs: {text: {}}
steps: [{id: save, provider: files, args: write note.txt, with: {content: "\${inputs.text}"}}]`;

const ASK = `steps:
  - id: rate
    agent: host
    access: read
    prompt: Rate it.
    schema: {type: object, properties: {stars: {type: integer}}, required: [stars]}
outputs: {stars: "\${steps.rate.output.data.stars}", label: "\${steps.rate.output.label}"}`;

test('the tool list is the same with fifty more providers, and under 10 KB', async () => {
  const row = { summary: 'Reads', params: z.strictObject({}), output: z.null(), effect: 'read', transport: 'rest' };
  const operations = Array.from({ length: 20 }, (_, n) => defineOperation({ ...row, name: `thing${n} view` }));
  const providers = Array.from({ length: 50 }, (_, n) => defineProvider({ name: `p${n}`, summary: 'P', operations }));
  const [plain, crowded] = [await connect(), await connect({}, { providers })];

  const { tools } = await crowded.client.listTools();
  expect(tools).toEqual((await plain.client.listTools()).tools);
  expect(Buffer.byteLength(JSON.stringify({ tools }))).toBeLessThan(10_000);
  expect(tools.filter((tool) => !tool.outputSchema || tool.annotations.readOnlyHint === undefined)).toEqual([]);
  expect((await crowded.call('search', { query: 'p49 thing19' })).data.operations).toMatchObject([
    { name: 'p49 thing19 view' },
  ]);
});

test('search and describe find providers, operations and capabilities', async () => {
  const { call } = await connect({ 'capabilities/note.yaml': NOTE });
  expect((await call('search')).data.providers.map(({ name }) => name)).toContain('github');
  expect((await call('search', { query: 'leave TEAM note' })).data.capabilities).toMatchObject([{ name: 'note' }]);
  expect((await call('search', { provider: 'files' })).data.operations.map(({ name }) => name)).toContain('files read');
  expect((await call('describe', { name: 'files write' })).data.params.required).toEqual(['path', 'content']);
  expect((await call('describe', { name: 'files' })).data.operations).not.toEqual([]);
  expect((await call('describe', { name: 'note' })).data.inputs).toEqual({ text: { type: 'string' } });
});

test('one reply names every problem of a file, with its place and fix', async () => {
  const { client } = await connect();
  const text = 'steps:\n  - provider: files\n    args: raed a.txt\n  - provider: fils\n    args: read a.txt';
  const { isError, structuredContent } = await client.callTool({ name: 'validate', arguments: { text } });
  expect(isError).toBe(true);
  expect(structuredContent.error.failures).toMatchObject([
    { position: { line: 3 }, hint: expect.stringContaining('"read"') },
    { position: { line: 4 }, hint: expect.stringContaining('"files"') },
  ]);
});

test.each([
  ['run', { capabilty: 'note' }, 'unknown key "capabilty"'],
  ['run', {}, 'give exactly one of'],
  ['run', { capability: 'note', text: 'steps: []' }, 'give exactly one of'],
  ['run', { capability: 'note', with: {} }, '"with" goes only with "operation"'],
  ['run', { operation: 'files read', args: 'a.txt' }, '"args" must be a list'],
  ['run', { capability: 'note', yes: true }, 'unknown key "yes"'],
  ['run', { capability: 'note', actor: 'person' }, 'unknown key "actor"'],
  ['plan', { capability: 'note', by: 'root' }, 'unknown key "by"'],
  ['resume', { run: 'last', budget: { usd: 9 } }, 'unknown key "budget"'],
  ['show', {}, '"run" is missing'],
])('%s refuses %j', async (name, input, message) => {
  const { call } = await connect();
  expect((await call(name, input)).error).toMatchObject({ code: 'invalid', message: expect.stringContaining(message) });
});

test('a write waits for a person, whom no tool can stand in for, and show sees it finish', async () => {
  const { call, client, writ, dir } = await connect({ 'capabilities/note.yaml': NOTE }, { caller: { by: 'ci-bot' } });
  const request = { capability: 'note', inputs: { text: 'hi' } };
  expect((await call('plan', request)).data.steps).toMatchObject([{ verdict: 'ask', changes: [{ after: 'hi' }] }]);

  const { isError, structuredContent: reply } = await client.callTool({ name: 'run', arguments: request });
  const run = reply.data.id;
  expect(isError).toBeUndefined();
  expect(reply).toMatchObject({ data: { actor: 'agent' }, error: { code: 'waiting' } });
  expect(reply.error.hint).toContain(`writ approve ${run}`);
  expect((await Array.fromAsync(writ.events({ run })))[0].by).toBe('ci-bot');

  expect((await call('respond', { run, text: 'yes' })).error.code).toBe('invalid');
  expect((await call('resume', { run })).error.code).toBe('waiting');
  await expect(call('approve', { run })).rejects.toThrow('there is no tool "approve"');
  expect(existsSync(join(dir, 'note.txt'))).toBe(false);

  const watched = call('show', { run, wait: 50 });
  await writ.approve({ run });
  expect((await watched).data.status).toBe('succeeded');
  expect(readFileSync(join(dir, 'note.txt'), 'utf8')).toBe('hi');
});

test('a long run replies with its id, goes on, and can be cancelled', async () => {
  const { call } = await connect();
  const { data } = await call('run', { text: 'steps: [{wait: 1h}]', wait: 0 });
  expect(data.endedAt).toBeNull();
  expect((await call('show', { run: data.id, wait: 0.01 })).data.endedAt).toBeNull();
  expect((await call('cancel', { run: data.id })).data.status).toBe('cancelled');

  const short = await call('run', { text: 'steps: [{wait: 200ms}, {set: {a: 1}}]', wait: 0 });
  expect((await call('show', { run: short.data.id, wait: 50 })).data.status).toBe('succeeded');
});

test('a run reports each step that starts as progress', async () => {
  const { call } = await connect({ 'a.txt': 'a' });
  const messages = [];
  const text = 'steps: [{id: first, provider: files, args: read a.txt}, {id: second, wait: 50ms}]';
  await call('run', { text }, { onprogress: ({ message }) => messages.push(message) });
  expect(messages).toEqual(['first: files read a.txt', expect.stringMatching(/^second: wait/)]);
});

test("the host's answer is checked against the schema, and labelled as reported", async () => {
  const { call } = await connect();
  const { data } = await call('run', { text: ASK });
  expect(data.waiting).toMatchObject([{ reason: 'host', envelope: { prompt: expect.stringContaining('Rate it.') } }]);
  const again = await call('respond', { run: data.id, data: { stars: 'many' } });
  expect(again.data.waiting[0].envelope.prompt).toContain('stars');
  expect((await call('respond', { run: data.id, data: { stars: 4 } })).data.outputs).toEqual({
    stars: 4,
    label: 'reported',
  });
});

test('a read-only caller gets no tool that acts', async () => {
  const { client, call } = await connect({}, { caller: { readOnly: true } });
  const names = (await client.listTools()).tools.map(({ name }) => name);
  expect(names).toEqual(['search', 'describe', 'validate', 'show', 'output', 'eval', 'diff', 'logs', 'contract']);
  expect((await call('contract', { hostDirect: true })).data.executionMode).toBe('host-direct');
  await expect(call('run', { text: 'steps: [{wait: 1ms}]' })).rejects.toThrow('there is no tool "run"');
});

test('the guide is served, is the body of the skill, and has an example that is valid', async () => {
  const { client, call } = await connect();
  const [{ text }] = (await client.readResource({ uri: 'writ://guide' })).contents;
  expect((await authoringSkill()).endsWith(text)).toBe(true);
  expect(await call('validate', { text: /```yaml\n(.*?)```/s.exec(text)[1] })).toMatchObject({
    ok: true,
    data: { warnings: [] },
  });
});

test('an agent can look at the undo of its own run, and ask for it', async () => {
  const { call } = await connect({ 'writ.yaml': 'policy: {rules: [{allow: files *}]}' });
  const { data } = await call('run', { text: 'topology: single-branch\nsteps: [{provider: files, args: write a b}]' });
  const undone = [{ subject: 'a', action: 'files delete' }];
  expect((await call('undo', { run: data.id, dryRun: true })).data).toMatchObject({ undone, later: [] });
  expect((await call('undo', { run: data.id })).data).toMatchObject({ status: 'succeeded', undone, left: [] });
});
