import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratch } from '@writ/testbed';
import { expect, test } from 'vitest';
import { guarded } from './guarded.ts';

const DIRTY = String.raw`echo staged > a.txt; git add a.txt; printf 'then\r\n\377' >> a.txt; git rm -q src/b.txt
  echo added > 'new é.txt'; git add 'new é.txt'; mkdir -p deep; echo '#!/bin/sh' > deep/run; chmod +x deep/run; ln -s a.txt link`;
const STATE = `git status --porcelain=v2 --branch -uall; git for-each-ref refs/heads refs/tags; git stash list --format='%H %gs'
  find . -path ./.git -prune -o -type f -printf '%m ' -exec cksum {} ';' -o -type l -printf '%p %l\\n' | sort`;

test.each([
  [DIRTY, 'git reset --hard && git clean -fd'],
  [`echo 1 > c.txt; git add -A; git commit -qm one; ${DIRTY}`, 'git reset --hard HEAD~1'],
  [DIRTY, 'rm -rf deep a.txt'],
  ['echo mine > notes.txt', 'echo theirs > notes.txt'],
  ['echo 1 > a.txt; git stash -q; echo 2 > a.txt; git stash -q', 'git stash clear'],
  ['git switch -qc old; git commit -q --allow-empty -m kept; git switch -q feature', 'git branch -D old'],
])('%#: what is discarded comes back exactly', async (before, line) => {
  const { guard, sh, run } = guarded();
  sh(before);
  const state = sh(STATE);
  const { id = '', outcome } = (await run(line)) ?? {};
  expect(outcome).toEqual({ label: 'reported', value: 'ran' });
  const lost = sh(`git gc -q --prune=now; ${STATE}`);
  expect(lost).not.toBe(state);
  await guard.undo({ id, dryRun: true });
  expect(sh(STATE)).toBe(lost);
  expect((await guard.undo({ id })).left).toEqual([]);
  expect(sh(STATE)).toBe(state);
  expect(await guard.undo({ id })).toMatchObject({ undone: [], left: [] });
});

test('work that was done afterwards is never replaced', async () => {
  const { cwd, guard, sh, run } = guarded();
  sh('echo first > a.txt; echo first > src/b.txt');
  const { id = '' } = (await run('git checkout .')) ?? {};
  sh('sleep 0.02; echo later > a.txt');
  const { undone, left } = await guard.undo({ id });
  expect(undone).toEqual([{ what: 'src/b.txt' }]);
  expect(readFileSync(join(cwd, 'a.txt'), 'utf8')).toBe('later\n');
  expect(readFileSync(left[0]?.reason.split('copy is ')[1] ?? '', 'utf8')).toBe('first\n');
});

test('a removed worktree comes back with its work', async () => {
  const { guard, sh, run } = guarded();
  const folder = join(scratch(), 'side');
  sh(`git worktree add -q -b side ${folder}; echo wip > ${folder}/wip.txt`);
  await guard.undo({ id: (await run(`git worktree remove --force ${folder}`))?.id ?? '' });
  expect(sh(`git -C ${folder} status --short --branch`)).toBe('## side\n?? wip.txt\n');
});

test('nothing is saved where nothing is lost, and too much to save asks', async () => {
  const { guard, sh, run } = guarded();
  expect(await run('git branch merged; git reset --hard; git branch -D merged; rm -r src')).toBeUndefined();
  sh('truncate -s 600M huge.bin');
  expect(await guard.check({ line: 'git clean -f' })).toMatchObject({ decision: 'ask' });
  expect(await guard.check({ line: 'git reset --hard' })).toMatchObject({ decision: 'pass', saves: true });
});
