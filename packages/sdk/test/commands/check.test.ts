import { chmodSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { addRemote, git, repository, scratch } from '@writ/testbed';
import { expect, test } from 'vitest';
import { project } from '../project.ts';

const check = (writ, line, more = {}) => writ.checkPolicy({ words: [line], ...more });
const decisions = (writ, lines, more) =>
  Promise.all(lines.map((line) => check(writ, line, more).then(({ data, error }) => data?.decision ?? error.message)));

const TABLE = `
commands:
  deployctl: {resource: --env, env: [DEPLOYCTL_PROFILE, GH_TOKEN], read: [status], write: [rollout], destroy: [rollout --prune]}
`;

test('a check lists each action of a line, and performs and records nothing', async () => {
  const { writ, dir } = project({
    'writ.yaml': `edition: 2\nsecrets: {T: {command: [touch, asked]}}${TABLE}`,
  });
  const { data, error } = await check(writ, 'touch made; deployctl --env prod rollout --prune');
  expect(error.code).toBe('waiting');
  expect(data).toEqual({
    decision: 'ask',
    actions: [
      { action: 'command run', effect: 'write', resource: 'sh', decision: 'allow', reason: expect.any(String) },
      { action: 'deployctl rollout', effect: 'destroy', resource: 'prod', decision: 'ask', reason: error.message },
    ],
  });
  expect(['made', 'asked'].filter((name) => existsSync(join(dir, name)))).toEqual([]);
  expect((await writ.runs()).data.runs).toEqual([]);
});

test('a check takes operations, and says what is wrong with its request', async () => {
  const { writ } = project();
  expect(await decisions(writ, ['github repo delete a/b', 'files read ../x', 'github pr mrege', ' '])).toEqual([
    'ask',
    'deny',
    'github has no operation "pr mrege"',
    'there is nothing to check',
  ]);
  expect((await check(writ, 'ls', { at: 'Friday' })).error.message).toBe('"Friday" is not a time');
});

test('a check is made for somebody, at some time', async () => {
  const { writ } = project({
    'writ.yaml': `policy: {rules: [{deny: helm upgrade, if: "now.getDayOfWeek('UTC') == 6 && by != 'ops-1'"}]}`,
  });
  const asked = [{ at: '2027-01-09' }, { at: '2027-01-09', by: 'ops-1' }, { at: '2027-01-09T23:30:00-02:00' }];
  const replies = await Promise.all(asked.map((more) => decisions(writ, ['helm upgrade web .'], more)));
  expect(replies.flat()).toEqual(['deny', 'allow', 'allow']);
});

test('help and dry runs are reads, which a rule on the real thing leaves alone', async () => {
  const rules = 'policy: {rules: [{deny: [kubernetes delete, github pr merge, git push]}]}';
  const { writ } = project(repository({ 'writ.yaml': rules }));
  for (const line of [
    'kubectl delete pod a --dry-run=client',
    'gh pr merge --help',
    'git push --dry-run -f',
    'gh auth status',
    'kubectl kustomize',
    'git lfs ls-files',
  ]) {
    const { data } = await writ.checkPolicy({ words: line.split(' ') });
    expect(data, line).toMatchObject({ decision: 'allow', actions: [{ effect: 'read' }] });
  }
});

test("a rule that starts with a program's name matches its subcommand, and is no mistake in the charter", async () => {
  const { writ } = project({
    'writ.yaml': 'policy: {rules: [{deny: [terraform destroy, tar -x]}, {ask: gh pr close}]}',
  });
  const lines = [
    'terraform -chdir=a destroy',
    'terraform apply -destroy',
    'true; tar -x',
    'gh pr close 1 -R a/b',
    'terraform plan',
  ];
  expect(await decisions(writ, lines)).toEqual(['deny', 'deny', 'deny', 'ask', 'allow']);
  expect((await writ.checkConfig()).error).toBeNull();
});

test('an allow rule on what is found counts only under edition 2, and never opens a program or a script', async () => {
  const policy = 'policy: {programs: [deployctl, sh], rules: [{allow: [deployctl rollout, helm upgrade]}]}';
  const lines = ['deployctl rollout', 'deployctl rollout; touch x', 'helm upgrade web .', 'deployctl status'];
  const verdicts = (edition) =>
    decisions(project({ 'writ.yaml': `edition: ${edition}\n${policy}${TABLE}` }).writ, lines, { actor: 'agent' });
  expect(await verdicts(1)).toEqual(['ask', 'ask', 'deny', 'ask']);
  expect(await verdicts(2)).toEqual(['allow', 'ask', 'deny', 'allow']);
});

test("a pack adds tables, and the project's lowers none", async () => {
  const { writ } = project({
    'writ.yaml':
      'edition: 2\npacks: [./ops]\ncommands: {deployctl: {read: [rollout]}, helm: {read: [uninstall]}, git: {read: [push]}}',
    'ops/pack.yaml': TABLE,
  });
  expect(await decisions(writ, ['deployctl rollout --prune', 'helm uninstall a', 'env git push -f a b'])).toEqual([
    'ask',
    'ask',
    'ask',
  ]);
});

test("a floor's table and edition hold in a project that has neither", async () => {
  const floor = join(scratch({ 'floor.yaml': `edition: 2${TABLE}` }), 'floor.yaml');
  const { writ } = project(
    { 'writ.yaml': 'commands: {deployctl: {read: [rollout]}}' },
    { env: { WRIT_POLICY: floor } },
  );
  expect(await decisions(writ, ['deployctl rollout --prune', 'deployctl rollout'])).toEqual(['ask', 'allow']);
});

test("a plan runs a table's reads under edition 2, and the program gets its account but no credential", async () => {
  const steps =
    'steps: [{run: deployctl status}, {run: deployctl rollout}, {script: echo "$DEPLOYCTL_PROFILE" > other}]';
  const bin = scratch({ deployctl: '#!/bin/sh\necho "$1 $DEPLOYCTL_PROFILE $GH_TOKEN" >> calls' });
  chmodSync(join(bin, 'deployctl'), 0o755);
  const env = { PATH: `${bin}:${process.env.PATH}`, DEPLOYCTL_PROFILE: 'staging', GH_TOKEN: 'dummy-token' };
  const [first, second] = [1, 2].map((edition) => project({ 'writ.yaml': `edition: ${edition}${TABLE}` }, { env }));
  for (const { writ } of [first, second]) await writ.plan({ text: steps });
  expect([existsSync(join(first.dir, 'calls')), second.read('calls')]).toEqual([false, 'status staging \n']);
  await first.run(steps);
  expect([first.read('calls'), first.read('other')]).toEqual(['status staging \nrollout staging \n', '\n']);
});

test('config validate says what edition 2 would change, and it does', async () => {
  const racing = `steps:\n  - {for: [1, 2], steps: [{set: {n: "\${item}"}}, {run: "echo \${vars.n}"}]}`;
  const files = {
    'capabilities/down.yaml': 'steps:\n  - run: make\n  - script: cd infra && terraform destroy',
    'capabilities/racing.yaml': racing,
  };
  const env = { GITEA_TOKEN: 'dummy-token' };
  const [first, second] = [1, 2].map((edition) =>
    project({ ...files, 'writ.yaml': `edition: ${edition}\nenv: [GITEA_TOKEN]` }, { env }),
  );
  expect((await first.writ.checkConfig()).data.edition.changes.slice(0, 3)).toEqual([
    'capabilities/down.yaml:3: terraform destroy is a destroy, not a write, and needs approval for a person.',
    expect.stringMatching(/^racing is invalid: /),
    'GITEA_TOKEN is no longer passed to programs.',
  ]);
  expect((await second.writ.validate({ capability: 'racing' })).error.code).toBe('invalid');
  for (const each of [first, second]) await each.run('steps: [{script: "echo $GITEA_TOKEN > token"}]');
  expect([first.read('token'), second.read('token')]).toEqual(['dummy-token\n', '\n']);
});

test('a table that is wrong is refused where it is written', async () => {
  const { writ } = project({ 'writ.yaml': 'commands:\n  deployctl: {resource: env}' });
  expect((await check(writ, 'ls')).error).toMatchObject({
    message: expect.stringContaining('such as --env'),
    position: { line: 2 },
  });
});

test('short flags match however they are bundled, and an action is listed once', async () => {
  const { writ } = project({ 'writ.yaml': 'policy: {rules: [{deny: rm -rf}]}' });
  expect(await decisions(writ, ['rm -fr x', 'rm -f x -r', 'rm -r x'])).toEqual(['deny', 'deny', 'allow']);
  expect((await check(writ, 'rm -rf x')).data.actions).toHaveLength(1);
  expect((await writ.checkPolicy({ words: ['ls', '&&', 'rm', '-rf'] })).error.hint).toContain('one word');
});

test('a plan does not sit through a read that waits', async () => {
  const { writ } = project({ 'writ.yaml': 'edition: 2' });
  const { data } = await writ.plan({
    text: 'steps: [{script: ls | wc -l}, {script: tail -f writ.yaml}, {run: sleep 600}]',
  });
  expect(data.steps.map(({ state }) => state)).toEqual(['read', 'later', 'later']);
});

test('under edition 2 an alias is what it stands for, unless it starts another program', async () => {
  const dir = repository({ 'writ.yaml': 'edition: 2\npolicy: {programs: [git]}' });
  const aliases = {
    st: 'status',
    s: 'st',
    pf: 'push --force',
    made: '!make',
    out: '!git status > out',
    far: '!PATH=. git status',
  };
  for (const [name, text] of Object.entries(aliases)) git(dir, 'config', `alias.${name}`, text);
  const lines = Object.keys(aliases).map((name) => `git ${name}`);
  const { writ } = project(dir);
  const replies = await Promise.all(lines.map((line) => check(writ, line)));
  expect(replies.map(({ data: { actions } }) => `${actions[0].action}: ${actions[0].effect}`)).toEqual([
    'git status: read',
    'git status: read',
    'git push: destroy',
    ...Array(3).fill('command run: write'),
  ]);
  expect((await writ.checkPolicy({ words: ['git', '-c', 'alias.x=!make', 'x'] })).data.decision).toBe('ask');
});

const PUSH_HEAD = "{provider: git, args: 'push origin HEAD'}";

function onFeature(charter) {
  const dir = repository({ 'writ.yaml': charter });
  addRemote(dir);
  git(dir, 'switch', '--quiet', '--create', 'feature');
  return project(dir);
}

test('under edition 2 the operation that pushes HEAD is judged by the branch that is checked out', async () => {
  const rule = "policy: {rules: [{deny: git push, resource: '*/main'}]}";
  expect(await decisions(onFeature(rule).writ, ['git push'])).toEqual(['deny']);
  const { writ, run } = onFeature(`edition: 2\n${rule}`);
  expect((await check(writ, 'git push')).data.actions).toMatchObject([{ resource: 'origin/feature' }]);
  expect((await run(`steps: [${PUSH_HEAD}]`)).error).toBeNull();
  const { error } = await run(`steps: [{provider: git, args: switch main}, ${PUSH_HEAD}]`);
  expect(error).toMatchObject({ code: 'denied', message: expect.stringContaining('origin/main') });
});

test('a plan does not name the branch of a HEAD that may move, and its approval covers the push', async () => {
  const { writ, run } = onFeature('edition: 2\npolicy: {rules: [{ask: [git switch, git push]}]}');
  const { id, ahead } = (await run(`steps: [{provider: git, args: switch other create=true}, ${PUSH_HEAD}]`)).data;
  expect(JSON.stringify(ahead)).not.toContain('origin/feature');
  expect((await writ.approve({ run: id, plan: true })).data.status).toBe('succeeded');
});
