import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { addRemote, git, writeFiles } from '@writ/testbed';
import { expect, test } from 'vitest';
import { project, step } from './project.ts';

/** The subjects of what a ref has gained over `main`, oldest first. */
const subjects = (dir, ref) => git(dir, 'log', '--reverse', '--format=%s', `main..${ref}`).split('\n');
const filesOf = (dir, commit) => git(dir, 'show', '--name-only', '--format=', commit);
const laneOf = async (writ, name) => (await writ.lanes()).data.lanes.find(({ lane }) => lane === name);

test('edits that are landed and pushed are one commit, also across a wait, with the stated message', async () => {
  const { dir, writ, run } = await project();
  const remote = addRemote(dir);
  const { data } = await run(`
inputs: {what: {type: string, default: things}}
steps:
  - {lane: a, steps: [{provider: files, args: write one content=1}, {script: echo 2 > two}]}
  - approve: Go on?
  - {lane: a, run: touch three}
  - {land: a, message: "Add three \${inputs.what}\\n\\nThey were missing."}
  - {provider: git, args: "push origin HEAD:work"}`);
  expect(subjects(dir, data.branches[0].branch)).toEqual(['Add one and two']);
  expect((await writ.approve({ run: data.id })).error).toBeNull();
  expect(git(remote, 'log', '--format=%B', 'main..work')).toBe('Add three things\n\nThey were missing.');
  expect(filesOf(remote, 'work')).toBe('one\nthree\ntwo');
});

test('a default message is made of rendered values', async () => {
  const { dir, run } = await project();
  const { data } = await run(`
inputs: {package: {type: string, default: zod}}
steps:
  - {lane: a, run: "touch \${inputs.package}"}
  - {lane: a, run: "true"}
  - land: a
  - {lane: b, steps: [{run: "touch \${inputs.package}.lock"}, {provider: files, args: "write \${inputs.package}.md content=x"}]}
  - land: b`);
  expect(subjects(dir, `writ/${data.id}`)).toEqual(['touch zod', 'Add zod.lock and zod.md']);
  expect(git(dir, 'log', '-1', '--format=%b', `writ/${data.id}`)).toContain('- touch zod.lock\n- files write zod.md');
});

test("a step's commit has its own message and only its files, also if the run stops after git add", async () => {
  const { dir, writ, run } = await project();
  const { data } = await run(`
steps:
  - lane: a
    steps:
      - {provider: files, args: write mine content=1}
      - {provider: files, args: write other content=2}
      - {provider: git, args: add mine}
      - approve: Commit?
      - {provider: git, args: commit message=Mine}
  - land: a`);
  expect((await writ.approve({ run: data.id })).error).toBeNull();
  expect(subjects(dir, `writ/${data.id}`)).toEqual(['Mine', 'Add other']);
  expect(filesOf(dir, `writ/${data.id}^`)).toBe('mine');
});

test('a slow commit is not disturbed by another step in its lane', async () => {
  const { dir, run } = await project();
  writeFiles(dir, {
    '.git/hooks/prepare-commit-msg': '#!/bin/sh\ntouch ~/begun\nuntil test -f ~/done; do sleep 0.01; done\n',
  });
  chmodSync(join(dir, '.git/hooks/prepare-commit-msg'), 0o755);
  const reply = await run(`
steps:
  - {lane: a, script: touch mine; git add mine}
  - lane: a
    strategy: graph
    steps:
      - run: git commit --allow-empty -m Slow
      - steps: [{script: "until test -f ~/begun; do sleep 0.01; done; touch other"}, {script: touch ~/done}]
  - land: a`);
  expect(reply.error).toBeNull();
  expect(subjects(dir, `writ/${reply.data.id}`)).toEqual(['Slow', 'Add other']);
  expect(filesOf(dir, `writ/${reply.data.id}^`)).toBe('mine');
});

test('pending work is committed before a log, a tag, a switch and a push, to the branch that is checked out', async () => {
  const { dir, run } = await project();
  const remote = addRemote(dir);
  const reply = await run(`
steps:
  - lane: a
    steps:
      - run: touch a
      - {id: log, provider: git, args: log limit=1}
      - run: touch b
      - run: git tag v1
      - run: touch c
      - {provider: git, args: switch feature create=true}
      - run: touch d
      - run: git push origin feature
  - land: a`);
  const all = ['touch a', 'touch b', 'touch c', 'touch d'];
  expect(step(reply, 'log').output[0].subject).toBe('touch a');
  expect([subjects(dir, 'v1'), subjects(remote, 'feature')]).toEqual([all.slice(0, 2), all]);
  expect(git(dir, 'rev-parse', `writ/${reply.data.id}`)).toBe(git(remote, 'rev-parse', 'feature'));
});

test.each([
  ['script: "B=work; git -C . push -q origin HEAD:refs/heads/$B"', 'touch a'],
  ['script: "G=git; $G push origin HEAD:refs/heads/work # and no git commit"', 'touch a'],
  ['run: "env A=1 git push origin HEAD:refs/heads/work"', 'touch a'],
  ['script: "git add a && git commit -m Mine && git push origin HEAD:refs/heads/work"', 'Mine'],
])('the pending work is pushed by %s', async (push, subject) => {
  const { dir, run } = await project();
  const remote = addRemote(dir);
  expect((await run(`steps: [{lane: a, run: touch a}, {lane: a, ${push}}]`)).error).toBeNull();
  expect([subjects(remote, 'work'), filesOf(remote, 'work')]).toEqual([[subject], 'a']);
});

test("a step elsewhere that names a lane's branch finds the work there", async () => {
  const { dir, run } = await project();
  const remote = addRemote(dir);
  await run('steps: [{lane: a, run: touch a}, {run: "git push origin writ/lanes/${run.id}/a:work"}]');
  expect(subjects(remote, 'work')).toEqual(['touch a']);
});

test('a deleted lane comes back with its pending work, staged as it was', async () => {
  const { run } = await project();
  const reply = await run(`
steps:
  - {id: where, lane: a, script: "touch staged loose; git add staged; rm README.md; printf %s $PWD"}
  - {run: "rm -r \${steps.where.output.stdout}"}
  - {id: status, lane: a, run: git status --porcelain}`);
  expect(step(reply, 'status').output.stdout.trimEnd()).toBe(' D README.md\nA  staged\n?? loose');
});

test('work that failed its gate and was mended lands as one commit', async () => {
  const { dir, writ, run } = await project();
  const { data } = await run(`
gates: {g: {run: test -f mended}}
steps: [{lane: a, run: touch a}, {land: a, gates: [g], message: Both}]`);
  writeFiles((await laneOf(writ, 'a')).path, { mended: '' });
  expect((await writ.resume({ run: data.id })).error).toBeNull();
  expect([subjects(dir, `writ/${data.id}`), filesOf(dir, `writ/${data.id}`)]).toEqual([['Both'], 'a\nmended']);
});

test('the commit of a stopped run stays once somebody has merged it', async () => {
  const { dir, writ, run } = await project();
  const { data } = await run('steps: [{lane: a, run: touch a}, {approve: Go on?}, {lane: a, run: touch b}, {land: a}]');
  git(dir, 'merge', data.branches[0].branch);
  await writ.approve({ run: data.id });
  expect(git(dir, 'rev-parse', `writ/${data.id}^`)).toBe(git(dir, 'rev-parse', 'main'));
});

test('resuming with an unfinished merge in the lane is refused, naming the files, until it is finished', async () => {
  const { dir, writ, run } = await project();
  const { data } = await run(
    'steps: [{lane: a, script: echo a > file}, {lane: b, script: echo b > file}, {land: a}, {land: b}]',
  );
  const { path, branch } = await laneOf(writ, 'b');
  const tip = git(dir, 'rev-parse', branch);
  expect(() => git(path, 'merge', `writ/${data.id}`)).toThrow();
  const refusal = { code: 'conflict', message: 'lane "b" has an unfinished merge in file' };
  expect((await writ.resume({ run: data.id })).error).toMatchObject(refusal);
  git(path, 'add', 'file');
  expect((await writ.resume({ run: data.id })).error).toMatchObject(refusal);
  expect(git(dir, 'rev-parse', branch)).toBe(tip);

  writeFiles(path, { file: 'both' });
  git(path, 'commit', '--all', '--no-edit');
  expect((await writ.resume({ run: data.id })).error).toBeNull();
  expect(git(dir, 'show', `writ/${data.id}:file`)).toBe('both');
});

test.each(['writ', 'writ/lanes'])('a branch named %s is named as the cause, with a remedy', async (branch) => {
  const { dir, run } = await project();
  git(dir, 'branch', branch);
  const capability = 'steps: [{lane: a, run: touch a}, {land: a}]';
  const { error } = await run(capability);
  expect(error.message).toContain(`the branch "${branch}" is in the way`);
  git(dir, ...error.hint.split('git ')[1].split(' '));
  expect((await run(capability)).error).toBeNull();
});

test('a branch named writ stops a run before its first step, and one that is in no way stops nothing', async () => {
  const { dir, run } = await project();
  const capability = 'steps: [{approve: Begin?}, {lane: a, run: touch a}]';
  git(dir, 'branch', 'writ');
  expect((await run(capability)).error.code).toBe('conflict');
  git(dir, 'branch', '-m', 'writ', 'writ/coord');
  expect((await run('steps: [{lane: a, run: touch a}, {land: a}]')).error).toBeNull();
});
