import { resolve } from 'node:path';
import { addRemote, git, loopback, repository } from '@writ/testbed';
import { expect } from 'vitest';
import { stepOf } from './project.ts';

/* The examples as they are written. `setUp(script, {files, env})` gives a project, with scripted or real agents. */

const example = (name) => resolve(import.meta.dirname, '../../../../examples', name);
const lockOf = (name) => JSON.stringify({ name, lockfileVersion: 3, packages: { '': { name } } });
const packageOf = (test) => ({
  'package.json': JSON.stringify({ name: 'app', scripts: { test } }),
  'package-lock.json': lockOf('app'),
  '.gitignore': 'node_modules\n',
});

const causes = ({ data }) =>
  data.steps.flatMap(({ path, error }) => (error ? `${path}: ${error.message}` : [])).join('\n');

export async function fixIssue(setUp) {
  const github = await loopback(({ method, path }) => {
    if (method === 'POST') return { status: 201, body: { number: 8, html_url: 'https://example.com/pull/8' } };
    if (path.endsWith('/issues/7'))
      return { body: { number: 7, title: 'The answer is wrong', body: 'It should be 42.' } };
    return { body: path.endsWith('/pulls') ? [] : { default_branch: 'main' } };
  });
  const loserIsStuck = Promise.withResolvers();
  const script = async ({ agent, history, results }) => {
    // Codex is wrong at first and right once it has the log. Claude writes something, and never finishes.
    if (agent === 'codex')
      return loserIsStuck.promise.then(() => [{ shell: `echo ${41 + history.length} > answer.txt` }]);
    if (results.length > 0) loserIsStuck.resolve();
    return [{ write: { 'idea.txt': 'half an idea\n' } }, { hang: true }];
  };
  const files = { ...packageOf('grep -qx 42 answer.txt'), 'answer.txt': '0\n' };
  const { writ, cwd } = await setUp(script, {
    files,
    env: { GITHUB_API_URL: github.url, GH_TOKEN: 'token-of-github' },
  });
  const remote = addRemote(cwd);

  const waiting = await writ.run({ capability: example('fix-issue.md'), inputs: { repo: 'acme/app', issue: 7 } });
  expect(waiting.error).toMatchObject({ code: 'waiting', message: 'Open a pull request with the fix by codex?' });
  const { id } = waiting.data;
  expect(stepOf(waiting, 'fix[0]').status).toBe('cancelled');
  expect(git(cwd, 'show', `writ/lanes/${id}/claude:idea.txt`)).toBe('half an idea');

  expect((await writ.approve({ run: id })).data.outputs).toEqual({ url: 'https://example.com/pull/8' });
  expect(github.requests.filter(({ method }) => method === 'POST')).toMatchObject([
    { path: '/repos/acme/app/pulls', body: { head: `writ/${id}`, title: 'The answer is wrong' } },
  ]);
  expect(git(remote, 'diff', '--name-only', 'main', `writ/${id}`)).toBe('answer.txt');
  expect(git(remote, 'show', `writ/${id}:answer.txt`)).toBe('42');
  expect(git(cwd, 'status', '--porcelain')).toBe('');
}

export async function upgradeFleet(setUp) {
  const remoteWith = (test) => addRemote(repository(packageOf(`test -d node_modules/left && ${test}`)));
  const repos = ['true', 'echo needs mended.txt && test -f mended.txt', 'false'].map(remoteWith);
  const script = ({ prompt }) => (prompt.includes('needs mended.txt') ? [{ write: { 'mended.txt': 'yes\n' } }] : []);
  const { writ } = await setUp(script, {});

  const reply = await writ.run({ capability: example('upgrade-fleet.yaml'), inputs: { repos, package: 'left@2.0.0' } });
  expect(reply.data.outputs?.report, causes(reply)).toEqual([
    `${repos[0]}: succeeded`,
    `${repos[1]}: succeeded`,
    `${repos[2]}: failed`,
  ]);
  const branch = `writ/${reply.data.id}`;
  const changed = repos.slice(0, 2).map((remote) => git(remote, 'diff', '--name-only', 'main', branch).split('\n'));
  expect(changed).toEqual([
    ['package-lock.json', 'package.json'],
    ['mended.txt', 'package-lock.json', 'package.json'],
  ]);
  expect(git(repos[2], 'branch', '--list', branch)).toBe('');
}
