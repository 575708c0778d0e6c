import { git, repository, writeFiles } from '@writ/testbed';
import { expect, test } from 'vitest';
import { createWorkspaces } from '../src/index.ts';
import { land, PRIMARY, read, setUp, work } from './harness.ts';

test('landing moves the branch, the index and the files, and keeps what is uncommitted', async () => {
  const workspace = await setUp().open();
  await work(workspace, 'a', { a: 'a' });
  await work(workspace, 'b', { b: 'b' });
  const { root } = await workspace.find(PRIMARY);
  writeFiles(root, { 'README.md': 'edited' });
  const stale = await workspace.merge('b', 'Land b');
  expect([await land(workspace, 'a'), await workspace.advance(stale), await land(workspace, 'b')]).toEqual([
    true,
    false,
    true,
  ]);
  expect(git(root, 'status', '--porcelain')).toBe('M README.md');
  expect([read(root, 'a'), read(root, 'b')]).toEqual(['a', 'b']);
});

test('a conflict, with a commit or with an uncommitted file, names the file and changes nothing', async () => {
  const workspace = await setUp().open();
  await work(workspace, 'a', { 'the file': 'a' });
  await work(workspace, 'b', { 'the file': 'b' });
  const { root } = await workspace.find(PRIMARY);
  writeFiles(root, { 'the file': 'mine' });
  await expect(land(workspace, 'a')).rejects.toThrow('uncommitted in primary: the file');
  const before = await workspace.commit(PRIMARY, 'Mine');
  await expect(land(workspace, 'b')).rejects.toThrow('lane "b" conflicts with primary in the file');
  expect(await workspace.stamp(PRIMARY)).toEqual(before);
});

test('a new owner brings the files up to a branch that had already moved', async () => {
  const { project, home, env, spawn, open } = setUp({ project: repository({ a: 'old', kept: 'old' }) });
  const dying = (request) => (request.argv[2] === '--reset' ? Promise.reject(new Error('dead')) : spawn(request));
  await work(await open(), 'a', { a: 'new', b: 'new' });
  const first = await createWorkspaces({ home, env, spawn: dying }).open({ run: 'r1', project });
  const { root } = await first.find(PRIMARY);
  await expect(land(first, 'a')).rejects.toThrow('dead');
  writeFiles(root, { b: 'half', kept: 'uncommitted' });
  await (await open()).find(PRIMARY);
  expect(git(root, 'status', '--porcelain')).toBe('M kept');
  expect([read(root, 'a'), read(root, 'b')]).toEqual(['new', 'new']);
});
