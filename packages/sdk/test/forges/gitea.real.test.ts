import { git, loopback, scratch, writeFiles } from '@writ/testbed';
import { startGitea } from '@writ/testbed/gitea';
import { afterAll, expect, test } from 'vitest';
import { SENDERS } from '../../src/service/triggers/senders.ts';
import { project } from '../project.ts';

const gitea = await startGitea();
afterAll(() => gitea.stop());
const dev = gitea.addUser('dev');
const api = (method, path, body) => gitea.api(dev, method, path, body);
const CHARTER = 'sandbox: "off"\ngates: {tests: {run: test -f code}}\n';

/** A project that is a clone of a new private repository, with no login but the token. */
async function open(name) {
  const { url, dir: bare } = await gitea.addRepository(dev, name, { 'writ.yaml': CHARTER, code: 'broken\n' });
  const dir = scratch();
  git(dir, 'clone', '--quiet', bare, '.');
  git(dir, 'remote', 'set-url', 'origin', url);
  const here = project(dir, { env: { GITEA_URL: gitea.url, GITEA_TOKEN: dev.token } });
  const start = (capability, inputs) => here.writ.run({ capability, inputs });
  const output = async (args) => {
    const { data, error } = await here.run(
      JSON.stringify({ steps: [{ id: 'it', provider: 'gitea', args }], outputs: { it: '${steps.it.output}' } }),
    );
    expect(error).toBeNull();
    return data.outputs.it;
  };
  return { ...here, start, output, at: `/repos/dev/${name}` };
}

test('an issue is labelled, fixed, reviewed and merged by the built-in pack, each run twice', async () => {
  const { writ, start, at } = await open('flow');
  const answer = async (capability, inputs, data) => {
    const started = await start(capability, { repo: '.', agent: 'host', ...inputs });
    expect((await writ.respond({ run: started.data.id, data })).error).toBeNull();
  };
  await api('POST', `${at}/labels`, { name: 'bug', color: 'ff0000' });
  await api('POST', `${at}/issues`, { title: 'It is broken' });
  for (const _ of [1, 2]) await answer('label-issue', { issue: 1 }, { labels: ['bug'] });
  expect(await api('GET', `${at}/issues/1/labels`)).toMatchObject([{ name: 'bug' }]);

  const fix = () => start('fix-issue', { repo: 'dev/flow', issue: 1, agent: 'host' });
  const { data } = await fix();
  writeFiles(data.waiting[0].envelope.cwd, { code: 'fixed\n' });
  await writ.respond({ run: data.id, text: 'Mended.' });
  const { url } = (await writ.approve({ run: data.id })).data.outputs;
  expect((await fix()).error.message).toContain(url);

  for (const summary of ['Fine.', 'Good.']) await answer('review-pr', { pr: 2 }, { summary, findings: [] });
  expect(await api('GET', `${at}/pulls/2/reviews`)).toMatchObject([{ body: expect.stringContaining('Fine.') }]);

  const [{ head }, ...others] = await api('GET', `${at}/pulls?state=all`);
  expect(others).toEqual([]);
  for (const state of ['failure', 'success']) await api('POST', `${at}/statuses/${head.sha}`, { context: 'ci', state });
  const merge = () => start('merge-when-green', { repo: '.', pr: 2 });
  expect((await merge()).data.outputs.commit).toBe((await api('GET', `${at}/branches/main`)).commit.id);
  expect((await merge()).error.message).toContain('closed');
});

test('release, sync-labels and audit-org, each run twice', async () => {
  const { writ, start, at } = await open('model');
  const release = () => start('release', { repo: '.', version: '1.0.0' });
  expect((await writ.approve({ run: (await release()).data.id })).error).toBeNull();
  expect((await release()).error.message).toContain('already released');
  expect(await api('GET', `${at}/releases`)).toMatchObject([{ tag_name: 'v1.0.0' }]);

  await api('POST', '/orgs', { username: 'acme' });
  await api('POST', '/orgs/acme/repos', { name: 'app', auto_init: true, readme: 'Default' });
  await api('POST', `${at}/labels`, { name: 'bug', color: 'ff0000' });
  const org = `${gitea.url}/acme`;
  for (const changed of [[`${org}/app`], []]) {
    expect((await start('sync-labels', { from: '.', org })).data.outputs).toEqual({ changed });
    expect((await start('audit-org', { org })).data.outputs).toEqual({
      repositories: 1,
      unprotected: ['acme/app'],
      unlicensed: ['acme/app'],
      unchecked: [],
    });
  }
});

test('upgrade-fleet opens one pull request, however often it runs', async () => {
  const files = { 'package.json': '{"dependencies": {"zod": "^3"}}', 'package-lock.json': '{}' };
  const { url } = await gitea.addRepository(dev, 'fleet', files);
  const bin = scratch({ npm: '#!/bin/sh\n[ "$1" != install ] || echo "$2" > installed\n' });
  const env = { GITEA_URL: gitea.url, GITEA_TOKEN: dev.token, PATH: `${bin}:${process.env.PATH}` };
  const { writ } = project({ 'writ.yaml': CHARTER }, { env });
  const inputs = { repos: [url], package: 'zod', version: '4', agent: 'host' };
  for (const _ of [1, 2]) {
    const { data } = await writ.run({ capability: 'upgrade-fleet', inputs });
    expect(data.outputs).toEqual({ report: [`${url}: ${gitea.url}/dev/fleet/pulls/1`] });
  }
  expect(await api('GET', '/repos/dev/fleet/pulls?state=all')).toHaveLength(1);
});

test("undo reverses what forge wrote, by the forge's own operations", async () => {
  const { writ, run, at } = await open('undone');
  const steps = ['issue create . title=Mistake', 'file put . code content=worse'].map((args) => ({
    provider: 'forge',
    args,
  }));
  const { data } = await run(JSON.stringify({ steps }));
  expect((await writ.undo({ run: data.id })).error).toBeNull();
  expect((await api('GET', `${at}/issues/1`)).state).toBe('closed');
  expect(atob((await api('GET', `${at}/contents/code`)).content)).toBe('broken\n');
});

test('a comment on a missing issue fails, and is not left in doubt', async () => {
  const { run } = await open('no-issues');
  const { error } = await run('steps: [{provider: forge, args: issue comment . 99 body=Hello}]');
  expect(error.code).toBe('not_found');
});

test('a conflict shows in pr get, and a list is read past its first page', async () => {
  const { output, at } = await open('busy');
  await output('repository create-branch dev/busy new_branch_name=other');
  for (const branch of ['other', 'main']) await output(`file put dev/busy code content=${branch} branch=${branch}`);
  await output('pr create dev/busy head=other title=Other');
  expect(await output('pr get dev/busy other')).toMatchObject({ state: 'open', mergeable: false });
  expect(await output('pr files dev/busy 1')).toMatchObject([{ filename: 'code', status: 'modified' }]);

  for (let index = 0; index < 55; index++) await api('POST', `${at}/labels`, { name: `l${index}`, color: '000000' });
  expect(await output('label list dev/busy')).toHaveLength(55);
  expect(await output('issue list-labels dev/busy')).toHaveLength(55);
});

test("Gitea's own deliveries have the signature and the headers that a trigger reads", async () => {
  const { at } = await open('hooked');
  const { promise, resolve } = Promise.withResolvers();
  const server = await loopback((request) => {
    resolve(request);
    return { body: '' };
  });
  // A form is passed on as it was sent, where JSON would be parsed.
  const config = { url: server.url, content_type: 'form', secret: 'dummy-key' };
  await api('POST', `${at}/hooks`, { type: 'gitea', active: true, events: ['issues'], config });
  await api('POST', `${at}/issues`, { title: 'News' });
  const { headers, body } = await promise;
  const { proof, expected, ids, type } = SENDERS.gitea;
  expect([proof, ids[0], type].map((name) => headers[name.toLowerCase()])).toEqual([
    expected('dummy-key', Buffer.from(body), new URLSearchParams(body).get('payload')),
    expect.any(String),
    'issues',
  ]);
});
