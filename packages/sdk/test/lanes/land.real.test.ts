import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { addRemote, cleanEnv, git, repository, writeFiles } from '@writ/testbed';
import { expect, test } from 'vitest';
import { project, step } from './project.ts';

test('an ignored file that makes the check pass in the lane does not get it landed', async () => {
  const { run, result } = await project({ '.gitignore': 'cheat' });
  const reply = await run(`
gates: {g: {run: test -f cheat}}
steps:
  - {lane: a, steps: [{script: touch a cheat}, {id: own, gate: g}]}
  - {id: merge, land: a, gates: [g]}`);
  expect(step(reply, 'own').output.verdict).toBe('pass');
  expect(step(reply, 'merge').output.verdicts).toMatchObject([{ verdict: 'fail', surface: 'candidate' }]);
  expect(result(reply)).toEqual(['.gitignore']);
});

test('of two lanes that pass alone and fail together, one lands, also when both try at once', async () => {
  const { run, result } = await project();
  const reply = await run(`
gates: {g: {script: "! { test -f a && test -f b; }"}}
steps:
  - {for: [a, b], lane: "\${item}", steps: [{run: "touch \${item}"}, {gate: g}]}
  - {for: [a, b], land: "\${item}", gates: [g]}`);
  expect(reply.error.code).toBe('gate_failed');
  expect(result(reply)).toHaveLength(2);
});

test('a commit on primary right after a land keeps the landed work', async () => {
  const { dir, run, result } = await project();
  const reply = await run(`
gates: {g: {run: "true"}}
steps:
  - {lane: a, script: touch a; rm README.md}
  - {id: merge, land: a, gates: [g]}
  - script: touch b; git add -A; git commit -qm After`);
  const { commit, branch, verdicts } = step(reply, 'merge').output;
  expect(result(reply)).toEqual(['a', 'b']);
  expect(git(dir, 'rev-parse', `${branch}^`)).toBe(commit);
  expect(verdicts).toMatchObject([{ commit, tree: git(dir, 'rev-parse', `${commit}^{tree}`) }]);
});

test('a conflict names its files and changes nothing, and once it is settled in the lane the run goes on', async () => {
  const { dir, writ, run } = await project();
  const reply = await run(`
steps:
  - {lane: a, script: echo a > file}
  - {lane: b, script: echo b > file}
  - land: a
  - land: b`);
  const file = () => git(dir, 'show', `writ/${reply.data.id}:file`);
  expect([reply.error.code, reply.error.message]).toEqual(['conflict', 'lane "b" conflicts with primary in file']);
  expect(file()).toBe('a');
  const { path } = (await writ.lanes()).data.lanes.find(({ lane }) => lane === 'b');
  git(path, 'merge', '--strategy=ours', `writ/${reply.data.id}`);
  writeFiles(path, { file: 'both' });
  expect((await writ.resume({ run: reply.data.id })).error).toBeNull();
  expect(file()).toBe('both');
});

test('a lane that was never written, or holds nothing, is not landed as a pass', async () => {
  const { run } = await project();
  const landing = async (work) => {
    const reply = await run({ gates: { g: { run: 'true' } }, steps: [work, { id: 'l', land: 'a', gates: ['g'] }] });
    return [reply.ok, step(reply, 'l').output.verdicts[0].reason];
  };
  expect(await landing({ lane: 'a', run: 'true', if: 'false' })).toEqual([false, 'surface_cannot_hold']);
  expect(await landing({ lane: 'a', run: 'true' })).toEqual([false, 'no_changes']);
});

test("gc waits for the retention age, spares a waiting run, and saves a race's loser to a ref", async () => {
  const { dir, writ, run } = await project();
  const raced = await run(`
steps:
  - id: race
    completion: first
    strategy: graph
    steps:
      - {lane: slow, script: "echo half > draft; touch ~/begun; exec sleep 60"}
      - {lane: fast, script: "until test -f ~/begun; do sleep 0.01; done; touch won"}
  - land: fast`);
  const waiting = await run('steps: [{lane: a, script: touch a}, {approve: Go?}, {land: a}]');
  expect((await writ.gc()).data.removed).toEqual([]);
  expect((await writ.gc({ olderThan: 'soon' })).error.code).toBe('invalid');
  expect((await writ.gc({ olderThan: '0s', dryRun: true })).data.removed).toHaveLength(3);

  const { removed, kept } = (await writ.gc({ olderThan: '0s' })).data;
  expect(git(dir, 'show', `${removed.find(({ lane }) => lane === 'slow').ref}:draft`)).toBe('half');
  expect(git(dir, 'ls-tree', '--name-only', `writ/${raced.data.id}`)).toBe('README.md\nwon');
  expect(kept.map(({ reason }) => reason)).toEqual(['its run is waiting', 'its run is waiting']);
  expect((await writ.lanes()).data.lanes.map(({ run }) => run)).toEqual([waiting.data.id, waiting.data.id]);
});

test('with a mirror, a lane is judged and landed where neither its worktree nor its branch is', async () => {
  const dir = repository();
  const remote = addRemote(dir);
  const { env, writ, run } = await project(dir, cleanEnv(), { mirror: 'origin' });
  const { data } = await run(`
gates: {g: {run: test -f a}}
steps: [{lane: a, script: touch a}, {approve: Go on?}, {lane: a, gate: g}, {land: a}]`);
  for (const path of [join(env.WRIT_HOME, 'worktrees'), dir]) rmSync(path, { recursive: true });
  git(remote, 'clone', '--single-branch', '.', dir);
  expect((await writ.approve({ run: data.id })).error).toBeNull();
  expect(git(remote, 'ls-tree', '--name-only', `writ/${data.id}`)).toBe('README.md\na');
});

test("reading a lane's diff leaves alone the git lock of whoever owns the run", async () => {
  const { dir, writ, run } = await project();
  const { data } = await run('steps: [{lane: a, script: echo one > a}, {approve: Go on?}, {land: a}]');
  const lock = `.git/refs/heads/writ/${data.id}.lock`;
  writeFiles(dir, { [lock]: '' });
  expect((await writ.laneWork({ run: data.id })).data.lanes[0].diff).toContain('+one');
  expect(existsSync(join(dir, lock))).toBe(true);
});

test('after gc a run names its saved lane, and a resume lands the work without what set-up added', async () => {
  const { dir, writ, run, result } = await project();
  writeFiles(dir, { '.env.test': 'private' });
  const reply = await run(`
lanes: {copy: [.env.test]}
gates: {g: {run: test -e ${dir}/ready}}
steps: [{lane: a, run: touch a}, {land: a, gates: [g]}]`);
  await writ.gc({ olderThan: '0s' });
  const [{ branch, take }] = (await writ.show({ run: 'last' })).data.branches;
  expect([take, git(dir, 'show', `${branch}:a`)]).toEqual([`git merge refs/writ/saved/${reply.data.id}/lane-a`, '']);
  writeFiles(dir, { ready: '' });
  expect(result(await writ.resume({ run: 'last' }))).toEqual(['README.md', 'a']);
  expect((await writ.audit.tail()).data.events.filter(({ action }) => action === 'land')).toMatchObject([
    { resource: 'a', params: { commit: git(dir, 'rev-parse', `writ/${reply.data.id}`) } },
  ]);
});
