import { existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { loopback, repository, scratch } from '@writ/testbed';
import { expect, test } from 'vitest';
import { project } from '../project.ts';

test('one action is judged alike however it is spelled', async () => {
  const server = await loopback(() => ({ status: 204, body: '' }));
  const { run, writ } = project(
    { 'writ.yaml': 'policy: {rules: [{deny: github repo delete, reason: Archive it instead}]}' },
    { env: { GITHUB_API_URL: server.url, GH_TOKEN: 'dummy-token' } },
  );
  const steps = [
    '{provider: github, args: repo delete a/b}',
    '{provider: github, args: api DELETE /repos/a/b}',
    `{provider: http, args: delete ${server.url}/repos/a/b}`,
    '{run: gh repo delete a/b --yes}',
  ];
  for (const step of steps) {
    expect((await run(`steps: [${step}]`, {}, { yes: true })).error).toMatchObject({
      code: 'denied',
      message: expect.stringContaining('Archive it'),
    });
  }
  const denials = (await writ.audit.tail()).data.events.filter(({ type }) => type === 'action.denied');
  expect(denials.map(({ action, resource }) => [action, resource])).toEqual(
    steps.map(() => ['github repo delete', 'a/b']),
  );
  expect(server.requests).toEqual([]);
});

test.each([
  ['run: git -C x push -f', 'destroy'],
  ['run: git push origin +main', 'destroy'],
  ['run: git push origin :main', 'destroy'],
  ['run: git -c alias.x=push x', 'destroy'],
  ['run: git status, env: {GIT_CONFIG_COUNT: "1"}', 'destroy'],
  ['run: git push origin hot-fixes', 'write'],
  ['run: ./git status', 'write'],
  ['run: make', 'write'],
  ['run: git status', 'read'],
])('%s is %s', async (step, effect) => {
  const { data } = await project(repository()).writ.plan({ text: `steps: [{${step}}]` });
  expect(data.steps[0].effect).toBe(effect);
});

test.each([
  ['a program that is not listed', '{run: "curl ${steps.early.output.stdout}"}', 'denied'],
  ['a host that is not listed', '{provider: http, args: get http://127.0.0.1:9/}', 'denied'],
  ['a path outside the project', '{provider: files, args: write ../out content=x}', 'denied'],
  ['the charter', '{provider: files, args: write writ.yaml content=x}', 'denied'],
  ['a program that is not installed', '{run: no-such-program}', 'program_missing'],
  ['a credential that is not there', '{provider: kubernetes, args: list pods}', 'credential_missing'],
])('a step that is certain to need %s refuses the run before its first step', async (_, step, code) => {
  const { run, dir } = project({ 'writ.yaml': 'policy: {programs: [touch, no-such-program], hosts: [example.com]}' });
  expect((await run(`steps:\n  - {id: early, run: touch early}\n  - ${step}`)).error).toMatchObject({
    code,
    position: { line: 3 },
  });
  expect(existsSync(join(dir, 'early'))).toBe(false);
});

test('a step that may not run is judged when its turn comes', async () => {
  const { run, dir } = project({ 'writ.yaml': 'policy: {programs: [touch]}' });
  const text = (condition) => `steps: [{id: early, run: touch early}, {if: "${condition}", run: ls}]`;
  expect((await run(text('steps.early.output.exitCode == 1'))).ok).toBe(true);
  expect((await run(text('steps.early.output.exitCode == 0'))).error).toMatchObject({ code: 'denied', step: '2' });
  expect(existsSync(join(dir, 'early'))).toBe(true);
});

test('a link does not lead out of the project', async () => {
  const outside = scratch({ 'key.txt': 'private' });
  const { writ, dir } = project();
  symlinkSync(outside, join(dir, 'link'));
  expect((await writ.run({ operation: 'files read link/key.txt' })).error.code).toBe('denied');
  expect((await writ.run({ operation: 'files write link/new content=x' })).error.code).toBe('denied');
  expect(existsSync(join(outside, 'new'))).toBe(false);
});

test('an agent must ask before a write, cannot destroy, and cannot answer for a person', async () => {
  const { writ } = project({ a: 'text' });
  const asAgent = async (operation, more) => (await writ.run({ operation, actor: 'agent', ...more })).error?.code;
  expect(await asAgent('files read a')).toBeUndefined();
  expect(await asAgent('files delete a')).toBe('denied');
  expect(await asAgent('files write a content=x', { yes: true })).toBe('denied');
  expect(await asAgent('files write a content=x')).toBe('waiting');
  expect((await writ.approve({ run: 'last', actor: 'agent' })).error.code).toBe('denied');
});

test('config validate finds a rule that can match nothing', async () => {
  const { writ } = project({ 'writ.yaml': 'policy:\n  rules:\n    - deny: github repo delte\n    - deny: git reset' });
  expect((await writ.checkConfig()).error.failures).toMatchObject([
    { hint: 'Did you mean "github repo delete"?', position: { line: 3 } },
  ]);
});

test.each([
  ['git psuh', 'git push'],
  ['gihtub repo delete', 'github repo delete'],
  ['github isue *', 'github issue *'],
  ['files obliterate', undefined],
])('a rule for "%s" stops every run', async (name, meant) => {
  const { run, dir } = project({ 'writ.yaml': `policy: {rules: [{deny: ${name}}]}` });
  const { error } = await run('steps: [{provider: files, args: write a content=a}]');
  expect(error).toMatchObject({ code: 'invalid', message: expect.stringContaining(name), position: { line: 1 } });
  expect(error.hint).toBe(meant && `Did you mean "${meant}"?`);
  expect(existsSync(join(dir, 'a'))).toBe(false);
});

test('a rule may name what only a classifier or the catalogue knows, and an absent plugin stops no run', async () => {
  const names = 'git pull, git stash, git lfs, kubernetes exec, github repos transfer, "* delete"';
  const known = project({ 'writ.yaml': `policy: {rules: [{deny: [${names}]}]}` });
  expect((await known.writ.checkConfig()).error).toBe(null);
  const { run, writ } = project({ 'writ.yaml': 'policy: {rules: [{deny: acme deploy}]}' });
  expect((await run('steps: [{set: {a: 1}}]')).error).toBe(null);
  expect((await writ.checkConfig()).error.message).toContain('acme deploy');
});

test('a rule on a file holds for its absolute path, a link to it and a copy of it', async () => {
  const { writ, dir } = project({
    'writ.yaml': 'policy: {rules: [{deny: files read, resource: keys/*}]}',
    'keys/a': 'x',
    open: 'y',
  });
  symlinkSync('keys', join(dir, 'link'));
  const files = (...args) => writ.run({ operation: 'files', args });
  for (const args of [
    ['read', join(dir, 'keys/a')],
    ['read', 'link/a'],
    ['copy', 'keys/a', 'b'],
    ['move', 'link/a', 'b'],
  ]) {
    expect((await files(...args)).error).toMatchObject({ code: 'denied', message: expect.stringContaining('keys/a') });
  }
  expect((await files('copy', join(dir, 'open'), 'b')).ok).toBe(true);
});

test('a rule on an address holds however it is escaped, and judges a redirect by where it leads', async () => {
  const target = await loopback(() => ({ body: 'there' }));
  const first = await loopback(({ path }) => ({ status: 302, headers: { location: target.url + path }, body: '' }));
  const { writ } = project({
    'writ.yaml': `policy: {rules: [{deny: http *, resource: "${new URL(target.url).host}/admin*"}]}`,
  });
  const get = (url) => writ.run({ operation: 'http', args: ['get', url] });
  expect((await get(`${target.url}/%61dmin`)).error.code).toBe('denied');
  expect((await get(`${first.url}/admin`)).error.code).toBe('denied');
  expect((await get(`${first.url}/docs`)).ok).toBe(true);
  expect(target.requests.map(({ path }) => path)).toEqual(['/docs']);
});
