import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { addRemote, git, loopback, repository, scratch, writeFiles } from '@writ/testbed';
import { expect, test } from 'vitest';
import { driver, operation } from './harness.ts';

function commitIn(dir, message = 'More') {
  git(dir, 'commit', '--allow-empty', '-m', message);
  return git(dir, 'rev-parse', 'HEAD');
}

function ahead() {
  const dir = repository();
  const remote = addRemote(dir);
  return { dir, remote, commit: commitIn(dir), ...driver(dir) };
}

function somebodyPushes(remote) {
  const sha = git(remote, 'commit-tree', '-p', 'main', '-m', 'Theirs', 'main^{tree}');
  git(remote, 'update-ref', 'refs/heads/main', sha);
  return sha;
}

test('HEAD goes to its branch with the new tags, and the probe gives the same output', async () => {
  const { dir, remote, commit, prepare } = ahead();
  git(dir, 'tag', 'v0', 'HEAD~');
  git(dir, 'push', 'origin', 'v0');
  git(dir, 'tag', '-m', 'Annotated', 'v1');
  const push = await prepare('push', { remote: 'origin', ref: 'HEAD', tags: true });
  expect(await push.find()).toEqual({ state: 'absent' });
  const output = await push.perform();
  expect(output).toEqual({ remote: 'origin', ref: 'refs/heads/main', commit, tags: ['v1'] });
  expect(git(remote, 'rev-parse', 'main', 'v1')).toBe(git(dir, 'rev-parse', 'origin/main', 'v1'));
  expect(await push.find()).toEqual({ state: 'landed', output });
  somebodyPushes(remote);
  expect(await push.find()).toEqual({ state: 'landed', output });
  expect(git(dir, 'rev-parse', 'origin/main')).toBe(commit);
});

test('a branch is pushed from a linked worktree, and an annotated tag stays annotated', async () => {
  const { dir, remote } = ahead();
  const linked = join(scratch(), 'tree');
  git(dir, 'worktree', 'add', '-b', 'some/branch', linked);
  const commit = commitIn(linked);
  git(dir, 'tag', '-m', 'Annotated', 'v1', commit);
  const { run } = driver(linked);
  await run('push', { ref: 'some/branch' });
  expect(await run('push', { ref: 'v1' })).toMatchObject({ ref: 'refs/tags/v1', commit });
  expect([git(remote, 'rev-parse', 'some/branch'), git(remote, 'cat-file', '-t', 'v1')]).toEqual([commit, 'tag']);
});

test('what was pinned is pushed, and only to where it was pinned', async () => {
  const { dir, remote, commit, prepare } = ahead();
  const push = await prepare('push');
  expect(push.pinned).toEqual({ url: remote, ref: 'refs/heads/main', commit });
  commitIn(dir, 'Not approved');
  await push.perform();
  expect(git(remote, 'rev-parse', 'main')).toBe(commit);
  git(dir, 'remote', 'set-url', '--push', 'origin', scratch());
  await expect(push.perform()).rejects.toThrow('no longer points at');
});

test('a rejected push is a known outcome, and leaves no tag behind', async () => {
  const { dir, remote, run } = ahead();
  somebodyPushes(remote);
  git(dir, 'tag', 'v1');
  await expect(run('push', { tags: true })).rejects.toMatchObject({
    code: 'conflict',
    message: expect.stringContaining('refs/heads/main on the remote has commits'),
    outcomeUnknown: false,
  });
  expect(git(remote, 'tag')).toBe('');
});

test("a refusal by the remote's hook is forbidden, in its words", async () => {
  const { remote, run } = ahead();
  writeFiles(remote, { 'hooks/pre-receive': '#!/bin/sh\necho main is protected\nexit 1\n' });
  await expect(run('push')).rejects.toMatchObject({
    code: 'forbidden',
    message: expect.stringContaining('main is protected'),
  });
});

test.each([
  ['!\ta:refs/heads/main\t[remote rejected] (incorrect old value provided)', 'conflict'],
  ['!\ta:refs/heads/main\t[remote rejected] (unpacker error)', 'server_error'],
  ["fatal: unable to access 'a': The requested URL returned error: 429", 'rate_limited'],
])('a push that prints %j fails as %s, with a known outcome', async (said, code) => {
  const dir = repository();
  addRemote(dir);
  const refuse = (call) => (request) =>
    request.argv.includes('push') ? { exitCode: 1, stdout: said, stderr: said } : call(request);
  await expect(driver(dir, undefined, refuse).run('push')).rejects.toMatchObject({ code, outcomeUnknown: false });
});

test('a push whose reply is lost has an unknown outcome, which the probe settles', async () => {
  const { remote, commit, prepare } = ahead();
  // The hook's parent is this test's own receive-pack, which dies between moving the ref and saying so.
  writeFiles(remote, { 'hooks/reference-transaction': '#!/bin/sh\n[ "$1" != committed ] || kill -9 $PPID\n' });
  const push = await prepare('push');
  await expect(push.perform()).rejects.toMatchObject({ outcomeUnknown: true });
  expect(await push.find()).toMatchObject({ state: 'landed', output: { commit } });
});

test('a forced push replaces only the commit that was pinned', async () => {
  const { remote, commit, prepare, run } = ahead();
  const seen = somebodyPushes(remote);
  const push = await prepare('push', { force: true });
  expect(push.pinned.replaces).toBe(seen);
  const unseen = somebodyPushes(remote);
  await expect(push.perform()).rejects.toThrow('moved on the remote');
  expect(git(remote, 'rev-parse', 'main')).toBe(unseen);
  await run('push', { ref: '+main' });
  expect(git(remote, 'rev-parse', 'main')).toBe(commit);
});

test('a forced push back to an older commit is not taken as landed before it is sent', async () => {
  const { remote, prepare, run } = ahead();
  await run('push');
  const rewind = await prepare('push', { ref: '+HEAD~:main' });
  expect(await rewind.find()).toEqual({ state: 'absent' });
  somebodyPushes(remote);
  expect(await rewind.find()).toEqual({ state: 'absent' });
});

test('a detached HEAD needs a target, and a branch can be deleted', async () => {
  const { dir, remote, prepare, run } = ahead();
  git(dir, 'switch', '--detach');
  await expect(run('push')).rejects.toThrow('the push has no target');
  await run('push', { ref: 'HEAD:topic' });
  const deletion = await prepare('push', { ref: ':topic' });
  expect(await deletion.find()).toEqual({ state: 'absent' });
  const output = await deletion.perform();
  expect(await deletion.find()).toEqual({ state: 'landed', output });
  expect(git(remote, 'branch', '--list', 'topic')).toBe('');
});

test('a remote that wants a password fails without a prompt, and its URL shows no credential', async () => {
  const { dir, prepare } = ahead();
  const { host } = await loopback(() => ({ status: 401, headers: { 'www-authenticate': 'Basic' }, body: 'no' }));
  git(dir, 'remote', 'set-url', 'origin', `http://s3cret@${host}/a.git`);
  const push = await prepare('push');
  const error = await push.perform().catch((thrown) => thrown);
  expect(error).toMatchObject({ code: 'unauthorized', outcomeUnknown: false });
  expect(JSON.stringify([push.pinned, error.data])).not.toContain('s3cret');
});

test('fetch updates tracking branches and names the commit', async () => {
  const { dir, remote, run } = ahead();
  const theirs = somebodyPushes(remote);
  expect(await run('fetch', { ref: 'main' })).toEqual({ remote: 'origin', commit: theirs });
  expect(git(dir, 'rev-parse', 'origin/main')).toBe(theirs);
  expect(await run('status')).toMatchObject({ upstream: 'origin/main', ahead: 1, behind: 1 });
});

test("the probe of clone tells its own from another's, and a whole one from half of one", async () => {
  const url = repository();
  const dir = scratch();
  const { prepare } = driver(dir);
  const [ours, other] = [await prepare('clone', { url, path: '-x' }), await prepare('clone', { url, path: '-x' })];
  expect(await ours.find()).toEqual({ state: 'absent' });
  const output = await ours.perform();
  expect(output).toEqual({ path: '-x', branch: 'main', commit: git(url, 'rev-parse', 'HEAD') });
  expect(await ours.find()).toEqual({ state: 'landed', output });
  expect(await other.find()).toEqual({ state: 'absent' });
  await expect(other.perform()).rejects.toMatchObject({ code: 'conflict' });
  rmSync(join(dir, '-x/.git/index'));
  expect(await ours.find()).toMatchObject({ state: 'unclear' });
});

test.each([
  [{ ref: 'hot-fixes' }, 'write', 'origin/hot-fixes'],
  [{ ref: 'HEAD:refs/heads/main' }, 'write', 'origin/main'],
  [{ ref: 'HEAD' }, 'write', undefined],
  [{ ref: 'main', force: true }, 'destroy', 'origin/main'],
  [{ ref: '+main' }, 'destroy', 'origin/main'],
  [{ ref: ':main' }, 'destroy', 'origin/main'],
  [{ ref: `${'0'.repeat(40)}:main` }, 'destroy', 'origin/main'],
])('policy sees push %j as %s on %s', (params, effect, resource) => {
  const [action] = operation('push').reach(params).actions;
  expect([action.operation, action.effect, action.resource]).toEqual(['push', effect, resource]);
});

test('policy sees the folders that clone, push and add use', () => {
  const paths = (name, params) => operation(name).reach(params).paths;
  expect(paths('clone', { url: 'git@example.com:acme/api.git' })).toEqual({ read: [], write: ['api'] });
  expect(paths('clone', { url: 'file:///srv/%2e%2e/x', path: '../y' })).toEqual({
    read: ['/srv/../x'],
    write: ['../y'],
  });
  expect(paths('push', { remote: '../other' })).toEqual({ write: ['../other'] });
  expect(paths('add', { paths: ['a', '../b'] })).toEqual({ read: ['a', '../b'] });
});
