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
  const github = await loopback(({ method, path, body }) => {
    if (method === 'POST') return { status: 201, body: { ...body, id: 1, html_url: `made at ${path}` } };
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
  return { writ, workAsAgent, posts: () => github.requests.filter(({ method }) => method === 'POST') };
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
