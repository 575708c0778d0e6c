import { userInfo } from 'node:os';
import { createWrit } from '@writ/sdk';
import { writeFiles } from '@writ/testbed';
import { expect, test } from 'vitest';
import { createGuard } from '../src/index.ts';
import { guarded } from './guarded.ts';

const PUSH = 'git push origin HEAD:main';

test('an approval lets one call pass, for that commit, and all of it is in a record that verifies', async () => {
  const { guard, ask, sh, options } = guarded({}, { DEPLOY_TOKEN: 'dummy-deploy-token' });
  const { answer, id } = await ask(PUSH);
  expect(answer).toBe('deny');
  await guard.approve({ id });
  expect((await ask('git push --force origin HEAD:main')).answer).toBe('deny');
  sh('git commit --allow-empty -qm more');
  expect((await ask(PUSH)).answer).toBe('deny');
  sh('git reset -q HEAD~');
  const racing = await Promise.all([ask(PUSH), ask(PUSH), ask(PUSH)]);
  expect(racing.map((each) => each.answer).sort()).toEqual(['deny', 'deny', 'pass']);
  await expect(guard.approve({ id })).rejects.toMatchObject({ code: 'conflict' });
  await ask('npm publish --token dummy-deploy-token --registry https://me:hunter22@registry.example');

  const { entries } = await guard.log({});
  expect(entries.at(-1)).toMatchObject({ id, decision: 'ask', answer: 'used', approvedBy: userInfo().username });
  expect(JSON.stringify(entries)).not.toMatch(/dummy-deploy-token|hunter22/);
  const writ = createWrit(options);
  expect(await writ.audit.verify()).toMatchObject({ ok: true, data: { runs: entries.length, problems: [] } });
  expect((await writ.runs()).data?.runs).toEqual([]);
  await writ.close();
});

test('--session and --always outlast the commit, until they are rejected or a rule asks', async () => {
  const { cwd, guard, ask, sh } = guarded();
  await guard.approve({ id: (await ask(PUSH)).id, scope: 'session' });
  sh('git commit --allow-empty -qm more');
  expect((await ask(PUSH)).answer).toBe('pass');
  const { id } = await ask(PUSH, { session_id: 's2' });
  await guard.approve({ id, scope: 'always' });
  expect((await ask(PUSH, { session_id: 's3' })).answer).toBe('pass');
  await guard.reject({ id });
  expect((await ask(PUSH, { session_id: 's3' })).answer).toBe('deny');

  writeFiles(cwd, { 'writ.yaml': 'policy: {rules: [{ask: git push}]}' });
  const ruled = await ask(PUSH);
  expect(ruled.reason).toContain('by the rule "ask: git push"');
  await expect(guard.approve({ id: ruled.id, scope: 'always' })).rejects.toThrow('must be approved each time');
});

test("Claude's own prompt is used, unless a floor or a rule wants certain people", async () => {
  const { cwd, env, guard, ask } = guarded();
  const claude = (more = {}) => ask(PUSH, more, 'claude');
  expect((await claude()).answer).toBe('ask');
  expect((await claude({ permission_mode: 'bypassPermissions' })).answer).toBe('deny');

  const me = userInfo().username;
  const wanting = async (keys: string) => {
    writeFiles(cwd, { 'writ.yaml': `policy: {rules: [{ask: git push, ${keys}}]}` });
    const { answer, id } = await claude();
    expect(answer).toBe('deny');
    return guard.approve({ id });
  };
  await expect(wanting('approvers: [someone-else]')).rejects.toMatchObject({ code: 'denied' });
  await expect(wanting(`approvers: [${me}]`)).rejects.toMatchObject({ code: 'denied' });
  expect(await wanting('approvals: 2, selfApprove: true')).toMatchObject({ answer: 'waiting' });
  expect((await claude()).answer).toBe('deny');
  await wanting(`approvers: [${me}], selfApprove: true`);
  expect((await claude()).answer).toBe('pass');

  writeFiles(cwd, { 'writ.yaml': 'policy: {rules: [{allow: git push}]}' });
  writeFiles(env.HOME ?? '', { '.config/writ/policy.yaml': 'policy: {rules: [{ask: git push}]}' });
  await guard.install({ agents: ['claude'] });
  expect(await claude()).toMatchObject({ answer: 'deny', reason: expect.stringContaining('floor') });
});

test("a denial cannot be approved, and nothing can from an agent's shell", async () => {
  const { guard, ask, options } = guarded();
  await ask('git push -f origin HEAD:main');
  const [denied] = (await guard.log({})).entries;
  await expect(guard.approve({ id: denied?.id ?? '' })).rejects.toThrow('no approval changes');
  const inShell = createGuard({ ...options, env: { ...options.env, CLAUDECODE: '1' } });
  await expect(inShell.approve({ id: (await ask(PUSH)).id })).rejects.toThrow("an agent's shell");
});
