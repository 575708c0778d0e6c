import { existsSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { git, writeFiles } from '@writ/testbed';
import { expect, test } from 'vitest';
import { land, read, setUp, work } from './harness.ts';

test('committed, staged and untracked work is saved to a ref, and a link into the checkout is not followed', async () => {
  const { project, home, open, workspaces } = setUp();
  const workspace = await open();
  await work(workspace, 'winner', { won: 'won' });
  const { root } = await work(workspace, 'loser', { committed: 'committed' });
  await land(workspace, 'winner');
  writeFiles(root, { file: 'staged' });
  git(root, 'add', 'file');
  writeFiles(root, { file: 'edited', untracked: 'untracked' });
  symlinkSync(project, join(root, 'checkout'));
  symlinkSync(join(project, '.git'), join(root, 'objects'));

  const kept = await workspaces.list();
  expect(kept.map(({ tree, work }) => [tree.lane, work])).toEqual([
    ['loser', 'changed'],
    ['winner', 'landed'],
    [undefined, 'changed'],
  ]);
  const refs = [];
  for (const each of kept) refs.push(await workspaces.remove(each));

  const show = (what) => git(project, 'show', refs[0] + what);
  expect([':committed', ':file', '^2:file', ':untracked'].map(show)).toEqual([
    'committed',
    'edited',
    'staged',
    'untracked',
  ]);
  expect(git(project, 'branch', '--format=%(refname:short)')).toBe('main\nwrit/r1');
  expect(git(project, 'worktree', 'list').split('\n')).toHaveLength(1);
  expect(git(project, 'fsck', '--no-dangling')).toBe('');
  expect([read(project, 'README.md'), readdirSync(join(home, 'worktrees'))]).toEqual(['sample\n', []]);
  expect(read((await (await open()).materialize({ kind: 'lane', lane: 'loser' })).root, 'untracked')).toBe('untracked');
});

test('a worktree whose repository is gone is kept', async () => {
  const { project, open, workspaces } = setUp();
  const { root } = await work(await open(), 'a', { a: 'a' });
  rmSync(join(project, '.git'), { recursive: true });
  await expect(workspaces.remove((await workspaces.list())[0])).rejects.toThrow(/cannot be saved/);
  expect(existsSync(join(root, 'a'))).toBe(true);
});
