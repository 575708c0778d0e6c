import { spawnSync } from 'node:child_process';
import { addRemote, cleanEnv, git, repository } from '@writ/testbed';
import { expect, test } from 'vitest';
import { gitProvider } from '../src/index.ts';

const host = {
  env: {},
  async run([program, ...args]) {
    const { status, stdout, stderr } = spawnSync(program, args, { env: cleanEnv(), encoding: 'utf8' });
    return { exitCode: status, stdout, stderr };
  },
};

/** On the branch `topic`, whose upstream is the remote's default branch, `trunk`. */
function project(...settings) {
  const directory = repository();
  addRemote(directory);
  git(directory, 'push', 'origin', 'main:trunk');
  git(directory, 'remote', 'set-head', 'origin', 'trunk');
  git(directory, 'switch', '-c', 'topic', '--track', 'origin/trunk');
  git(directory, 'tag', 'v1');
  for (const setting of settings) git(directory, 'config', ...setting.split('='));
  return (line, before = []) => {
    const earlier = before.map((each) => ({
      argv: each.replace(/;$/, '').split(' '),
      directory,
      succeeded: !each.endsWith(';'),
    }));
    return gitProvider.programs.git(line.split(' '), host, { directory, earlier });
  };
}

const told = (actions) =>
  actions
    .map(({ effect, resource, push }) => [effect, resource, ...Object.values(push)].filter(Boolean).join(' '))
    .join(', ');

test('a push is resolved from the repository, and from the commands before it', async () => {
  const classify = project();
  for (const [line, expected, ...before] of [
    ['push', 'write origin/topic branch'],
    ['push --force-with-lease', 'destroy origin/topic branch lease'],
    ['push origin +HEAD', 'destroy origin/topic branch plain'],
    ['push origin HEAD:trunk v1', 'write origin/trunk default, write origin/v1 tag'],
    ['push -d origin old', 'destroy origin/old branch true'],
    ['push origin HEAD', 'write origin/main default', 'git checkout main'],
    ['push -u origin HEAD', 'write origin/new branch', 'git switch -c new', 'git commit -m x'],
    ['push origin HEAD', 'write unknown', 'git checkout main;'],
    ['push origin v2', 'write origin/v2 tag', 'git tag v2;'],
    ['push', 'destroy origin/topic branch', 'git config remote.origin.mirror true'],
    ['--git-dir=other push', 'write unknown'],
  ]) {
    expect(told(await classify(line, before)), line).toBe(expected);
  }
});

test.each([
  ['push.default=upstream', 'push', 'write origin/trunk default'],
  ['push.default=upstream', 'push origin topic', 'write origin/trunk default'],
  ['push.default=matching', 'push', 'write unknown'],
  ['remote.pushDefault=fork', 'push', 'write fork/topic branch'],
  ['remote.origin.push=+HEAD:refs/heads/main', 'push', 'destroy origin/main default plain'],
  ['remote.origin.push=+refs/heads/*:refs/heads/*', 'push origin main', 'destroy origin/main default plain'],
  ['remote.origin.mirror=true', 'push', 'destroy unknown plain true, destroy origin/refs/tags/* tag plain true'],
])('with %s, git %s', async (setting, line, expected) => {
  expect(told(await project(setting)(line))).toBe(expected);
});

test('a command says which local work it would lose, and where', async () => {
  const classify = project();
  for (const [line, expected] of [
    ['reset --hard', 'changes'],
    ['checkout src', 'changes'],
    ['checkout main', ''],
    ['checkout -fB a', 'changes, branch a'],
    ['clean -fdx', 'untracked, ignored'],
    ['stash drop', 'stash'],
    ['branch -D a b', 'branch a, branch b'],
    ['worktree remove --force ../a', 'worktree ../a'],
    ['reflog expire --all', 'history'],
  ]) {
    const [{ discards = [], local }] = await classify(line);
    expect([discards.map(({ kind, name }) => (name ? `${kind} ${name}` : kind)).join(', '), local], line).toEqual([
      expected,
      true,
    ]);
  }
  expect(await classify('-C /elsewhere restore .')).toMatchObject([{ discards: [{ directory: '/elsewhere' }] }]);
});
