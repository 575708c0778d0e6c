import { existsSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cleanEnv, git, repository, scratch, writeFiles } from '@writ/testbed';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createWorkspaces } from '../src/index.ts';
import { land, lane, PRIMARY, read, setUp, work } from './harness.ts';

test('a lane is absent, then present on its own branch, then deleted, and is restored from its branch', async () => {
  const { project, open } = setUp();
  const workspace = await open();
  expect((await workspace.find(lane('a'))).state).toBe('absent');
  const { root, branch } = await work(workspace, 'a', { 'a.txt': 'a' });
  expect(git(root, 'branch', '--show-current')).toBe(branch);
  expect(git(root, 'status', '--porcelain')).toBe('');
  expect(git(project, 'worktree', 'list', '--porcelain')).not.toMatch(/locked|prunable/);
  rmSync(root, { recursive: true });
  expect((await workspace.find(lane('a'))).state).toBe('deleted');
  await workspace.materialize(lane('a'));
  expect(read(root, 'a.txt')).toBe('a');
});

test('sixteen runs that start on one repository at once each get their own worktree', async () => {
  const { project, open } = setUp();
  const runs = Array.from({ length: 16 }, (_, index) => `run${index}`);
  const trees = await Promise.all(runs.map(async (run) => (await open(run)).materialize(PRIMARY)));
  expect(trees.map(({ root }) => git(root, 'branch', '--show-current'))).toEqual(runs.map((run) => `writ/${run}`));
  expect(git(project, 'worktree', 'list').split('\n')).toHaveLength(17);
});

test('a commit takes any file name, a file that became a folder and the reverse, and a nested repository', async () => {
  const workspace = await setUp({
    project: repository({ x: 'x', 'd/f': 'f', 'e/f': 'f', '.gitignore': 'out' }),
  }).open();
  const { root } = await workspace.materialize(lane('Fix #1/../x'));
  for (const path of ['x', 'd', 'e']) rmSync(join(root, path), { recursive: true });
  symlinkSync(scratch({ f: 'outside' }), join(root, 'e'));
  writeFiles(root, { 'x/y': 'y', d: 'd', '-n "é"\n': 'odd', out: 'ignored', 'né st/in': 'in' });
  git(join(root, 'né st'), 'init', '--quiet');
  const { commit } = await workspace.commit(lane('Fix #1/../x'), 'Work');
  const changes = await workspace.changes(await workspace.base(lane('Fix #1/../x')), commit);
  expect(changes.map(({ status, path }) => `${status} ${path}`)).toEqual([
    'added -n "é"\n',
    'added d',
    'deleted d/f',
    'added e',
    'deleted e/f',
    'added né st/in',
    'deleted x',
    'added x/y',
  ]);
});

test("a commit leaves out another step's draft, and outlasts a file that goes as git reads it", async () => {
  const { project, home, env, spawn } = setUp();
  const faults = ['error: open("brief"): No such file or directory'];
  const racing = (request) => {
    const stderr = request.argv[1] === 'update-index' && faults.pop();
    if (!stderr) return spawn(request);
    rmSync(join(request.cwd, 'brief'));
    return { result: { exitCode: 128, stdout: '', stderr } };
  };
  const workspace = await createWorkspaces({ home, env, spawn: racing }).open({ run: 'r1', project });
  const { branch } = await work(workspace, 'a', { a: 'a', brief: '', 'sub/.writ-123-0123456789ab.tmp': 'half' });
  expect(git(project, 'ls-tree', '-r', '--name-only', branch)).toBe('README.md\na');
});

test('what set-up and copy add is left out of commits, and copy follows no link', async () => {
  const { project, open } = setUp();
  writeFiles(project, { '.env [1].test': 'secret', 'conf/local': 'secret' });
  const workspace = await open();
  const { root } = await workspace.materialize(lane('a'));
  expect(await workspace.beginSetUp(lane('a'), ['.env*', 'README.md'])).toEqual(['.env [1].test']);
  const outside = scratch();
  symlinkSync(outside, join(root, 'conf'));
  await expect(workspace.beginSetUp(lane('a'), ['conf/local'])).rejects.toThrow(/is a link/);
  await workspace.endSetUp(lane('a'));
  expect((await workspace.commit(lane('a'), 'Nothing')).commit).toBe(await workspace.base(lane('a')));
  expect(existsSync(join(outside, 'local'))).toBe(false);
});

test('no hook, monitor, filter or merge driver in a tree runs, nor the configuration behind a replaced .git', async () => {
  const ran = join(scratch(), 'ran');
  const script = `#!/bin/sh\necho "$0" >> ${ran}\ncat\n`;
  const hooks = ['reference-transaction', 'post-index-change', 'post-checkout', 'pre-commit', 'post-merge'];
  const files = { ...Object.fromEntries(hooks.map((hook) => [`hooks/${hook}`, script])), run: script };
  const project = repository({ ...files, both: '1\n2\n3\n4\n5\n', '.gitattributes': '* filter=a=b merge=m diff=d' });
  const keys = ['core.fsmonitor', 'filter.a=b.clean', 'filter.a=b.smudge', 'merge.m.driver', 'diff.d.textconv'];
  for (const key of keys) git(project, 'config', key, join(project, 'run'));
  git(project, 'config', 'core.hooksPath', join(project, 'hooks'));
  const { open, workspaces } = setUp({ project });
  const workspace = await open();
  await work(workspace, 'b', { both: '1\n2\n3\n4\nfive\n' });
  const { root } = await workspace.materialize(lane('a'));
  rmSync(join(root, '.git'));
  git(root, 'init', '--quiet');
  git(root, 'config', 'core.fsmonitor', './run');
  writeFiles(root, { both: 'one\n2\n3\n4\n5\n' });
  const { commit } = await workspace.commit(lane('a'), 'Work');
  expect(await workspace.diff(await workspace.base(lane('a')), commit)).toContain('+one');
  await land(workspace, 'b');
  await land(workspace, 'a');
  await workspace.stamp({ kind: 'checkout' });
  expect(read((await workspace.find(PRIMARY)).root, 'both')).toBe('one\n2\n3\n4\nfive\n');
  for (const kept of await workspaces.list()) await workspaces.remove(kept);
  expect(existsSync(ran)).toBe(false);
});

test('a file that needs a required filter is not committed unfiltered', async () => {
  const project = repository({ '.gitattributes': '*.key filter=crypt' });
  git(project, 'config', 'filter.crypt.required', 'true');
  const workspace = await setUp({ project }).open();
  await expect(work(workspace, 'a', { 'a.key': 'plain' })).rejects.toThrow('a.key needs the git filter "crypt"');
});

test('a subfolder with spaces, a detached head and no git identity all work', async () => {
  const top = join(scratch(), 'my repo');
  git(scratch(), 'clone', '--quiet', repository({ 'my app/a': 'a', other: 'o' }), top);
  git(top, 'switch', '--quiet', '--detach');
  const workspace = await setUp({ project: join(top, 'my app'), env: cleanEnv({ HOME: scratch() }) }).open();
  const { dir, root, branch } = await work(workspace, 'a', { b: 'b', '../other': 'changed' });
  expect(dir).toBe(join(root, 'my app'));
  expect(git(top, 'log', '-1', '--format=%an', branch)).toBe('Writ');
  expect((await workspace.changes('HEAD', branch)).map(({ path }) => path)).toEqual(['b', '../other']);
});

test('a repository with no commit, and a folder with no repository, can be stamped and have no lanes', async () => {
  const [unborn, plain] = [scratch({ a: 'a' }), scratch({ a: 'a' })];
  git(unborn, 'init', '--quiet');
  for (const [project, cause] of [
    [unborn, /has none yet/],
    [plain, /is in no repository/],
  ]) {
    const workspace = await setUp({ project }).open();
    const before = await workspace.stamp({ kind: 'checkout' });
    writeFileSync(join(project, 'a'), 'b');
    const after = await workspace.stamp({ kind: 'checkout' });
    expect(before.commit).toBeNull();
    expect(await workspace.changes(before.tree, after.tree)).toEqual([{ path: 'a', status: 'modified' }]);
    await expect(workspace.materialize(lane('a'))).rejects.toThrow(cause);
  }
});

test("a submodule is filled from the user's checkout, and an edit in it is refused and saved", async () => {
  const project = repository();
  for (const name of ['lib', 'unused']) {
    git(project, '-c', 'protocol.file.allow=always', 'submodule', 'add', repository({ code: 'v1' }), name);
  }
  git(project, 'commit', '--quiet', '--message', 'Add submodules');
  git(project, 'submodule', 'deinit', 'unused');
  const { open, workspaces } = setUp({ project });
  const workspace = await open();
  const { root, emptySubmodules } = await work(workspace, 'a', { a: 'a' });
  expect([read(root, 'lib/code'), emptySubmodules]).toEqual(['v1', ['unused']]);
  await expect(work(workspace, 'a', { 'lib/code': 'v2' })).rejects.toThrow('files in the submodule lib were changed');
  const ref = await workspaces.remove((await workspaces.list())[0]);
  expect(git(project, 'show', `${ref}:lib/code`)).toBe('v2');
});

test('a new owner clears the locks and the half-made folder that a killed one left', async () => {
  const { project, open } = setUp();
  const { root } = await work(await open(), 'a', { a: 'a' });
  const locks = ['refs/heads/writ/lanes/r1/a.lock', 'worktrees/writ-r1-lane-a/index.lock', 'index.lock'];
  writeFiles(join(project, '.git'), Object.fromEntries(locks.map((lock) => [lock, ''])));
  writeFiles(join(root, '../lane-b.making'), { half: '' });
  mkdirSync(join(project, '.git/worktrees/writ-r1-lane-b'));
  const workspace = await open();
  await work(workspace, 'a', { a: 'again' });
  expect(existsSync(join((await workspace.materialize(lane('b'))).root, 'half'))).toBe(false);
  expect(locks.filter((lock) => existsSync(join(project, '.git', lock)))).toEqual(['index.lock']);
});

test('in a large tree, the refreshed index hides no edit, and gives way to one that a step has changed', async () => {
  const files = Object.fromEntries(Array.from({ length: 1200 }, (_, n) => [`f${n}`, 'same']));
  const workspace = await setUp({ project: repository({ ...files, '.gitignore': 'out' }) }).open();
  const { root } = await workspace.materialize(lane('a'));
  const changed = async () => {
    const changes = await workspace.changes(await workspace.base(lane('a')), (await workspace.stamp(lane('a'))).tree);
    return changes.map(({ path }) => path);
  };
  // An edit of the same length, most likely in the second of the checkout, which only its content gives away.
  writeFiles(root, { f999: 'edit', out: 'ignored' });
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 2000 });
  onTestFinished(() => void vi.useRealTimers());
  expect(await changed()).toEqual(['f999']);
  expect(existsSync(join(git(root, 'rev-parse', '--absolute-git-dir'), 'writ-refreshed'))).toBe(true);
  writeFiles(root, { f998: 'edit', f999: 'same' });
  expect(await changed()).toEqual(['f998']);
  git(root, 'add', '--force', 'out');
  expect(await changed()).toEqual(['f998', 'out']);
});
