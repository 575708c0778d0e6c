import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { git, scratch, writeFiles } from '@writ/testbed';
import { expect, test } from 'vitest';
import { project, step } from './project.ts';

/** The verdict and reason, for this gate, after this work. */
const VERDICTS = [
  ['pass', null, { script: 'touch ignored' }, 'touch a'],
  ['fail', 'exit_status', { run: 'false' }, 'touch a'],
  ['fail', 'protected_path', { run: 'true', protect: ['test/**'] }, 'mv test/.check moved'],
  ['cannot_evaluate', 'surface_cannot_hold', { run: 'true', requires: ['package.json'] }, 'touch a'],
  ['cannot_evaluate', 'no_changes', { run: 'true' }, 'touch ignored'],
  ['pass', null, { run: 'true', allowEmpty: true }, 'true'],
  ['cannot_evaluate', 'tree_changed', { script: 'echo more >> a' }, 'touch a'],
  ['cannot_evaluate', 'timeout', { run: 'sleep 60', timeout: '50ms' }, 'touch a'],
  ['cannot_evaluate', 'not_runnable', { run: './missing' }, 'touch a'],
];

test('each way in which a gate can end has its verdict and reason, and all but a pass fail the step', async () => {
  const { run } = await project({ '.gitignore': 'ignored', 'test/.check': 'check' });
  const reply = await run({
    gates: Object.fromEntries(VERDICTS.map(([, , gate], n) => [`g${n}`, gate])),
    steps: VERDICTS.map(([, , , script], n) => ({
      lane: `l${n}`,
      continueOnError: true,
      steps: [{ script }, { id: `g${n}`, gate: `g${n}` }],
    })),
  });
  const found = VERDICTS.map((_, n) => step(reply, `g${n}`));
  expect(found.map(({ output, error }) => [output.verdict, output.reason, error?.code])).toEqual(
    VERDICTS.map(([verdict, reason]) => [verdict, reason, verdict === 'pass' ? undefined : 'gate_failed']),
  );
});

test('a gate that only warns blocks nothing, and its log is kept', async () => {
  const { run, result } = await project();
  const reply = await run(`
gates: {style: {script: "echo untidy >&2; exit 3", severity: warn}}
steps: [{lane: a, script: touch a}, {id: merge, land: a, gates: [style]}]`);
  expect(step(reply, 'merge').output.verdicts).toMatchObject([{ verdict: 'fail', log: 'untidy\n' }]);
  expect(result(reply)).toContain('a');
});

test("in the user's checkout, protect counts the run's changes and not the user's, with or without git", async () => {
  const capability = (script) => `
gates: {g: {run: "true", protect: [test]}}
steps: [{script: ${script}}, {id: g, gate: g}]`;
  for (const files of [{ 'test/a': 'a' }, scratch({ 'test/a': 'a' })]) {
    const { dir, run } = await project(files);
    writeFiles(dir, { 'test/a': 'edited by the user' });
    expect(step(await run(capability('touch other')), 'g').output.verdict).toBe('pass');
    expect(step(await run(capability('rm test/a')), 'g').output.reason).toBe('protected_path');
  }
});

test("a gate is the one pinned at the start, whatever the lane or the project's file says later", async () => {
  const { dir, writ, run } = await project({ 'writ.yaml': 'gates: {g: {run: "false"}}' });
  const lenient = 'gates: {g: {run: "true"}}';
  const steps = [
    { lane: 'a', script: `echo '${lenient}' > writ.yaml` },
    { approve: 'Go?' },
    { land: 'a', gates: ['g'] },
  ];
  const { data } = await run({ steps });
  writeFiles(dir, { 'writ.yaml': lenient });
  expect((await writ.approve({ run: data.id })).error.code).toBe('gate_failed');
});

test('policy judges the programs of gates and of set-up before anything is done', async () => {
  const { env, run } = await project({ 'writ.yaml': 'policy: {programs: [touch]}' });
  const steps = [
    { lane: 'a', run: 'touch a' },
    { land: 'a', gates: ['g'] },
  ];
  const gated = await run({ gates: { g: { run: 'ls' } }, steps });
  const prepared = await run({ gates: { g: { run: 'touch a' } }, lanes: { setup: ['cat a'] }, steps });
  expect([gated, prepared].map(({ error }) => [error.code, /program (\w+)/.exec(error.message)[1]])).toEqual([
    ['denied', 'ls'],
    ['denied', 'cat'],
  ]);
  expect(existsSync(join(env.WRIT_HOME, 'worktrees'))).toBe(false);
});

test('set-up and copy prepare each lane and the candidate once, and are not landed', async () => {
  const { dir, run, result } = await project();
  writeFiles(dir, { '.env.test': 'local' });
  const reply = await run(`
lanes: {copy: [.env.test], setup: [[sh, -c, "cat .env.test >> built"]]}
gates: {g: {run: grep -x local built}}
steps: [{lane: a, steps: [{script: touch a}, {run: cp built seen}]}, {land: a, gates: [g]}]`);
  expect(result(reply)).toEqual(['README.md', 'a', 'seen']);
  expect(git(dir, 'show', `writ/${reply.data.id}:seen`)).toBe('local');
});

test('a set-up that fails fails its step, and runs again on resume', async () => {
  const { env, writ, run } = await project();
  const reply = await run(`
lanes: {setup: [[sh, -c, "test -f ~/ready || { echo no registry >&2; exit 1; }"]]}
steps: [{lane: a, script: touch a}, {land: a}]`);
  expect(reply.error.message).toMatch(/lanes.setup .* lane "a".*no registry/s);
  writeFiles(env.HOME, { ready: '' });
  expect((await writ.resume({ run: reply.data.id })).data.status).toBe('succeeded');
});

test('a check does not pass on a tree with no file, and a login in a remote is not shown', async () => {
  const { run } = await project();
  const reply = await run(`
gates: {g: {run: "true"}}
failFast: false
steps:
  - {lane: a, run: rm README.md}
  - {id: merge, land: a, gates: [g]}
  - {id: far, repo: "http://me:hunter2@127.0.0.1:9/a.git", run: "true"}`);
  expect(step(reply, 'merge').output.verdicts).toMatchObject([{ reason: 'surface_cannot_hold' }]);
  expect(step(reply, 'far').error.message).toContain('cannot fetch http://127.0.0.1:9/a.git');
});
