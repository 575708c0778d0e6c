import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { git } from '@writ/testbed';
import { expect, test } from 'vitest';
import { project, step } from './project.ts';

test.each([
  ['gates: {tests: {run: ls}}\nsteps: [{gate: test}]', 'there is no gate "test"'],
  ['steps: [{lane: a, run: ls}, {land: a, gates: [nope]}]', 'there is no gate "nope"'],
  ['steps: [{lane: alpha, run: ls}, {land: alpah}]', 'no step works in a lane "alpah"'],
  ['topology: lanes\nsteps: [{run: ls, executionTarget: lane}]', 'has no lane'],
  ['topology: coord\nsteps: [{for: [a, b], completion: first, lane: "${item}", run: ls}]', 'a race between lanes'],
])('%j is invalid: %s', async (capability, message) => {
  const { error } = await (await project()).validate(capability);
  expect(error).toMatchObject({ code: 'invalid', message: expect.stringContaining(message) });
  expect(error.position.line).toBeGreaterThan(0);
});

test('a step that needs a lane that is never landed gets a warning', async () => {
  const { validate } = await project();
  const warnings = async (...rest) =>
    (await validate({ steps: [{ lane: 'a', run: 'touch a' }, ...rest] })).data.warnings.map(({ message }) => message);
  expect(await warnings({ run: 'cat a' })).toEqual([expect.stringContaining('lane "a" is never landed')]);
  expect(await warnings({ land: 'a' }, { run: 'cat a' })).toEqual([]);
  expect(await warnings({ lane: 'a', run: 'cat a' })).toEqual([]);
});

test('a plan makes no worktree, and its reads see the checkout', async () => {
  const { dir, env, plan } = await project();
  const reply = await plan(`
lanes: {setup: ["true"]}
gates: {g: {run: ls -l}}
steps:
  - {id: read, lane: a, provider: files, args: read README.md}
  - {id: write, lane: a, provider: files, args: write a content=a}
  - {id: merge, land: a, gates: [g]}`);
  expect(reply.data.steps.map(({ state }) => state)).toEqual(['read', 'planned', 'planned']);
  expect([existsSync(join(env.WRIT_HOME, 'worktrees')), git(dir, 'branch')]).toEqual([false, '* main']);
});

test('repo_root is flagged in the plan, the output and the audit log', async () => {
  const { writ, plan, run } = await project();
  const capability = 'topology: lanes\nsteps: [{id: here, run: touch a, executionTarget: repo_root}]';
  expect((await plan(capability)).data.warnings).toMatchObject([{ message: expect.stringContaining('repo_root') }]);
  expect(step(await run(capability), 'here').surface).toBe('repo_root');
  const { events } = (await writ.audit.tail()).data;
  expect(events.find(({ type }) => type === 'action.began').surface).toBe('repo_root');
});

test('describe says where each gate came from', async () => {
  const { writ } = await project({
    'writ.yaml': 'packs: [./team]\ngates: {mine: {run: ls}, own: {run: "false"}}',
    'team/pack.yaml': 'gates: {shared: {run: ls}, mine: {run: "false"}}',
    'capabilities/check.yaml': 'gates: {own: {run: ls}}\nsteps: [{gate: own}, {gate: mine}, {gate: shared}]',
  });
  const { items } = (await writ.describe({ name: 'check' })).data;
  expect(items.map(({ kind, name, origin }) => `${kind} ${name} ${origin}`)).toEqual([
    'gate own capability',
    'gate mine project',
    expect.stringMatching(/^gate shared (\.\/)?team$/),
  ]);
});

test("a plan gives a gate and a land policy's verdict on their commands", async () => {
  const { plan } = await project({ 'writ.yaml': 'policy: {rules: [{ask: git gc}]}' });
  const gates = { easy: { run: 'git status' }, heavy: { run: 'git gc' } };
  const steps = [{ lane: 'a', run: 'touch a' }, { gate: 'easy' }, { land: 'a', gates: ['easy', 'heavy'] }];
  expect((await plan({ gates, steps })).data.steps.map(({ verdict }) => verdict)).toEqual(['allow', 'allow', 'ask']);
});

test('a repository that is not there is not_found', async () => {
  const { run } = await project();
  expect((await run({ steps: [{ repo: './absent', run: 'ls' }] })).error.code).toBe('not_found');
});
