import { loopback } from '@writ/testbed';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { githubProvider } from '../src/index.ts';
import { client } from './support/client.ts';
import { repo, world } from './support/world.ts';

const catalogue = await githubProvider.catalogue();
const host = { env: { GITHUB_API_URL: 'http://127.0.0.1:9' } };

test('names are unique, and none hides behind a written operation', () => {
  const names = [...githubProvider.operations, ...catalogue.entries].map(({ name }) => name);
  expect(new Set(names).size).toBe(names.length);
  expect(names.filter((name) => /^(api|graphql) /.test(name))).toEqual([]);
  expect(catalogue.get('issues no-such')).toBeUndefined();
});

test('every alias of a written operation exists, and every parameter is described', async () => {
  for (const operation of githubProvider.operations.filter(({ raw }) => !raw)) {
    const written = (name) => githubProvider.operations.some((each) => each.name === name);
    const { actions } = await operation.reach({});
    const names = actions.flatMap(({ operation, aliases = [] }) => [operation, ...aliases]);
    expect(names.filter((name) => !written(name) && !catalogue.get(name))).toEqual([]);
    const properties = Object.entries(z.toJSONSchema(operation.params, { io: 'input' }).properties);
    expect(
      properties.filter(([, { description }]) => !description),
      operation.name,
    ).toEqual([]);
  }
});

test('the request of every generated operation is classified as that operation', async () => {
  const confused = [];
  for (const { name, effect, summary } of catalogue.entries) {
    const operation = catalogue.get(name);
    const params = Object.fromEntries(operation.positionals.map((each) => [each, each === 'repo' ? 'a/b' : '1']));
    let sent = {};
    const call = async (request) => {
      sent = request;
      return { body: request.pages ? [] : { total_count: 0, items: [] } };
    };
    await operation.perform(params, { call });
    const [raw] = await githubProvider.classifyRequest({ ...sent, url: host.env.GITHUB_API_URL + sent.url }, host);
    const [own] = (await operation.reach(params)).actions;
    expect([raw.effect, raw.resource, own.effect], name).toEqual([effect, own.resource, effect]);
    if (summary.includes('(DELETE ')) expect(effect, name).toBe('destroy');
    if (raw.operation !== own.operation) confused.push(name);
  }
  expect(confused).toEqual([]);
});

test('a generated operation takes the repository first, and checks its parameters by type', async () => {
  const github = await world();
  expect(catalogue.get('teams check-permissions-for-repo-in-org').positionals).toEqual(['repo', 'org', 'team_slug']);
  await github.run('issues create-milestone', { repo, title: 'One' });
  expect(await github.run('issues list-milestones', { repo, state: 'open' })).toMatchObject([{ title: 'One' }]);
  await expect(github.run('issues list-milestones', { repo, state: 'ajar' })).rejects.toThrow(/open/);
  await expect(github.run('issues create-milestone', { repo })).rejects.toThrow(/title/);
  await github.run('actions update-repo-variable', { repo, name: 'OLD', new_name: 'NEW' });
  expect(github.writes().at(-1)).toMatchObject({ path: expect.stringMatching(/OLD$/), body: { name: 'NEW' } });
});

test('a generated operation has a summary in words, and shows the fields of its parameters and its output', () => {
  expect(catalogue.get('issues list-milestones').summary).toBe(
    'List milestones of a repository (GET /repos/{owner}/{repo}/milestones)',
  );
  expect(catalogue.get('issues unlock').summary).toMatch(/^Unlock an issue in a repository \(/);
  expect(catalogue.get('search repos').summary).toMatch(/^Search repositories \(/);
  const { params, output } = catalogue.get('repos create-webhook');
  expect(z.toJSONSchema(params, { io: 'input' }).properties.config.properties).toHaveProperty('content_type');
  expect(z.toJSONSchema(output).properties.last_response.properties).toHaveProperty('status');
  // What is inside an object is GitHub's to check.
  expect(params.safeParse({ repo, config: { content_type: 1, newer: true } }).success).toBe(true);
});

test('a release asset goes to the uploads server as bytes, and is the same action however it is spelled', async () => {
  const { url, requests } = await loopback(() => ({ status: 201, body: { id: 5 } }));
  const env = { GITHUB_API_URL: `${url}/api/v3`, GH_TOKEN: 'token' };
  const upload = (data) =>
    client(env).run('repos upload-release-asset', { repo, release_id: 7, name: 'a b.zip', data });
  expect(await upload(btoa('PK\x03\x04'))).toEqual({ id: 5 });
  await expect(upload('not base64!')).rejects.toThrow(/base64/);
  const path = `/api/uploads/repos/${repo}/releases/7/assets`;
  const headers = { authorization: 'Bearer token', 'content-type': 'application/octet-stream' };
  expect(requests).toMatchObject([{ method: 'POST', path, query: { name: 'a b.zip' }, headers, body: 'PK\x03\x04' }]);

  const action = { operation: 'repos upload-release-asset', effect: 'write', resource: repo };
  expect(await githubProvider.classifyRequest({ method: 'POST', url: url + path }, { env })).toMatchObject([action]);
  expect(await githubProvider.programs.gh(['release', 'upload', 'v1', 'a.zip', '-R', repo])).toMatchObject([action]);
});

test.each([
  ['issues add-labels', 'Add labels to an issue in a repository'],
  ['gists list-starred', 'List starred gists'],
  ['repos codeowners-errors', 'Get codeowners errors of a repository'],
  ['repos merge', 'Merge one branch into another, with no pull request'],
])('%s reads "%s"', (name, summary) => {
  expect(catalogue.get(name).summary.split(' (')[0]).toBe(summary);
});
