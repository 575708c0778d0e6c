import { join } from 'node:path';
import { git, repository, scratch } from '@writ/testbed';
import { expect, test } from 'vitest';
import { headCommit } from '../src/session/head.ts';

test("the project's commit is what git says, in a subfolder, a worktree, packed or detached", () => {
  const dir = repository({ 'sub/a': 'a' });
  const other = join(scratch(), 'tree');
  git(dir, 'worktree', 'add', '--quiet', '-b', 'other', other);
  git(other, 'commit', '--quiet', '--allow-empty', '--message', 'Second');
  for (const change of [['status'], ['pack-refs', '--all'], ['switch', '--detach']]) {
    git(dir, ...change);
    for (const folder of [dir, join(dir, 'sub'), other])
      expect(headCommit(folder)).toBe(git(folder, 'rev-parse', 'HEAD'));
  }
  git(dir, 'switch', '--orphan', 'new');
  expect(headCommit(dir)).toBeUndefined();
});
