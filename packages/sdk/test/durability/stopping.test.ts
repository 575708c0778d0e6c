import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { writeFiles } from '@writ/testbed';
import { describe, expect, test } from 'vitest';
import { eventually, last, site, statuses, tracker } from './site.ts';

const append = (word: string) => `{id: ${word}, provider: files, args: append log ${word}.}`;
const BUSY = `steps:
  - id: busy
    script: echo $$ > pid; test -e again || exec sleep 600
    idempotent: true
  - ${append('next')}
onFailure: [${append('undo')}]
finally: [${append('tidy')}]`;

async function busy(options = {}) {
  const world = site();
  const running = world.writ.run({ text: BUSY }, options);
  await eventually(() => expect(world.read('pid')).toMatch(/\n/));
  return { ...world, running, signal: () => process.kill(Number(world.read('pid')), 0) };
}

describe('cancel', () => {
  test('from another Writ is reported once the program is gone and `finally` has run', async () => {
    const { open, read, running, signal } = await busy();
    expect(await open().cancel(last)).toMatchObject({ ok: true, data: { status: 'cancelled' } });
    expect(signal).toThrow('ESRCH');
    expect(read('log')).toBe('tidy.');
    expect((await running).error.code).toBe('cancelled');
    expect((await open().resume(last)).error.message).toContain('cannot be resumed');
  });

  test('of a waiting run runs the `finally` that the wait did not', async () => {
    const { writ, read } = site();
    await writ.run({ text: `steps: [{approve: Go?}]\nfinally: [${append('tidy')}]` });
    expect(read('log')).toBe(null);
    expect((await writ.cancel(last)).data).toMatchObject({ status: 'cancelled', waiting: [] });
    expect((await writ.cancel(last)).ok).toBe(true);
    expect(read('log')).toBe('tidy.');
  });

  test('awaits a request that has left, and records its outcome', async () => {
    const { writ, open, faults, titles } = await tracker();
    const other = open();
    const cancelled = Promise.withResolvers();
    faults.push(async (commit) => {
      await other.cancel(last, { detach: true });
      cancelled.resolve();
      return commit();
    });
    const text = 'steps: [{for: [a, b], concurrency: 1, provider: github, args: "issue create a/b title=${item}"}]';
    const [{ data }] = await Promise.all([writ.run({ text }), cancelled.promise]);
    expect(data).toMatchObject({ status: 'cancelled', unknownOutcomes: [] });
    expect(titles()).toEqual(['a']);
  });

  test.each([
    ['that landed', (commit) => commit(), []],
    ['that has not shown', () => ({ status: 502, body: {} }), [{ operation: 'github issue create' }]],
  ])('of an interrupted run probes for a write %s, and never repeats it', async (_, fault, unknownOutcomes) => {
    const { writ, failingAt, faults, posts } = await tracker();
    faults.push(fault);
    const request = { operation: 'github issue create', args: ['a/b', 'title=Once'] };
    await failingAt(({ type }) => type === 'action.ended').run(request);
    expect((await writ.cancel(last)).data).toMatchObject({ status: 'cancelled', unknownOutcomes });
    expect(posts()).toBe(1);
  });

  test('works on a run that was interrupted before its first step, whatever it now lacks', async () => {
    const { open, env, failingAt, posts } = await tracker();
    await failingAt(({ type }) => type === 'step.started').run({
      operation: 'github issue create',
      args: ['a/b', 'title=x'],
    });
    const loggedOut = open({ env: { ...env, GH_TOKEN: undefined, PATH: '' } });
    expect([(await loggedOut.cancel(last)).data?.status, posts()]).toEqual(['cancelled', 0]);
  });
});

describe('an interruption', () => {
  test('stops the program, runs no handler, and can be resumed', async () => {
    const interruption = new AbortController();
    const { open, dir, read, running, signal } = await busy({ signal: interruption.signal });
    interruption.abort();
    expect((await running).data.status).toBe('interrupted');
    expect(signal).toThrow('ESRCH');
    expect(read('log')).toBe(null);
    writeFiles(dir, { again: '' });
    expect([(await open().resume(last)).ok, read('log')]).toEqual([true, 'next.tidy.']);
  });

  test('does not start a pause again', async () => {
    const { writ, open } = site();
    const running = writ.run({ text: 'steps: [{wait: 1d}]' });
    const other = open();
    const until = await eventually(async () => (await other.show(last)).data.waiting[0].until);
    await writ.close();
    await running;
    expect((await other.resume(last, { sitOutMs: 0 })).data.waiting).toMatchObject([{ reason: 'timer', until }]);
  });
});

describe('one owner', () => {
  test('resuming a live run is refused and does it no harm', async () => {
    const { open, signal, running } = await busy();
    const replies = await Promise.all([open().resume(last), open().resume(last)]);
    expect(replies.map(({ error }) => error.code)).toEqual(['conflict', 'conflict']);
    expect(signal).not.toThrow();
    await open().cancel(last);
    expect((await running).data.status).toBe('cancelled');
  });

  test('two resumes at once write once', async () => {
    const { open, failingAt, read } = site();
    await failingAt(({ type }) => type === 'action.began').run({ text: `steps: [${append('once')}]` });
    const replies = await Promise.all([open().resume(last), open().resume(last)]);
    expect([replies.some(({ ok }) => ok), read('log')]).toEqual([true, 'once.']);
  });
});

describe('resuming a failed run', () => {
  const check = '{id: check, provider: files, args: read ready}';

  test('goes on from the failed step with the plan that it pinned', async () => {
    const { writ, dir, read } = site({ 'job.yaml': `steps: [${append('first')}, ${check}, ${append('next')}]` });
    const failed = await writ.run({ capability: 'job.yaml' });
    expect(statuses(failed)).toEqual({ first: 'succeeded', check: 'failed', next: 'skipped' });
    rmSync(join(dir, 'job.yaml'));
    writeFiles(dir, { ready: '' });
    expect([(await writ.resume(last)).ok, read('log')]).toEqual([true, 'first.next.']);
    expect((await writ.audit.verify()).data.problems).toEqual([]);
  });

  test('asks before it starts again a compound whose handler has written, and only that one', async () => {
    const { writ, dir, read } = site();
    const guarded = `{id: job, steps: [${append('make')}, ${check}], onFailure: [${append('undo')}]}`;
    await writ.run({ text: `steps: [${append('first')}, ${guarded}]` });
    const { error } = await writ.resume(last);
    expect(error).toMatchObject({ code: 'needs_confirmation', message: expect.stringContaining('"job"') });
    await writ.resume({ ...last, yes: true });
    writeFiles(dir, { ready: '' });
    expect((await writ.resume({ ...last, yes: true })).ok).toBe(true);
    expect(read('log')).toBe('first.make.undo.make.undo.make.');
  });

  test('reuses the writes of a compound whose handler has only read', async () => {
    const { writ, dir, read } = site();
    await writ.run({ text: `steps: [${append('make')}, ${check}]\nfinally: [{provider: files, args: list}]` });
    writeFiles(dir, { ready: '' });
    expect([(await writ.resume(last)).ok, read('log')]).toEqual([true, 'make.']);
  });
});

describe('while writ.yaml is invalid', () => {
  const BROKEN = { 'writ.yaml': 'polcy: {}' };

  test('runs can be read and cancelled, and tokens revoked, but nothing goes on', async () => {
    const { writ, dir } = site();
    await writ.tokens.create({ name: 'ci', role: 'viewer' });
    const { data } = await writ.run({ text: `steps: [{approve: Go?}, ${append('next')}]` });
    writeFiles(dir, BROKEN);
    expect((await writ.runs()).data.runs).toMatchObject([{ id: data.id }]);
    expect((await writ.show(last)).data).toEqual(data);
    expect((await writ.logs(last)).error).toBeNull();
    expect((await writ.tokens.revoke({ name: 'ci' })).error).toBeNull();
    expect((await writ.resume(last)).error.code).toBe('invalid');
    expect(await writ.cancel(last)).toMatchObject({ ok: true, data: { status: 'cancelled' } });
  });

  test('an approval that is refused does not count later', async () => {
    const { writ, dir } = site();
    await writ.run({ text: 'steps: [{approve: Go?}]' });
    writeFiles(dir, BROKEN);
    expect((await writ.approve(last)).error.code).toBe('invalid');
    writeFiles(dir, { 'writ.yaml': '{}' });
    expect((await writ.reject(last)).error.code).toBe('rejected');
  });

  test('a live owner takes a cancel, and runs its `finally`', async () => {
    const { open, dir, read } = await busy();
    writeFiles(dir, BROKEN);
    expect([(await open().cancel(last)).data.status, read('log')]).toEqual(['cancelled', 'tidy.']);
  });

  test("no other process runs `finally`, since today's policy is unknown", async () => {
    const { writ, dir, read } = site();
    await writ.run({ text: `steps: [{approve: Go?}]\nfinally: [${append('tidy')}]` });
    writeFiles(dir, BROKEN);
    expect([(await writ.cancel(last)).error.message, read('log')]).toEqual([expect.stringContaining('finally'), null]);
    writeFiles(dir, { 'writ.yaml': '{}' });
    expect([(await writ.cancel(last)).data.status, read('log')]).toEqual(['cancelled', 'tidy.']);
  });
});
