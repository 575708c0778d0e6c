import { addRemote, git, loopback, repository, writeFiles } from '@writ/testbed';
import { expect, test } from 'vitest';
import { eventually, last, site, statuses, tracker } from './site.ts';

const policy = (...rules: string[]) => ({ 'writ.yaml': `policy: {rules: [${rules}]}` });
const ASK = policy('{ask: files write}');
const write = {
  text: 'inputs: {word: {default: new}}\nsteps:\n  - {id: put, provider: files, args: "write a.txt ${inputs.word}"}',
};

test('a write that policy asks about waits with its diff, and another Writ can approve it', async () => {
  const { writ, open, read } = site({ ...ASK, 'a.txt': 'old' });
  const { error, data } = await writ.run(write);
  expect(error.code).toBe('waiting');
  expect(data.waiting).toMatchObject([{ reason: 'approval', write: { changes: [{ before: 'old', after: 'new' }] } }]);
  expect(read('a.txt')).toBe('old');
  expect((await open().approve({ ...last, by: 'ada' })).ok).toBe(true);
  expect(read('a.txt')).toBe('new');
  expect((await writ.audit.tail()).data.events).toContainEqual(expect.objectContaining({ approvedBy: 'ada' }));
});

test('an approval names its action and resource once, whether a rule or a default asks', async () => {
  const messages = async (files, request) =>
    (await site(files).writ.run(request)).data.waiting.map(({ message }) => message);
  expect(await messages(ASK, write)).toEqual([
    'files write on a.txt needs approval by the rule "ask: files write" (writ.yaml:1)',
  ]);
  expect(await messages(policy(), { ...write, actor: 'agent' })).toEqual([
    'files write on a.txt writes, which by default needs approval for an agent',
  ]);
  const url = repository();
  expect(await messages(policy('{ask: git clone}'), { text: `steps: [{repo: ${url}, run: git status}]` })).toEqual([
    `git clone on ${url} needs approval by the rule "ask: git clone" (writ.yaml:1)`,
  ]);
});

test('an approval does not cover a commit made since it was shown', async () => {
  const dir = repository(policy('{ask: git push}'));
  const remote = addRemote(dir);
  const { writ } = site(dir);
  git(dir, 'commit', '--allow-empty', '--message=Shown');
  const [shown] = (await writ.run({ operation: 'git push', args: ['origin', 'main'] })).data.waiting;
  git(dir, 'commit', '--allow-empty', '--message=Unseen');
  expect((await writ.approve(last)).data.status).toBe('waiting');
  expect(git(remote, 'log', '-1', '--format=%s')).toBe('First commit');
  expect((await writ.approve({ ...last, digest: shown.digest })).error.code).toBe('conflict');
  expect((await writ.approve(last)).ok).toBe(true);
  expect(git(remote, 'log', '-1', '--format=%s')).toBe('Unseen');
});

test('an approval does not cover another endpoint', async () => {
  const { writ, open, env } = await tracker(policy('{ask: github issue create}'));
  const other = await loopback(() => ({ body: [] }));
  await writ.run({ operation: 'github issue create', args: ['a/b', 'title=Here'] });
  const { data } = await open({ env: { ...env, GITHUB_API_URL: other.url } }).approve(last);
  expect(data.waiting).toMatchObject([{ write: { endpoint: other.url } }]);
  expect(other.requests.filter(({ method }) => method !== 'GET')).toEqual([]);
});

test('an approval covers one item, and `all` only what is waiting now', async () => {
  const { writ, read } = site(ASK);
  await writ.run({
    text: 'steps:\n  - {id: each, for: [a, b, c, d], concurrency: 2, provider: files, args: "write ${item} x"}',
  });
  expect((await writ.approve(last)).error.message).toContain('2 steps are waiting');
  await writ.approve({ ...last, step: 'each[1]' });
  expect([...'abcd'].map(read)).toEqual([null, 'x', null, null]);
  await writ.approve({ ...last, all: true });
  expect([...'abcd'].map(read)).toEqual(['x', 'x', 'x', null]);
});

test('`yes` answers policy and never an approve step, and an agent can give neither answer', async () => {
  const { writ, read } = site(ASK);
  const text = `${write.text}\n  - {id: sure, approve: Sure?}\noutputs: {said: "\${steps.sure.output}"}`;
  expect((await writ.run({ text, yes: true, actor: 'agent' })).error.code).toBe('denied');
  expect(statuses(await writ.run({ text, yes: true }))).toEqual({ put: 'succeeded', sure: 'waiting' });
  expect(read('a.txt')).toBe('new');
  expect((await writ.resume({ ...last, yes: true })).data.status).toBe('waiting');
  expect((await writ.approve({ ...last, actor: 'agent' })).error.code).toBe('denied');
  const { data } = await writ.approve({ ...last, by: 'ada', note: 'Fine' });
  expect(data.outputs).toEqual({ said: { by: 'ada', note: 'Fine' } });
});

test('a rejected write fails with the note, and a resume asks again', async () => {
  const { writ, read } = site(ASK);
  await writ.run(write);
  const { error } = await writ.reject({ ...last, note: 'Not today' });
  expect(error).toMatchObject({ code: 'rejected', message: expect.stringContaining('Not today') });
  expect([(await writ.resume(last)).data.status, read('a.txt')]).toEqual(['waiting', null]);
});

test('no approval and no output carries over to a new run', async () => {
  const { writ, read } = site(ASK);
  const text = `${write.text}\n  - approve: Keep it?`;
  await writ.run({ text, inputs: { word: 'one' } });
  await writ.approve(last);
  await writ.reject(last);
  for (const word of ['one', 'two']) {
    const { data } = await writ.run({ text, inputs: { word } });
    expect(data.steps[0]).toMatchObject({ status: 'waiting', output: null });
  }
  await writ.approve(last);
  expect(read('a.txt')).toBe('two');
});

test('an answer that comes after the time limit does not count', async () => {
  const { writ } = site();
  const { data } = await writ.run({ text: 'steps:\n  - {approve: Quick?, timeout: 400ms}' });
  await eventually(() => expect(Date.now()).toBeGreaterThan(Date.parse(data.steps[0].startedAt) + 400));
  await writ.approve(last);
  expect((await writ.show(last)).data).toMatchObject({ status: 'failed', error: { code: 'timeout' } });
});

test('a live run takes an answer from another Writ, and keeps its owner', async () => {
  const { writ, open } = site();
  const text = 'strategy: graph\ncompletion: first\nsteps:\n  - wait: 1d\n  - approve: Skip the wait?';
  const running = writ.run({ text });
  const other = open();
  await eventually(async () => expect((await other.show(last)).data?.waiting).toHaveLength(2));
  await other.approve(last);
  expect(statuses(await running)).toEqual({ 1: 'cancelled', 2: 'succeeded' });
  expect((await Array.fromAsync(other.events(last))).map(({ type }) => type)).not.toContain('run.resumed');
});

test.each([
  ['allow', 'deny', 'denied'],
  ['allow', 'ask', 'waiting'],
  ['ask', 'allow', 'waiting'],
])('a run begun under %s and resumed under %s is %s', async (pinned, today, code) => {
  const { writ, dir, read } = site(policy(`{${pinned}: files write}`));
  await writ.run({ text: 'steps:\n  - approve: Go?\n  - {provider: files, args: write a.txt x}' });
  writeFiles(dir, policy(`{${today}: files write}`));
  expect([(await writ.approve(last)).error.code, read('a.txt')]).toEqual([code, null]);
});

test('a step can be named alone, though a called capability has one with its id', async () => {
  const { writ } = site({ 'inner.yaml': 'steps: [{id: ask, approve: Inner?}]' });
  await writ.run({ text: 'strategy: graph\nsteps: [{id: ask, approve: Outer?}, {uses: ./inner.yaml}]' });
  expect((await writ.approve({ ...last, step: 'ask' })).data.waiting).toMatchObject([{ message: 'Inner?' }]);
});
