import { addRemote, cleanEnv, git, loopback, repository, scratch, writeFiles } from '@writ/testbed';
import { expect, onTestFinished, test } from 'vitest';
import { createWrit } from '../src/index.ts';

/** Installing records the package, and the tests pass unless the code is broken or predates an upgrade. */
const NPM = `#!/bin/sh
case $1 in
  install) echo "$2" > installed ;;
  *test) ! grep -q broken code && { test ! -f installed || grep -q new code; } ;;
esac
`;
const PROJECT = {
  'package.json': '{"dependencies": {"zod": "^3"}}',
  'package-lock.json': '{}',
  'writ.yaml': 'sandbox: off',
};

/** A Writ in this repository, with real git, a stand-in for npm, and a GitHub that gives these replies to GET. */
async function open(cwd, replies) {
  const github = await loopback(({ method, path, body, headers }) => {
    if (method !== 'GET') return { status: 201, body: { ...body, id: 1, html_url: `made at ${path}` } };
    if (headers.accept.endsWith('diff')) return { body: 'diff --git a/code b/code' };
    return path in replies ? { body: replies[path] } : { status: 404, body: {} };
  });
  const env = cleanEnv({ GITHUB_API_URL: github.url, GH_TOKEN: 'dummy-token' });
  const writ = createWrit({ cwd, env: { ...env, PATH: `${scratch({ npm: NPM })}:${env.PATH}` } });
  onTestFinished(() => writ.close());
  const workAsAgent = ({ data, error }, files) => {
    expect(error.code, error.message).toBe('waiting');
    const [{ step, envelope }] = data.waiting;
    writeFiles(envelope.cwd, files);
    return writ.respond({ run: data.id, step, text: 'Mended.' });
  };
  return { writ, workAsAgent, posts: () => github.requests.filter(({ method }) => method !== 'GET') };
}

test('fix-issue pushes the judged work and opens a pull request', async () => {
  const dir = repository({ ...PROJECT, code: 'broken' });
  const remote = addRemote(dir);
  const { writ, workAsAgent, posts } = await open(dir, {
    '/repos/a/b': { default_branch: 'main' },
    '/repos/a/b/issues/7': { state: 'open', title: 'It is broken', body: null },
    '/repos/a/b/pulls': [],
  });
  const started = await writ.run({ capability: 'fix-issue', inputs: { repo: 'a/b', issue: 7, agent: 'host' } });
  await workAsAgent(await workAsAgent(started, { code: 'still broken' }), { code: 'fixed' });
  const { data, error } = await writ.approve({ run: 'last' });
  expect(error).toBeNull();
  expect(git(remote, 'show', `writ/${data.id}:code`)).toBe('fixed');
  expect(posts()).toMatchObject([{ body: { head: `writ/${data.id}`, body: expect.stringContaining('Closes #7') } }]);
});

test('release tags the tested commit', async () => {
  const dir = repository({ ...PROJECT, code: 'fine' });
  const remote = addRemote(dir);
  const { writ, posts } = await open(dir, { '/repos/a/b': {}, '/repos/a/b/releases': [] });
  await writ.run({ capability: 'release', inputs: { repo: 'a/b', version: '1.4.0' } });
  expect((await writ.approve({ run: 'last' })).error).toBeNull();
  expect(git(remote, 'rev-parse', 'v1.4.0^{commit}')).toBe(git(dir, 'rev-parse', 'HEAD'));
  expect(posts()).toMatchObject([{ body: { tag_name: 'v1.4.0', generate_release_notes: true } }]);
});

test('release works out its version and notes from the commits since the latest release', async () => {
  const dir = repository({ ...PROJECT, code: 'fine' });
  const commit = (message) => git(dir, 'commit', '--allow-empty', '-m', message);
  commit('feat!: released before');
  git(dir, 'tag', 'v1.9.3');
  for (const message of ['fix(cli): mend ${it}', 'docs: say more', 'feat: add it']) commit(message);
  const remote = addRemote(dir);
  const replies = { '/repos/a/b': {}, '/repos/a/b/releases': [], '/repos/a/b/releases/latest': { tag_name: 'v1.9.3' } };
  const { writ, posts } = await open(dir, replies);
  const release = () => writ.run({ capability: 'release', inputs: { repo: 'a/b' } });
  await release();
  expect((await writ.approve({ run: 'last' })).error).toBeNull();
  expect(git(remote, 'rev-parse', 'v1.10.0^{commit}')).toBe(git(dir, 'rev-parse', 'HEAD'));
  const body = '## Features\n\n- add it\n\n## Fixes\n\n- cli: mend ${it}';
  expect(posts()).toMatchObject([{ body: { tag_name: 'v1.10.0', body: expect.stringContaining(body) } }]);

  replies['/repos/a/b/releases/latest'].tag_name = 'v1.10.0';
  expect((await release()).error.message).toContain('No commit since the latest release');
});

test('upgrade-fleet mends one repository, and leaves alone one that is up to date', async () => {
  const remotes = {
    old: addRemote(repository({ ...PROJECT, code: 'old' })),
    current: addRemote(repository({ ...PROJECT, code: 'new', installed: 'zod@4\n' })),
  };
  const manifest = { type: 'file', encoding: 'base64', content: btoa(PROJECT['package.json']), size: 31 };
  const replies = Object.entries(remotes).flatMap(([name, clone_url]) => [
    [`/repos/a/${name}`, { clone_url, default_branch: 'main' }],
    [`/repos/a/${name}/contents/package.json`, manifest],
    [`/repos/a/${name}/pulls`, []],
  ]);
  const charter = JSON.stringify({
    sandbox: 'off',
    policy: { paths: { read: Object.values(remotes), write: Object.values(remotes) } },
  });
  const { writ, workAsAgent } = await open(scratch({ 'writ.yaml': charter }), Object.fromEntries(replies));
  const inputs = { repos: ['a/old', 'a/current'], package: 'zod', version: '4', agent: 'host' };
  const { data } = await workAsAgent(await writ.run({ capability: 'upgrade-fleet', inputs }), { code: 'new' });
  expect(data.outputs).toEqual({ report: ['a/old: made at /repos/a/old/pulls', 'a/current: nothing to upgrade'] });
  expect(git(remotes.old, 'show', `writ/${data.id}:installed`)).toBe('zod@4');
});

const SHA = 'a'.repeat(40);
const PULL = { '/repos/a/b/pulls/8': { number: 8, state: 'open', draft: false, title: 'Mend it', head: { sha: SHA } } };

test('review-pr shows the agent the diff, and posts its findings on that commit', async () => {
  const { writ, posts } = await open(scratch(PROJECT), {
    ...PULL,
    '/user': { login: 'dev' },
    '/repos/a/b/pulls/8/reviews': [],
  });
  const { data } = await writ.run({ capability: 'review-pr', inputs: { repo: 'a/b', pr: 8, agent: 'host' } });
  expect(data.waiting[0].envelope.prompt).toContain('diff --git a/code b/code');
  await writ.respond({ run: data.id, data: { summary: 'Close.', findings: [{ path: 'code', problem: 'No test.' }] } });
  expect(posts()).toMatchObject([{ body: { commit_id: SHA, body: expect.stringContaining('- `code`: No test.') } }]);
});

test('merge-when-green merges the commit that it saw', async () => {
  const checks = { check_runs: [{ name: 'ci', status: 'completed', conclusion: 'success' }] };
  const { writ, posts } = await open(scratch(PROJECT), { ...PULL, [`/repos/a/b/commits/${SHA}/check-runs`]: checks });
  await writ.run({ capability: 'merge-when-green', inputs: { repo: 'a/b', pr: 8 } });
  expect(posts()).toMatchObject([{ path: '/repos/a/b/pulls/8/merge', body: { sha: SHA, merge_method: 'squash' } }]);
});

test.each([
  [1, '/repos/a/b/actions/runs/7/rerun-failed-jobs'],
  [2, '/repos/a/b/issues'],
])('triage-ci answers a flaky attempt %i at %s', async (run_attempt, path) => {
  const { writ, posts } = await open(scratch(PROJECT), {
    '/user': { login: 'dev' },
    '/repos/a/b/issues': [],
    '/repos/a/b/actions/runs/7': { name: 'CI', conclusion: 'failure', run_attempt, head_branch: 'main', html_url: '' },
    '/repos/a/b/actions/runs/7/jobs': { jobs: [{ id: 1, name: 'test', status: 'completed', conclusion: 'failure' }] },
    '/repos/a/b/actions/jobs/1/logs': `${'😀'.repeat(9000)}the end`,
  });
  const { data } = await writ.run({ capability: 'triage-ci', inputs: { repo: 'a/b', run: 7, agent: 'host' } });
  expect(data.waiting[0].envelope.prompt).toContain(`## test\n${'😀'.repeat(7993)}the end`);
  expect((await writ.respond({ run: data.id, data: { flaky: true, explanation: 'A race.' } })).error).toBeNull();
  expect(posts()).toMatchObject([{ path }]);
});
