import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { last, site, statuses, tracker } from './site.ts';

const issue = (more = '') => ({
  text: `steps:\n  - {id: file, provider: github, args: issue create a/b title=Once, ${more}}\noutputs: {number: "\${steps.file.output.number}"}`,
});
const raw = (more = '') => ({
  text: `steps:\n  - {id: post, provider: github, args: api POST /repos/a/b/dispatches title=Raw, ${more}}\noutputs: {got: "\${steps.post.output}"}`,
});
const isOutcome = ({ type, key }) => type === 'action.ended' && key !== undefined;
const badGateway = () => ({ status: 502, body: { message: 'Bad Gateway' } });
const landsThen502 = (commit) => commit() && badGateway();

describe('a write that can be probed', () => {
  test.each([
    ['a 502', landsThen502],
    ['a dropped connection', (commit, response) => void (commit() && response.destroy())],
  ])('is found after %s, and not sent again', async (_, fault) => {
    const { writ, faults, posts } = await tracker();
    faults.push(fault);
    expect((await writ.run(issue())).data.outputs).toEqual({ number: 1 });
    expect(posts()).toBe(1);
  });

  test('is sent again after a 502 that left nothing behind', async () => {
    const { writ, faults, titles } = await tracker();
    faults.push(badGateway);
    expect((await writ.run(issue())).ok).toBe(true);
    expect(titles()).toEqual(['Once']);
  });

  test('is found if it shows only during the settle time', async () => {
    const { writ, faults, hooks, posts } = await tracker();
    faults.push((commit) => {
      hooks.afterList = () => {
        hooks.afterList = () => {};
        commit();
      };
      return badGateway();
    });
    expect((await writ.run(issue())).data.outputs).toEqual({ number: 1 });
    expect(posts()).toBe(1);
  });

  test('fails after three 502s that left nothing, and a resume sends it once more', async () => {
    const { writ, faults, posts, titles } = await tracker();
    faults.push(badGateway, badGateway, badGateway);
    const failed = await writ.run(issue());
    expect(failed).toMatchObject({ error: { code: 'server_error' }, data: { status: 'failed', unknownOutcomes: [] } });
    expect((await writ.resume(last)).ok).toBe(true);
    expect([posts(), titles()]).toEqual([4, ['Once']]);
  });

  test('is in doubt after a time-out, and a resume finds it once it has landed', async () => {
    const { writ, faults, posts } = await tracker();
    // Loading the HTTP client must not count towards the time limit.
    await writ.run({ operation: 'github issue list', args: ['a/b'] });
    const late = Promise.withResolvers();
    faults.push((commit) => void late.resolve(commit));
    const doubted = await writ.run(issue('timeout: 2s, retry: {attempts: 3}'));
    expect(doubted.data.waiting).toMatchObject([{ step: 'file', reason: 'in_doubt' }]);
    (await late.promise)();
    expect((await writ.resume(last)).data.outputs).toEqual({ number: 1 });
    expect(posts()).toBe(1);
  });

  test('is not sent again when the disk fills while its success is being recorded', async () => {
    const { writ, failingAt, posts } = await tracker();
    const stopped = await failingAt(isOutcome).run(issue());
    expect(stopped).toMatchObject({ error: { code: 'store_failed' }, data: { status: 'interrupted' } });
    expect(stopped.data.unknownOutcomes).toEqual([{ step: 'file', operation: 'github issue create' }]);
    expect((await writ.resume(last)).data.outputs).toEqual({ number: 1 });
    expect(posts()).toBe(1);
    expect((await writ.audit.verify()).data.problems).toEqual([]);
  });

  test('does not leave if its intent cannot be stored', async () => {
    const { failingAt, posts } = await tracker();
    const stopped = await failingAt(({ type }) => type === 'action.began').run(issue());
    expect([stopped.data.status, posts()]).toEqual(['interrupted', 0]);
  });

  test('is reused by retry and by resume when its expect fails', async () => {
    const { writ, posts } = await tracker();
    const failed = await writ.run(issue('expect: output.number == 7, retry: {attempts: 2, delay: 1ms}'));
    expect(failed.error.code).toBe('expectation_failed');
    expect((await writ.resume(last)).error.code).toBe('expectation_failed');
    expect(posts()).toBe(1);
  });
});

describe('a write that cannot be probed', () => {
  async function inDoubt(more = '') {
    const world = await tracker();
    world.faults.push(landsThen502);
    const { data } = await world.writ.run({ ...raw(more), yes: true });
    expect(data.waiting).toMatchObject([{ step: 'post', reason: 'in_doubt' }]);
    return world;
  }

  test('reaches neither retry nor continueOnError, and a resume leaves it in doubt for the same cause', async () => {
    const { writ, posts } = await inDoubt('retry: {attempts: 3}, continueOnError: true');
    const { data } = await writ.resume({ ...last, yes: true });
    expect(data.waiting).toMatchObject([{ reason: 'in_doubt', message: expect.stringContaining('502') }]);
    expect(posts()).toBe(1);
  });

  test('resolved as done, it goes on with the output that the person gave', async () => {
    const { writ, posts } = await inDoubt();
    const { data } = await writ.resolve({ ...last, step: 'post', as: 'done', output: { id: 9 } });
    expect(data).toMatchObject({ outputs: { got: { id: 9 } }, unknownOutcomes: [] });
    expect(posts()).toBe(1);
  });

  test('resolved as retry, it is sent once more, and a new doubt needs a new answer', async () => {
    const { writ, faults, posts } = await inDoubt();
    faults.push(badGateway);
    const retry = () => writ.resolve({ ...last, step: 'post', as: 'retry' });
    expect([(await retry()).data.waiting[0].reason, posts()]).toEqual(['in_doubt', 2]);
    expect([(await retry()).data.status, posts()]).toEqual(['succeeded', 3]);
  });

  test('resolved as fail, it fails without another try', async () => {
    const { writ, posts } = await inDoubt('retry: {attempts: 3}');
    const { data } = await writ.resolve({ ...last, step: 'post', as: 'fail' });
    expect(data).toMatchObject({ status: 'failed', unknownOutcomes: [] });
    expect(posts()).toBe(1);
  });

  test('is not settled by an agent, by an approval, or by an answer that means nothing', async () => {
    const { writ } = await inDoubt();
    expect((await writ.resolve({ ...last, step: 'post', as: 'done', actor: 'agent' })).error.code).toBe('denied');
    expect((await writ.approve(last)).error.code).toBe('invalid');
    expect((await writ.resolve({ ...last, step: 'post', as: 'Done' })).error.code).toBe('invalid');
    expect((await writ.show(last)).data.waiting).toHaveLength(1);
  });

  test('is listed when the run is cancelled', async () => {
    const { writ } = await inDoubt();
    const { data } = await writ.cancel(last);
    expect(data).toMatchObject({ status: 'cancelled', unknownOutcomes: [{ step: 'post', operation: 'github api' }] });
  });

  test.each([
    ['', 'waiting', 'x'],
    ['idempotent: true', 'succeeded', 'xx'],
  ])('a script with {%s} that was cut off leaves the resumed run %s', async (key, status, written) => {
    const { writ, failingAt, read } = site();
    await failingAt(isOutcome).run({ text: `steps:\n  - {script: printf x >> out, ${key}}` });
    expect([(await writ.resume(last)).data.status, read('out')]).toEqual([status, written]);
  });
});

test('a called capability that writes, pauses and is resumed writes once', async () => {
  const callee = 'steps:\n  - {provider: github, args: issue create a/b title=Once}\n  - approve: Go on?';
  const { writ, open, posts } = await tracker({ 'capabilities/file.yaml': callee });
  expect((await writ.run({ text: 'steps:\n  - uses: file' })).data.status).toBe('waiting');
  expect((await open().resume(last)).data.status).toBe('waiting');
  expect([(await open().approve(last)).data.status, posts()]).toEqual(['succeeded', 1]);
});

test('each round of a loop is a write of its own, and a resume repeats none', async () => {
  const { writ, failingAt, posts } = await tracker();
  const text = `steps:
  - strategy: {name: loop, until: steps.file.output.number == 3, max: 5}
    steps: [{id: file, provider: github, args: issue create a/b title=Same}]`;
  await failingAt((event) => isOutcome(event) && event.output?.number === 2).run({ text });
  expect([(await writ.resume(last)).data.status, posts()]).toEqual(['succeeded', 3]);
});

test('where three of five must succeed and four fail, the run lists each cause', async () => {
  const text = `steps:
  - for: [a, b, c, d, e]
    completion: 3
    provider: files
    args: read \${item}.txt`;
  const reply = await site({ 'a.txt': '' }).writ.run({ text });
  expect(reply.data.status).toBe('failed');
  const causes = reply.error.failures.map(({ message }) => message.match(/\w\.txt/)[0]);
  expect(causes.sort()).toEqual(['b.txt', 'c.txt', 'd.txt', 'e.txt']);
});

test('a secret read before an interruption is written back whole, and is never in the store', async () => {
  const secret = 'hunter2-0123456789';
  const files = { 'writ.yaml': 'secrets: {KEY: {env: MY_KEY}}', 'in.txt': `key=${secret}\r\n` };
  const { writ, failingAt, read, env } = site(files, { MY_KEY: secret });
  const text = `steps:
  - {id: read, provider: files, args: read in.txt}
  - {id: write, provider: files, args: write out.txt, with: {content: "\${steps.read.output.content}"}}`;
  const stopped = await failingAt(({ type, key }) => type === 'action.began' && key).run({ text });
  expect([statuses(stopped).read, read('out.txt')]).toEqual(['succeeded', null]);
  expect((await writ.resume(last)).ok).toBe(true);
  expect(read('out.txt')).toBe(files['in.txt']);
  const stored = readdirSync(env.WRIT_HOME).filter((name) => name.startsWith('writ.db'));
  const bytes = stored.map((name) => readFileSync(join(env.WRIT_HOME, name), 'latin1')).join();
  expect(bytes).toContain('key=');
  expect(bytes).not.toContain(secret);
});
