import { execFileSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { addRemote, git, loopback, repository, scratch, writeFiles } from '@writ/testbed';
import { expect, test } from 'vitest';
import { project } from '../project.ts';
import { askingClient } from './mcp-client.ts';

const manifest = (dependencies = {}) => ({
  name: 'app',
  version: '1.0.0',
  scripts: { test: 'node -e 0' },
  dependencies,
});

/** Real npm in the real sandbox, with a registry and a GitHub on loopback, and a user who agrees to what is asked. */
async function open(cwd: string, replies: (registry: string) => object = () => ({})) {
  const versions = {};
  const tarballs = {};
  const registry = await loopback(({ path }, response) =>
    path in tarballs
      ? void response.end(tarballs[path])
      : { body: { name: 'left', 'dist-tags': { latest: '2.0.0' }, versions } },
  );
  for (const version of ['1.0.0', '2.0.0']) {
    const cwd = scratch({ 'package/package.json': JSON.stringify({ name: 'left', version }) });
    const path = `/left/-/left-${version}.tgz`;
    tarballs[path] = execFileSync('tar', ['-cz', 'package'], { cwd });
    const dist = { tarball: registry.url + path, integrity: `sha512-${hash('sha512', tarballs[path], 'base64')}` };
    versions[version] = { name: 'left', version, dist };
  }
  const known = replies(registry.url);
  const github = await loopback(({ method, path, body }) => {
    if (method !== 'GET') return { status: 201, body: { ...body, id: 1, html_url: `made at ${path}` } };
    return path in known ? { body: known[path] } : { status: 404, body: {} };
  });
  const { writ, env } = project(cwd, { env: { GITHUB_API_URL: github.url, GH_TOKEN: 'dummy-token' } });
  writeFiles(env.HOME, { '.npmrc': `registry=${registry.url}/\n${registry.url.slice(5)}/:_authToken=dummy-login\n` });
  const posts = () => github.requests.filter(({ method }) => method !== 'GET').map(({ path }) => path);
  return { writ, env, registry, posts, ...(await askingClient(writ)) };
}

function app(registry?: string) {
  const own = manifest(registry && { left: '^1.0.0' });
  const left = registry && { 'node_modules/left': { version: '1.0.0', resolved: `${registry}/left/-/left-1.0.0.tgz` } };
  const lock = { name: 'app', lockfileVersion: 3, packages: { '': own, ...left } };
  return {
    'package.json': JSON.stringify(own),
    'package-lock.json': JSON.stringify(lock),
    '.gitignore': 'node_modules\n',
    '.npmrc': 'audit=false\nupdate-notifier=false\n',
  };
}

const CHARTER = { edition: 2, policy: { programs: ['npm', 'node', 'sh'] } };

test('upgrading three repositories over MCP takes one approval', async () => {
  const remotes: Record<string, string> = {};
  const dir = scratch({ 'writ.yaml': JSON.stringify(CHARTER) });
  const { call, asked, posts, registry } = await open(dir, (url) => {
    const files = app(url);
    const content = { type: 'file', encoding: 'base64', content: btoa(files['package.json']), size: 99 };
    const replies = ['x', 'y', 'z'].flatMap((name) => {
      remotes[name] = addRemote(repository(files));
      return [
        [`/repos/a/${name}`, { clone_url: remotes[name], default_branch: 'main' }],
        [`/repos/a/${name}/contents/package.json`, content],
        [`/repos/a/${name}/pulls`, []],
      ];
    });
    return Object.fromEntries(replies);
  });
  const inputs = { repos: ['a/x', 'a/y', 'a/z'], package: 'left', version: '2' };
  const { data, error } = await call('run', { capability: 'upgrade-fleet', inputs, wait: 110 });
  expect(error).toBeNull();
  expect(data.outputs.report).toEqual(inputs.repos.map((name) => `${name}: made at /repos/${name}/pulls`));
  expect(asked).toHaveLength(1);
  expect(asked[0].match(/^- (git push|github pr create)/gm)).toHaveLength(6);
  expect(posts()).toHaveLength(3);
  for (const remote of Object.values(remotes))
    expect(git(remote, 'show', `writ/${data.id}:package.json`)).toContain('^2.0.0');
  expect(registry.requests.length).toBeGreaterThan(0);
  expect(registry.requests.filter(({ headers }) => headers.authorization)).toEqual([]);
}, 120_000);

test('a release over MCP takes one approval', async () => {
  const dir = repository({ ...app(), 'writ.yaml': JSON.stringify(CHARTER) });
  const remote = addRemote(dir);
  const { call, asked, posts } = await open(dir, () => ({ '/repos/a/b': {}, '/repos/a/b/releases': [] }));
  const { error } = await call('run', { capability: 'release', inputs: { repo: 'a/b', version: '1.4.0' }, wait: 50 });
  expect(error).toBeNull();
  expect(asked).toEqual([
    expect.stringMatching(/Release .* as v1.4.0[\s\S]*git tag[\s\S]*git push[\s\S]*github release create/),
  ]);
  expect(git(remote, 'rev-parse', 'v1.4.0^{commit}')).toBe(git(dir, 'rev-parse', 'HEAD'));
  expect(posts()).toEqual(['/repos/a/b/releases']);
}, 60_000);

test('a program that nobody was asked about stays in its worktree, and reads no registry login', async () => {
  const dir = repository({ 'writ.yaml': JSON.stringify(CHARTER) });
  const { writ } = await open(dir);
  const script = `echo in > inside.txt; echo out > ${dir}/outside.txt; cat ~/.npmrc; true`;
  const { data } = await writ.run({
    text: JSON.stringify({ steps: [{ lane: 'a', script }, { land: 'a' }] }),
    actor: 'agent',
  });
  expect(data.status).toBe('succeeded');
  expect(git(dir, 'show', `writ/${data.id}:inside.txt`)).toBe('in');
  expect(existsSync(join(dir, 'outside.txt'))).toBe(false);
  expect(data.steps[0].output.stdout).toBe('');
}, 60_000);
