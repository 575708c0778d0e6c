import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { addRemote, cleanEnv, git, repository } from '@writ/testbed';
import { expect, test } from 'vitest';
import { project } from './project.ts';

const TOKEN = 'dummy-token-4f9a2c71';
const WRITE = '{provider: files, args: write .npmrc, with: {content: "token=${secrets.T}"}}';
const ENV = 'env: {T: "${secrets.T}"}';
const TELL = `{id: tell, script: printf %s $T, ${ENV}}`;
const TOLD = '${steps.tell.output.stdout}';

async function withSecret(files = {}, options = {}) {
  const dir = repository({ 'writ.yaml': 'secrets: {T: {env: NPM_T}}', ...files });
  const remote = addRemote(dir);
  return { remote, ...(await project(dir, cleanEnv({ NPM_T: TOKEN }), options)) };
}

/** All that any ref or reflog leads to: files, names and messages. */
const reachable = (dir) => git(dir, 'log', '--all', '--reflog', '--patch', '--text', '-m');
const everyObject = (dir) => git(dir, 'cat-file', '--batch-all-objects', '--batch');

test('a secret that is written, used and deleted is in no commit, ref or pushed object', async () => {
  const { dir, remote, run } = await withSecret();
  const reply = await run(`
steps:
  - {lane: a, steps: [${WRITE}, {script: grep -q dummy .npmrc && touch built}, {run: rm .npmrc}]}
  - land: a
  - run: git push origin HEAD:main`);
  expect(reply.error).toBeNull();
  expect(git(remote, 'log', '--format=%s', '--name-only', 'main^..main')).toBe('Add built\n\nbuilt');
  expect(reachable(dir) + everyObject(remote)).not.toContain(TOKEN);
});

test.each([
  ['land', '{land: a}'],
  ['the push operation', '{lane: a, provider: git, args: "push origin HEAD:work"}'],
  ['a git push command', '{lane: a, run: "git push origin HEAD:refs/heads/work"}'],
])('%s refuses a lane that still holds a secret, which neither the stop nor gc commits', async (_, last) => {
  const { dir, remote, writ, run } = await withSecret();
  const { error, data } = await run(`steps: [{lane: a, steps: [${WRITE}, {run: touch a}]}, ${last}]`);
  expect([error.code, error.message]).toEqual(['denied', expect.stringContaining('.npmrc holds the secret T')]);
  expect(git(dir, 'show', '--name-only', '--format=', data.branches[0].branch)).toBe('a');
  await writ.gc({ olderThan: '0s' });
  expect(reachable(dir) + everyObject(remote)).not.toContain(TOKEN);
});

test.each([
  ['base64', 'printf "me:%s" "$T" | base64 > file', 'file'],
  ['a binary file', String.raw`printf "\377\000%s" "$T" > file`, 'file'],
  ['a tracked file', 'echo "$T" >> README.md', 'README.md'],
  ['a name', 'touch "$T.txt"', '[secret T].txt'],
])('a secret is found in %s', async (_, script, path) => {
  const { dir, run } = await withSecret();
  const { error } = await run({ steps: [{ lane: 'a', script, env: { T: '${secrets.T}' } }, { land: 'a' }] });
  expect(error.message).toBe(`landing lane "a" is refused: ${path} holds the secret T`);
  expect(reachable(dir)).not.toMatch(new RegExp(`${TOKEN}|${btoa(`me:${TOKEN}`)}`));
});

test.each([
  ['a land', 'lane: a', '{land: a}'],
  ['a push from a lane', 'lane: a', '{lane: a, provider: git, args: "push origin HEAD:work"}'],
  ['a push of all branches', 'lane: a', '{run: git push --all origin}'],
  ["a push from the user's checkout", 'executionTarget: primary', '{run: git push origin main}'],
])("%s refuses a step's own commit of a secret, though the file is gone", async (_, where, last) => {
  const { remote, run } = await withSecret();
  const script = 'echo $T > key; git add key; git commit -qm One; git rm -q key; git commit -qm Two';
  const { error } = await run(`steps: [{${where}, script: "${script}", ${ENV}}, ${last}]`);
  expect(error.message).toMatch(/is refused: key of commit \w+ holds the secret T$/);
  expect(everyObject(remote)).not.toContain(TOKEN);
});

test('a staged secret is not committed, and one in a message is masked or not pushed', async () => {
  const { dir, remote, run } = await withSecret();
  const staged = await run(`steps: [{lane: a, steps: [${WRITE}, {run: git add .npmrc}, {run: git commit -m Oops}]}]`);
  expect(staged.error.message).toBe('git commit is refused: .npmrc holds the secret T');
  const { data, error } = await run(`
steps:
  - ${TELL}
  - {lane: a, run: "env A=${'x'.repeat(52)}${TOLD} touch a"}
  - land: a
  - {lane: b, run: touch b}
  - {land: b, message: "With ${TOLD}"}`);
  expect(error).toBeNull();
  expect(git(dir, 'log', '-1', '--format=%s', `writ/${data.id}`)).toBe('With [secret T]');
  expect(reachable(dir)).not.toContain(TOKEN.slice(0, 8));

  const tagged = await run(`steps: [${TELL}, {run: "git tag -a v1 -m ${TOLD}"}, {run: git push origin v1}]`);
  expect(tagged.error.message).toMatch(/the message of \w+ holds the secret T/);
  expect(everyObject(remote)).not.toContain(TOKEN);
});

test('a secret that the project already held, or in an ignored file, stops nothing', async () => {
  const { run } = await withSecret({ old: TOKEN, moved: TOKEN, '.gitignore': '.npmrc' });
  const reply = await run(`
steps:
  - {lane: a, steps: [${WRITE}, {script: "echo more >> old; mv moved there; echo '[secret T]' > log"}]}
  - land: a
  - run: git push origin HEAD:main`);
  expect(reply.error).toBeNull();
});

test('another machine finds a file that holds a secret through the mirror, which never has the secret', async () => {
  const { dir, remote, env, writ, run } = await withSecret({}, { mirror: 'origin' });
  const { data } = await run(`
steps:
  - {lane: a, steps: [${WRITE}, {run: touch a}]}
  - {script: echo $T > in-primary, ${ENV}}
  - approve: Go on?
  - {lane: a, script: 'test "$(cat .npmrc)" = token=$T && rm .npmrc', ${ENV}}
  - {script: 'test "$(cat in-primary)" = $T && rm in-primary', ${ENV}}
  - land: a`);
  for (const path of [join(env.WRIT_HOME, 'worktrees'), dir]) rmSync(path, { recursive: true });
  git(remote, 'clone', '--single-branch', '.', dir);
  expect((await writ.approve({ run: data.id })).error).toBeNull();
  expect(git(remote, 'log', '--format=%s', '--name-only', `main..writ/${data.id}`)).toBe('Add a\n\na');
  expect(everyObject(remote)).not.toContain(TOKEN);
});

test("a step's own commit of a secret does not reach the mirror", async () => {
  const { remote, run } = await withSecret({}, { mirror: 'origin' });
  const { error } = await run(`steps: [{lane: a, script: "echo $T > key; git add key; git commit -qm One", ${ENV}}]`);
  expect(error.message).toMatch(/to the mirror is refused: key of commit/);
  expect(everyObject(remote)).not.toContain(TOKEN);
});

test('a push inside a script is refused while the lane holds a secret', async () => {
  const { remote, run } = await withSecret();
  const { error } = await run(`steps: [{lane: a, steps: [${WRITE}, {script: git push origin HEAD:refs/heads/work}]}]`);
  expect(error).toMatchObject({ code: 'denied', message: expect.stringContaining('.npmrc') });
  expect(git(remote, 'branch', '--list', 'work')).toBe('');
});
