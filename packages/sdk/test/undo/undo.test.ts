import { chmodSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { git, scratch } from '@writ/testbed';
import { expect, test } from 'vitest';
import { last } from '../durability/site.ts';
import { project } from '../project.ts';
import { checkout, commit, FAIL, op, subjects, write } from './world.ts';

test('files come back with their bytes and modes, after a dry run that changes nothing', async () => {
  const world = checkout({ 'run.sh': 'true\n' });
  chmodSync(join(world.dir, 'run.sh'), 0o700);
  writeFileSync(join(world.dir, 'a.txt'), Buffer.from('\ufeffone\r\n', 'utf16le'));
  const before = world.files();
  const steps = [
    write('a.txt', '1'),
    write('a.txt', '2'),
    op('files', 'delete run.sh'),
    op('files', 'move docs new/docs'),
  ];
  const { id } = (await world.run(steps, {}, { yes: true })).data;
  const after = world.files();

  const { data: preview } = await world.writ.planUndo(last);
  expect(subjects(preview.undone)).toEqual(['docs/b.md', 'new/docs/b.md', 'run.sh', 'a.txt']);
  expect(preview).toMatchObject({ left: [], later: [{ subject: 'a.txt', step: '1' }] });
  expect(world.files()).toEqual(after);

  expect(await world.writ.undo(last)).toMatchObject({ error: null, data: { left: [], undone: { length: 5 } } });
  expect(world.files()).toEqual(before);
  const { id: undo } = (await world.writ.show(last)).data;
  expect((await world.writ.undo({ run: undo })).error.hint).toContain(`writ undo ${id}`);

  // Somebody wants the change after all, and a second undo keeps out of it.
  writeFileSync(join(world.dir, 'a.txt'), '1');
  expect((await world.writ.undo(last)).data).toMatchObject({ status: 'succeeded', undone: [], left: [] });
  expect(world.read('a.txt')).toBe('1');
});

test('a pushed commit is reverted on top of what others have pushed, and no history is rewritten', async () => {
  const world = checkout();
  await world.run([write('a.txt', 'ours\n'), ...commit('Change a'), op('git', 'push')]);
  const other = scratch();
  git(other, 'clone', '-q', world.remote, '.');
  writeFileSync(join(other, 'docs/b.md'), 'theirs\n');
  git(other, 'commit', '-qam', 'Change b');
  git(other, 'push', '-q');

  const { data } = await world.writ.undo(last);
  expect(git(world.remote, 'log', '--format=%s')).toBe('Revert "Change a"\nChange b\nChange a\nFirst commit');
  expect(git(world.remote, 'show', 'main:a.txt', 'main:docs/b.md')).toBe('a\ntheirs');
  expect(data.left[0].reason).toContain('reverted on origin/main');
});

test('with nobody in between, the checkout follows its reverted remote and is clean', async () => {
  const world = checkout();
  const before = world.files();
  await world.run([write('a.txt', '1'), ...commit('One'), write('c.txt', '2'), ...commit('Two'), op('git', 'push')]);
  expect((await world.writ.undo(last)).data.left).toEqual([]);
  expect(world.files()).toEqual(before);
  expect(world.git('status', '-sb')).toBe('## main...origin/main');
  expect(world.git('log', '-1', '--format=%s')).toBe('Revert "Two" and 1 before it');
});

test('a program is marked in the plan and left, and policy judges each reversal', async () => {
  const rules = '[{deny: files delete, resource: kept}, {ask: files delete, resource: asked}]';
  const world = checkout({ 'writ.yaml': `policy: {rules: ${rules}}` });
  const steps = [write('kept', '1'), write('asked', '2'), { run: 'touch made' }];
  const plan = await world.writ.plan({ text: JSON.stringify({ steps }) });
  expect(plan.data.steps.map(({ undo }) => undo)).toEqual(['puts the files back', 'puts the files back', null]);
  await world.run(steps);
  expect((await world.writ.undo({ ...last, actor: 'agent' })).error.code).toBe('denied');

  const { data: waiting } = await world.writ.undo(last);
  expect(waiting.waiting).toMatchObject([{ reason: 'approval', write: { action: 'files delete', resource: 'asked' } }]);
  const { data, error } = await world.writ.approve(last);
  expect(error.code).toBe('not_undone');
  expect(data.left.map(({ reason }) => reason)).toEqual([
    expect.stringContaining('has no undo'),
    expect.stringContaining('den'),
  ]);
  expect(['kept', 'asked', 'made'].map(world.read)).toEqual(['1', null, '']);
});

test.each([{}, { from: 'first' }])('resuming an undone run asks, and writes again: %o', async (flags) => {
  const world = checkout();
  const steps = [{ id: 'first', ...op('files', 'append log x') }, op('files', 'read gate')];
  const { id: run } = (await world.run(steps)).data;
  await world.writ.undo({ run });
  writeFileSync(join(world.dir, 'gate'), '');
  expect((await world.writ.resume({ run, ...flags })).error.code).toBe('needs_confirmation');
  expect(world.read('log')).toBeNull();
  expect((await world.writ.resume({ run, ...flags, yes: true })).error).toBeNull();
  expect(world.read('log')).toBe('x');
  expect(subjects((await world.writ.undo({ run })).data.undone)).toEqual(['log']);
});

test('a run that has not ended is refused', async () => {
  const world = checkout();
  await world.run([write('x', '1'), { approve: 'Go on?' }]);
  expect((await world.writ.undo(last)).error).toMatchObject({
    code: 'conflict',
    hint: expect.stringContaining('cancel'),
  });
  await world.writ.cancel(last);
  expect(subjects((await world.writ.undo(last)).data.undone)).toEqual(['x']);
});

test('a rollback takes back only its compound, before onFailure, under the approval of the write', async () => {
  const world = checkout({ 'writ.yaml': 'policy: {rules: [{ask: files write, resource: a.txt}]}' });
  const onFailure = [{ id: 'seen', ...op('files', 'read a.txt') }];
  await world.run([write('outside', '1'), { rollback: true, steps: [write('a.txt', 'new'), FAIL], onFailure }]);
  const { data } = await world.writ.approve(last);
  expect(data).toMatchObject({
    status: 'failed',
    error: { code: 'expectation_failed' },
    undone: [{ subject: 'a.txt' }],
  });
  expect(data.steps.find(({ id }) => id === 'seen').output.content).toBe('a\n');
  expect(world.read('outside')).toBe('1');
  expect((await world.writ.resume(last)).error.message).toContain('they were undone');
  expect(subjects((await world.writ.undo(last)).data.undone)).toEqual(['outside']);
});

test('under continueOnError each item rolls back alone', async () => {
  const world = checkout();
  const steps = [write('${item}', '1'), { set: { x: 1 }, expect: "item != 'bad'" }];
  await world.run([{ for: ['good', 'bad'], continueOnError: true, rollback: true, steps }]);
  expect(['good', 'bad'].map(world.read)).toEqual(['1', null]);
});

test('what was wholly rolled back may be retried', async () => {
  const world = checkout();
  const inner = { rollback: true, steps: [op('files', 'append log x'), FAIL] };
  const { data } = await world.run([{ retry: { attempts: 2, delay: '1ms' }, steps: [inner] }]);
  expect(subjects(data.undone)).toEqual(['log', 'log']);
  expect(world.read('log')).toBeNull();
});

test('a rollback takes a land off primary', async () => {
  const world = checkout();
  const steps = [{ lane: 'fix', ...write('a.txt', 'new') }, { land: 'fix' }, FAIL];
  const { data } = await world.run(steps, { topology: 'lanes', rollback: true });
  expect(data).toMatchObject({ left: [], undone: [{ subject: 'lane fix' }, { subject: 'a.txt' }] });
  expect(world.git('rev-parse', `writ/${data.id}`)).toBe(world.git('rev-parse', 'main'));
});

test('the approval of a write does not stand in for people whom a rule names for its reversal', async () => {
  const rules = '[{ask: files write}, {ask: files delete, approvers: [owner]}]';
  const world = checkout({ 'writ.yaml': `policy: {rules: ${rules}}` });
  const { data } = await world.run([write('new', '1'), FAIL], { rollback: true }, { yes: true });
  expect(data.waiting).toMatchObject([{ write: { action: 'files delete' } }]);
  expect((await world.writ.approve({ ...last, by: 'owner' })).data.status).toBe('failed');
  expect(world.read('new')).toBeNull();
});

test.each(['a worktree', 'a clone'])('a branch that was pushed from %s is removed', async (where) => {
  const world = checkout();
  writeFileSync(join(world.env.HOME, '.gitconfig'), '[user]\nname = Test\nemail = test@example.com\n');
  const steps = [write('a.txt', 'new'), ...commit('Change'), op('git', 'push origin HEAD:fix')];
  const repo = where === 'a clone' ? world.remote : undefined;
  expect((await world.run([{ repo, steps }], { topology: 'lanes' })).error).toBeNull();
  expect((await world.writ.undo(last)).data).toMatchObject({ left: [], undone: [{ action: 'git push' }] });
  expect(git(world.remote, 'branch')).toBe('* main');
});

test('a rollback is judged at the time of its write', async () => {
  const world = checkout();
  await world.run([write('new', '1'), { approve: 'Keep it?' }], { rollback: true });
  const freeze = `now >= timestamp('${new Date(Date.now() + 1).toISOString()}')`;
  writeFileSync(join(world.dir, 'writ.yaml'), `policy: {rules: [{deny: files *, if: "${freeze}"}]}`);
  expect((await world.writ.reject(last)).data).toMatchObject({ left: [], undone: [{ subject: 'new' }] });
  expect((await world.run([write('new', '1')])).error.code).toBe('denied');
});

test('undone writes have the names of their items, and a run that succeeded starts again once it is asked', async () => {
  const { writ, run, read } = project();
  const { id } = (await run('steps: [{id: svc, for: [web], steps: [{provider: files, args: write a 1}]}]')).data;
  expect((await writ.undo({ run: id })).data.undone).toMatchObject([{ step: 'svc[0]/1', stepName: 'svc[web]/1' }]);
  const { error } = await writ.resume({ run: id });
  expect(error).toMatchObject({ code: 'needs_confirmation', message: expect.stringContaining('they were undone') });
  expect((await writ.resume({ run: id, yes: true })).error).toBeNull();
  expect(read('a')).toBe('1');
});

test('after a rollback, a resume points to the changed file, and what is written again is not listed as undone', async () => {
  const text = (last) => `rollback: true\nsteps: [{provider: files, args: write a 1}, {run: '${last}'}]`;
  const { writ, dir } = project({ 'c.yaml': text('false') });
  expect((await writ.run({ capability: 'c.yaml' })).data.undone).toHaveLength(1);
  writeFileSync(join(dir, 'c.yaml'), text('true'));
  expect((await writ.resume(last)).error.hint).toContain('add --reload');
  const { data } = await writ.resume({ ...last, reload: true, yes: true });
  expect([data.status, data.undone]).toEqual(['succeeded', undefined]);
});
