import { addRemote, git, repository, scratch } from '@writ/testbed';
import { expect, test } from 'vitest';
import { driver } from './harness.ts';

/** A tag `v1` and a newer branch `v1`, here and on the remote. */
function twoNamedAlike() {
  const dir = repository();
  const remote = addRemote(dir);
  const commit = (message) => {
    git(dir, 'commit', '--allow-empty', '--message', message);
    return git(dir, 'rev-parse', 'HEAD');
  };
  const [first, tagged] = [git(dir, 'rev-parse', 'HEAD'), commit('Tagged')];
  git(dir, 'tag', '--annotate', '--message', 'One', 'v1');
  const branched = commit('Newer');
  git(dir, 'branch', 'v1');
  git(dir, 'push', 'origin', 'refs/tags/v1', 'refs/heads/v1');
  git(dir, 'config', 'core.warnAmbiguousRefs', 'false');
  return { dir, remote, first, tagged, branched, ...driver(dir) };
}

test('a name that stands for two commits is refused, naming both full refs', async () => {
  const { run, remote, first } = twoNamedAlike();
  for (const [operation, params] of [
    ['push', { ref: 'v1:main' }],
    ['push', { ref: '+v1~0:main' }],
    ['push', { ref: 'v1' }],
    ['tag', { name: 'v2', ref: 'v1' }],
    ['switch', { branch: 'fix', from: 'v1^{commit}' }],
    ['log', { range: 'v1..HEAD' }],
    ['diff', { range: 'main...v1' }],
    ['fetch', { ref: 'v1' }],
  ]) {
    await expect(run(operation, params), operation).rejects.toMatchObject({
      code: 'invalid',
      message: '"v1" is ambiguous: it names refs/tags/v1 and refs/heads/v1',
    });
  }
  expect(git(remote, 'rev-parse', 'main')).toBe(first);
});

test('a longer name, or a parameter that asks for a branch, says which is meant', async () => {
  const { run, remote, tagged, branched } = twoNamedAlike();
  expect((await run('push', { ref: 'tags/v1:refs/heads/main' })).commit).toBe(tagged);
  expect((await run('push', { ref: 'refs/heads/v1:main' })).commit).toBe(branched);
  expect((await run('fetch', { ref: 'refs/tags/v1' })).commit).toBe(tagged);
  expect((await run('switch', { branch: 'v1' })).commit).toBe(branched);
  expect((await run('push')).ref).toBe('refs/heads/v1');
  expect((await driver(scratch()).run('clone', { url: remote, path: 'copy', branch: 'v1' })).commit).toBe(branched);
});

test('a tag and a branch at one commit leave no doubt', async () => {
  const { dir, run, tagged } = twoNamedAlike();
  git(dir, 'branch', '--force', 'v1', tagged);
  git(dir, 'push', '--force', 'origin', 'refs/heads/v1');
  expect((await run('tag', { name: 'v2', ref: 'v1' })).commit).toBe(tagged);
  expect((await run('fetch', { ref: 'v1' })).commit).toBe(tagged);
});

test('a local branch cannot stand in for a tracking branch', async () => {
  const { dir, run } = twoNamedAlike();
  git(dir, 'branch', 'origin/main');
  await expect(run('log', { range: 'origin/main..' })).rejects.toThrow(
    'refs/heads/origin/main and refs/remotes/origin/main',
  );
});
