import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { project } from '../project.ts';
import { eventually, site } from './site.ts';

const job = (name: string, middle = '{approve: Go?}') => ({
  inputs: { name, target: name[0] },
  text: `inputs: {name: {}, target: {}}
lock: deploy-\${inputs.target}
steps:
  - {provider: files, args: "append log <\${inputs.name}"}
  - ${middle}
  - {provider: files, args: append log >}`,
});
const QUICK = '{set: {done: true}}';
const leaving = { sitOutMs: 0 };

test('runs with the same lock take turns, across a wait, and others are not held up', async () => {
  const { writ, open, read } = site();
  const first = await writ.run(job('a1'));
  const second = open().run(job('a2', QUICK));
  const waiting = [{ reason: 'lock', message: expect.stringContaining(first.data.id) }];
  await eventually(async () => expect((await writ.show({ run: 'last' })).data.waiting).toMatchObject(waiting));
  await writ.run(job('b1', QUICK));
  await writ.approve({ run: first.data.id });
  expect([(await second).ok, read('log')]).toEqual([true, '<a1<b1>><a2>']);
});

test.each(['cancel', 'reject'])('%s frees the lock', async (ending) => {
  const { writ } = site();
  const first = await writ.run(job('a1'));
  const second = await writ.run(job('a2', QUICK), leaving);
  expect(second.data.waiting).toMatchObject([{ reason: 'lock' }]);
  await writ[ending]({ run: first.data.id });
  expect((await writ.resume({ run: second.data.id }, leaving)).ok).toBe(true);
});

test('an interrupted run holds no lock, and queues again when it is resumed', async () => {
  const { writ, failingAt, read } = site();
  const first = await failingAt(({ step }) => step === '2').run(job('a1', QUICK));
  const second = await writ.run(job('a2'), leaving);
  expect(second.data.waiting).toMatchObject([{ reason: 'approval' }]);
  expect((await writ.resume({ run: first.data.id }, leaving)).data.waiting).toMatchObject([{ reason: 'lock' }]);
  await writ.approve({ run: second.data.id });
  expect([(await writ.resume({ run: first.data.id })).ok, read('log')]).toEqual([true, '<a1<a2>>']);
});

test('a run that is cancelled in the queue runs nothing, not even `finally`', async () => {
  const { writ, read } = site();
  await writ.run(job('a1'));
  const { text, inputs } = job('a2');
  await writ.run({ text: `${text}\nfinally: [{provider: files, args: append log tidy}]`, inputs }, leaving);
  expect([(await writ.cancel({ run: 'last' })).ok, read('log')]).toEqual([true, '<a1']);
});

test('calls of one locked capability take turns within a run, and one may call another with its lock', async () => {
  const { writ, read } = site({
    'capabilities/inner.yaml': job('', QUICK).text,
    'capabilities/outer.yaml': 'lock: deploy-a\nsteps: [{uses: inner, with: {name: x, target: a}}]',
  });
  expect((await writ.run({ text: 'steps: [{for: [1, 2, 3], uses: outer}]' })).ok).toBe(true);
  expect(read('log')).toBe('<x><x><x>');
});

test.each(['', 'lock: deploy-a'])('a call that waits for a person holds up the next, under {%s}', async (outer) => {
  const { writ, read } = site({ 'capabilities/inner.yaml': job('').text });
  const { data } = await writ.run({
    text: `${outer}\nsteps: [{for: [1, 2], uses: inner, with: {name: x, target: a}}]`,
  });
  expect(data.waiting.map(({ reason }) => reason).sort()).toEqual(['approval', 'lock']);
  expect((await writ.approve({ run: data.id }, leaving)).data.waiting).toMatchObject([{ reason: 'approval' }]);
  expect([(await writ.approve({ run: data.id })).ok, read('log')]).toEqual([true, '<x><x>']);
});

test('a waiting run whose project was deleted can be cancelled, which frees its lock', async () => {
  const gone = project();
  const { data } = await gone.run('lock: one\nsteps: [{approve: Go on?}]');
  rmSync(gone.dir, { recursive: true });
  const { writ, run } = project({}, { env: { WRIT_HOME: gone.env.WRIT_HOME } });
  expect((await writ.cancel({ run: data.id })).data.status).toBe('cancelled');
  expect((await run('lock: one\nsteps: [{set: {a: 1}}]')).error).toBeNull();
});

test.each([
  ['a blackboard', 'strategy: {name: choreography, repeat: true, max: 1}\nsteps: [{set: {a: 1}}]'],
  ['a step that never starts', 'steps: [{set: {a: 1}}, {startWhen: vars.a == 2, set: {b: 1}}]'],
])('%s does not wait for the calls that are queued behind its own lock', async (_, body) => {
  const { run } = project({ 'locked.yaml': `lock: one\n${body}` });
  expect((await run('steps: [{for: [1, 2, 3], uses: ./locked.yaml}]')).data.status).toBe('succeeded');
});
