import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { markCut } from '@writ/kernel';
import { cleanEnv, git, repository, scratch, writeFiles } from '@writ/testbed';
import { expect, test } from 'vitest';
import { gitProvider } from '../src/index.ts';
import { driver, operation } from './harness.ts';

const AWKWARD = '--amend "quoted" `tick` $(touch x) ${a} é';

test('status lists each kind of change, whatever the file is called', async () => {
  const dir = repository({ kept: 'a', 'old name': 'moved text', gone: 'b' });
  const { run } = driver(dir);
  expect(await run('status')).toMatchObject({ clean: true, branch: 'main', upstream: null, files: [] });
  git(dir, 'mv', 'old name', '? new name');
  rmSync(join(dir, 'gone'));
  writeFiles(dir, { kept: 'changed', 'deep/line\nbreak é': '' });
  git(dir, 'switch', '--detach');
  expect(await run('status')).toMatchObject({
    clean: false,
    branch: null,
    files: [
      { path: '? new name', status: 'renamed', staged: true, from: 'old name' },
      { path: 'gone', status: 'deleted', staged: false },
      { path: 'kept', status: 'modified', staged: false },
      { path: 'deep/line\nbreak é', status: 'untracked', staged: false },
    ],
  });
});

test('a message comes back from log as it went into commit', async () => {
  const dir = repository();
  const { run } = driver(dir);
  await run('tag', { name: 'v1' });
  const { sha } = await run('commit', { message: `${AWKWARD}\n\n# kept\nsecond line`, allowEmpty: true });
  expect(await run('log', { range: 'v1..HEAD' })).toEqual([
    {
      sha,
      subject: AWKWARD,
      body: '# kept\nsecond line',
      author: 'Test',
      email: 'test@example.com',
      date: expect.any(String),
    },
  ]);
  expect(await run('log', { limit: 1 })).toHaveLength(1);
  expect(await run('log', { paths: ['README.md'] })).toMatchObject([{ subject: 'First commit', body: '' }]);
});

test('a repository with no commit has an empty log, and can get its first', async () => {
  const dir = scratch({ a: 'a' });
  git(dir, 'init');
  const { run, prepare } = driver(dir);
  expect(await run('log')).toEqual([]);
  await run('add', { paths: ['.'] });
  const first = await prepare('commit', { message: 'First' });
  expect(await first.find()).toEqual({ state: 'absent' });
  const output = await first.perform();
  expect(await first.find()).toEqual({ state: 'landed', output });
});

test('add takes paths literally, and can be repeated after staging a deletion', async () => {
  const dir = repository({ gone: 'a' });
  rmSync(join(dir, 'gone'));
  writeFiles(dir, { '*': 'star', '--all': 'flag', other: 'left out' });
  const { run } = driver(dir);
  const paths = ['gone', '*', '--all'];
  expect(await run('add', { paths })).toEqual({ staged: ['*', '--all', 'gone'] });
  expect(await run('add', { paths })).toEqual({ staged: ['*', '--all', 'gone'] });
  expect(git(dir, 'ls-files', '--others')).toBe('other');
});

test('diff gives a patch and counts, for renamed and binary files too', async () => {
  const dir = repository({ a: 'one\n', before: 'same text\n' });
  git(dir, 'mv', 'before', 'after');
  writeFiles(dir, { a: 'two\nthree\n', image: new Uint8Array([0, 1]) });
  git(dir, 'add', '.');
  const { run } = driver(dir);
  expect(await run('diff')).toEqual({ patch: '', files: [] });
  expect(await run('diff', { staged: true })).toEqual({
    patch: expect.stringContaining('-one\n+two\n+three\n'),
    files: [
      { path: 'a', additions: 2, deletions: 1 },
      { path: 'after', additions: 0, deletions: 0 },
      { path: 'image', additions: null, deletions: null },
    ],
  });
});

test.each([
  ['commit', { message: 'Again', allowEmpty: true }],
  ['tag', { name: 'v1', message: AWKWARD }],
  ['switch', { branch: 'topic/a', create: true }],
])('the probe of %s finds nothing before it, and its output afterwards', async (name, params) => {
  const write = await driver(repository()).prepare(name, params);
  expect(await write.find()).toEqual({ state: 'absent' });
  const output = await write.perform();
  expect(await write.find()).toEqual({ state: 'landed', output });
});

test('a commit is found below later ones, and never mistaken for one with the same message', async () => {
  const dir = repository();
  const { prepare } = driver(dir);
  const ours = await prepare('commit', { message: 'Same', allowEmpty: true });
  const neverSent = await prepare('commit', { message: 'Same', allowEmpty: true });
  const output = await ours.perform();
  git(dir, 'commit', '--allow-empty', '-m', 'Same');
  expect(await ours.find()).toEqual({ state: 'landed', output });
  expect(await neverSent.find()).toMatchObject({ state: 'unclear' });
});

test('a tag that was there before is a conflict, and is not taken for the write', async () => {
  const dir = repository();
  git(dir, 'tag', 'v1');
  const write = await driver(dir).prepare('tag', { name: 'v1' });
  expect(await write.find()).toEqual({ state: 'absent' });
  await expect(write.perform()).rejects.toMatchObject({ code: 'conflict' });
});

test("the user's settings for display change no output", async () => {
  const settings = `color.ui=always diff.relative=true diff.context=0 diff.interHunkContext=9 diff.noprefix=true
    diff.mnemonicPrefix=true diff.suppressBlankEmpty=true diff.renames=false core.quotePath=false log.follow=true
    log.decorate=full log.date=relative format.pretty=oneline status.short=true status.showStash=true
    status.renames=false status.showUntrackedFiles=no i18n.commitEncoding=ISO-8859-1 commit.cleanup=strip`;
  async function outputs(pairs) {
    const dir = repository({ 'sub/a': '1\n\n3\n4\n5\n6\n7\n8\n9\n10\n11\n', 'sub/old': 'moved', é: '' });
    for (const pair of pairs) git(dir, 'config', ...pair.split('='));
    const { run } = driver(join(dir, 'sub'));
    const nothing = await run('commit', { message: 'None' }).catch(({ code }) => code);
    git(dir, 'mv', 'sub/old', 'sub/new');
    writeFiles(dir, { 'sub/a': 'x\n\n3\n4\n5\n6\n7\n8\n9\n10\ny\n', é: 'z', other: '' });
    const { files } = await run('status');
    const diff = await run('diff', { range: 'HEAD' });
    await run('commit', { message: 'é\n\n# kept', all: true });
    const log = (await run('log', { paths: ['new'] })).map(({ subject, body }) => [subject, body]);
    return { nothing, files, diff, log };
  }
  expect(await outputs(settings.split(/\s+/))).toEqual(await outputs([]));
});

test('no hook runs', async () => {
  const dir = repository({ 'hooks/pre-commit': '#!/bin/sh\ntouch ran\n' });
  git(dir, 'config', 'core.hooksPath', 'hooks');
  await driver(dir).run('commit', { message: 'Quiet', allowEmpty: true });
  expect(existsSync(join(dir, 'ran'))).toBe(false);
});

test.each([
  ['commit', { message: 'x' }, 'unprocessable', 'there is nothing to commit'],
  ['log', { range: 'v9..HEAD' }, 'not_found', '"v9..HEAD"'],
  ['diff', { range: 'v9' }, 'not_found', '"v9"'],
  ['add', { paths: ['$&.txt'] }, 'not_found', 'no file matches "$&.txt"'],
  ['switch', { branch: 'nope' }, 'not_found', '"nope"'],
  ['tag', { name: 'v1', ref: 'nope' }, 'not_found', '"nope"'],
  ['push', { remote: 'orign' }, 'not_found', 'no remote named "orign"'],
])('%s %j names its cause', async (name, params, code, words) => {
  await expect(driver(repository()).run(name, params)).rejects.toMatchObject({
    code,
    message: expect.stringContaining(words),
  });
});

test.each(['status', 'log', 'diff', 'push', 'fetch'])('%s outside a repository says so', async (name) => {
  await expect(driver(scratch()).run(name)).rejects.toThrow('not in a git repository');
});

test('a missing identity is explained', async () => {
  const env = cleanEnv({ HOME: scratch({ '.gitconfig': '[user]\nuseConfigOnly = true\n' }) });
  await expect(driver(repository(), env).run('commit', { message: 'x', allowEmpty: true })).rejects.toMatchObject({
    code: 'credential_missing',
  });
});

test('a lock is waited for, and one that stays is named and left alone', async () => {
  const dir = repository();
  const lock = join(dir, '.git/index.lock');
  writeFiles(dir, { '.git/index.lock': '', a: 'a' });
  await expect(driver(dir).run('add', { paths: ['a'] })).rejects.toThrow(`locked by ${lock}`);
  expect(existsSync(lock)).toBe(true);
  const releasing = (call) => (request) => call(request).finally(() => rmSync(lock, { force: true }));
  expect(await driver(dir, cleanEnv(), releasing).run('add', { paths: ['a'] })).toEqual({ staged: ['a'] });
});

test('output that was cut is never parsed', async () => {
  const cutting = (call) => async (request) => {
    const reply = await call(request);
    return { ...reply, stdout: markCut(reply.stdout, 10) };
  };
  await expect(driver(repository(), cleanEnv(), cutting).run('status')).rejects.toMatchObject({ code: 'too_large' });
});

test.each([
  ['log', { range: '--output=x' }],
  ['diff', { range: '--no-index' }],
  ['tag', { name: '-d' }],
  ['switch', { branch: '@{-1}' }],
  ['fetch', { remote: '--upload-pack=touch x' }],
  ['fetch', { ref: '+main:main' }],
  ['clone', { url: 'ext::sh -c touch% x' }],
  ['clone', { url: 'helper://host/x' }],
  ['push', { ref: '--mirror' }],
  ['push', { ref: 'refs/heads/*:refs/heads/*' }],
  ['push', { ref: ':' }],
])('%s refuses %j', (name, params) => {
  expect(operation(name).params.safeParse(params).success).toBe(false);
});

test("git gets the user's agent and identity, and nothing that picks a repository", async () => {
  const kept = { SSH_AUTH_SOCK: '/run/agent', GIT_AUTHOR_NAME: 'Test' };
  expect(await gitProvider.connect({ env: { ...kept, GIT_DIR: '/other', TOKEN: 'x' } }, {})).toEqual({ env: kept });
});
