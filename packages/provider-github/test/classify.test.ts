import { spawnSync } from 'node:child_process';
import { schema } from '@octokit/graphql-schema';
import { cleanEnv, git, repository } from '@writ/testbed';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { COMMANDS, EXTRAS } from '../src/actions/gh-commands.ts';
import { MUTATIONS } from '../src/actions/mutations.ts';
import { githubProvider } from '../src/index.ts';
import { actionsOf } from './support/client.ts';

// Classifying sends nothing.
const host = { env: { GH_HOST: 'git.test' } };
const gh = (line) => githubProvider.programs.gh(Array.isArray(line) ? line : line.split(' '), host);
const http = (method, path, body) =>
  githubProvider.classifyRequest({ method, url: `https://git.test/api/v3${path}`, body }, host);
const graphql = (document, rest) => actionsOf('graphql', { document, ...rest });
const brief = async (actions) =>
  (await actions).map(({ operation, effect, resource = '?' }) => `${effect} ${operation} ${resource}`).join('; ');

test.each([
  ['destroy repo delete a/b', { repo: 'A/b' }, 'repos delete', 'DELETE /repos/a/B', 'repo delete A/B --yes'],
  ['read repo view a/b', { repo: 'a/b' }, 'repos get', 'GET /repos/a/b', 'repo view https://git.test/a/b.git'],
  ['read label list a/b', { repo: 'a/b' }, 'issues list-labels-for-repo', 'GET /repos/a/b/labels', 'label ls -Ra/b'],
  [
    'write issue create a/b',
    { repo: 'a/b', title: 'x' },
    'issues create',
    'POST /repos/a/b/issues',
    '-R a/b issue new',
  ],
])('%s is one action however it is spelled', async (expected, params, generated, request, line) => {
  const [method, path] = request.split(' ');
  const spellings = [
    actionsOf(expected.split(' ').slice(1, 3).join(' '), params),
    actionsOf(generated, params),
    actionsOf('api', { method, path }),
    http(method, path),
    gh(line),
    gh(`api -X ${method} ${path.slice(1)}`),
  ];
  for (const actions of spellings) {
    expect(await brief(actions)).toBe(expected);
    expect((await actions)[0].aliases).toContain(generated);
  }
});

test.each([
  ['PATCH', '/repos/a/b', { archived: true }, 'write repo ensure a/b'],
  ['PATCH', '/repos/a/b', { private: false }, 'destroy repo ensure a/b'],
  ['POST', '/repos/a/b', '{"visibility":"public"}', 'destroy repo ensure a/b'],
  ['PATCH', '/repos/a/b?private=false', undefined, 'destroy repo ensure a/b'],
  ['PATCH', '/repos/a/b', 'private=false', 'destroy repo ensure a/b'],
  ['POST', '/repos/a/b/transfer', {}, 'destroy repos transfer a/b'],
  ['PATCH', '/repos/a/b/git/refs/heads/x/y', { force: false }, 'write git update-ref a/b'],
  ['PATCH', '/repos/a/b/git/refs/heads/x/y', { force: 'true' }, 'destroy git update-ref a/b'],
  ['PATCH', '/repos/a/b/git/refs/heads/x?force=true', { force: false }, 'destroy git update-ref a/b'],
  ['DELETE', '/repos/a/b/branches/x/y/protection', undefined, 'destroy repos delete-branch-protection a/b'],
  ['DELETE', '//repos/%61/b/', undefined, 'destroy repo delete a/b'],
  ['DELETE', '/repos/x/y/../../a/b', undefined, 'destroy repo delete a/b'],
  ['DELETE', '/repositories/42', undefined, 'destroy repo delete ?'],
  ['PATCH', '/repos/a/b/issues/1', { state: 'closed' }, 'write issue close a/b'],
  ['PATCH', '/repos/a/b/issues/1', { state: 'closed', title: 'x' }, 'write issue close a/b; write issues update a/b'],
  ['PATCH', '/repos/a/b/issues/comments/1', {}, 'write issues update-comment a/b'],
  ['POST', '/orgs/A/repos', { name: 'B' }, 'write repo create a/b'],
  ['GET', '/orgs/A/teams', undefined, 'read team list a'],
  ['POST', '/repos/a/b/unheard-of', {}, 'destroy api a/b'],
  ['GET', '/repos/a/b/unheard-of', undefined, 'read api a/b'],
  ['POST', '/../graphql', { query: 'mutation { mergePullRequest { x } }' }, 'write pr merge ?'],
  ['POST', '/../../login', {}, 'destroy api ?'],
])('%s %s with %j is: %s', async (method, path, body, expected) => {
  expect(await brief(http(method, path, body))).toBe(expected);
});

test('a request to another server is not claimed', async () => {
  for (const url of ['https://git.test.example/api/v3/repos/a/b', 'https://git.test:8443/api/v3/user', 'nonsense']) {
    expect(await githubProvider.classifyRequest({ method: 'DELETE', url }, host)).toBeUndefined();
  }
});

test('the parameters of written and generated operations can make them destroy', async () => {
  expect(await brief(actionsOf('repo ensure', { repo: 'a/b', visibility: 'public' }))).toBe('destroy repo ensure a/b');
  const forced = { repo: 'a/b', ref: 'heads/main', sha: '1', force: true };
  expect(await brief(actionsOf('git update-ref', forced))).toBe('destroy git update-ref a/b');
});

test.each([
  ['{ viewer { login } } # mutation', 'read graphql ?'],
  ['query($o: String!) { repository(owner: $o, name: "B") { id } }', 'read graphql a/b'],
  ['mutation { createIssue: deleteRef(input: {}) { x } }', 'destroy git delete-ref ?'],
  ['mutation { ...F } fragment F on Mutation { ...F ... { addComment { x } } }', 'write issue comment ?'],
  ['query A { viewer { id } } mutation B { deleteIssue { x } }', 'read graphql ?; destroy graphql ?'],
  ['mutation { updatePullRequestBranch(input: {updateMethod: MERGE}) { x } }', 'write pulls update-branch ?'],
  [
    'mutation { updatePullRequestBranch(input: {updateMethod: REBASE}) { x } }',
    'write pulls update-branch ?; destroy git update-ref ?',
  ],
  ['mutation { updatePullRequestBranch(input: $o) { x } }', 'write pulls update-branch ?; destroy git update-ref ?'],
  ['mutation { constructor }', 'destroy graphql ?'],
  ['{ viewer', 'destroy graphql ?'],
])('the document %s is: %s', async (document, expected) => {
  expect(await brief(graphql(document, { o: 'a' }))).toBe(expected);
});

test.each([
  ['pr merge 1 --squash --repo=git.test/a/b', 'write pr merge a/b'],
  ['pr -R a/b merge 1 -sd', 'write pr merge a/b; destroy git delete-ref a/b'],
  ['pr merge https://git.test/c/d/pull/1 -R a/b', 'write pr merge c/d; write pr merge a/b'],
  ['pr merge 1', 'write pr merge ?'],
  ['pr merge 1 --body --repo=a/b', 'write pr merge a/b; write pr merge ?'],
  ['pr merge 1 -sR a/b', 'write pr merge a/b; write pr merge ?'],
  ['issue comment 1 -R a/b --body https://git.test/c/d/issues/2', 'write issue comment a/b'],
  ['repo edit a/b --visibility=public', 'destroy repo ensure a/b'],
  ['repo edit --homepage a/b', 'write repo ensure ?'],
  ['repo sync a/b --force', 'write repos merge-upstream a/b; destroy git update-ref a/b'],
  ['repo delete git@git.test:a/b.git', 'destroy repo delete a/b'],
  ['repo list Acme', 'read repo list acme'],
  ['auth token', 'destroy gh ?'],
  ['my-alias pr list', 'destroy gh ?'],
  ['--version', 'read gh ?'],
  ['api repos/a/b/issues -f title=x', 'write issue create a/b'],
  ['api repos/a/b/issues -X=GET -f state=all', 'read issue list a/b'],
  ['api https://git.test/api/v3/repos/a/b -iXdelete', 'destroy repo delete a/b'],
  ['api repos/{owner}/{repo} --method=DELETE', 'destroy repo delete ?'],
  ['api repos/a/b -X PATCH --input body.json', 'destroy repo ensure a/b'],
  ['api repos/a/b -H X-HTTP-Method-Override:DELETE', 'destroy api ?'],
  ['api repos/a/b --unheard-of', 'destroy api ?'],
  ['api graphql -f query={viewer{id}}', 'read graphql ?'],
  ['api graphql -f query=mutation{closeIssue{x}}', 'write issue close ?'],
  ['api graphql -F query=@file', 'destroy graphql ?'],
  ['api graphql -f query=mutation{deleteRef{x}} -f query={viewer{id}}', 'destroy graphql ?'],
])('gh %s is: %s', async (line, expected) => {
  expect(await brief(gh(line))).toBe(expected);
});

test('the tables name only operations and mutations that exist, with their own effects', async () => {
  const known = [...githubProvider.operations, ...(await githubProvider.catalogue()).entries];
  const effects = new Map(known.map(({ name, effect }) => [name, effect]));
  const mismatched = [COMMANDS, MUTATIONS].flatMap(Object.entries).flatMap(([effect, table]) =>
    Object.values(table)
      .flat()
      .filter((name) => effects.get(name) !== effect),
  );
  expect(new Set(mismatched)).toEqual(
    new Set(['gh', 'pr checkout', 'release download', 'repo clone', 'run download', 'git update-ref']),
  );
  const extras = Object.values(EXTRAS).flatMap((rows) => rows.map(([, name]) => name));
  expect(extras.filter((name) => !effects.has(name))).toEqual(['repo clone', 'pr checkout']);

  const types = (schema.json.data ?? schema.json).__schema.types;
  const mutations = types.find(({ name }) => name === 'Mutation').fields.map(({ name }) => name);
  expect(
    Object.values(MUTATIONS)
      .flatMap(Object.keys)
      .filter((name) => !mutations.includes(name)),
  ).toEqual([]);
});

const seeded = { seed: Number(process.env.WRIT_FUZZ_SEED ?? 7), numRuns: Number(process.env.WRIT_FUZZ_RUNS ?? 300) };
const noise = fc.oneof(
  fc.string({ unit: 'binary', maxLength: 6 }),
  fc.constantFrom('-R', '--repo', 'a/b', '--', '-X', 'GET', '-f', 'query={a}', '--body', 'view', '%', '..', 'repos'),
);

test('no words after a gh command make it milder, and none make the classifier throw', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(noise, { maxLength: 6 }), async (words) => {
      expect(await brief(gh(['repo', 'delete', ...words]))).toMatch(/^destroy repo delete/);
      expect(await brief(gh(['pr', 'merge', ...words]))).toMatch(/^write pr merge/);
      expect(await brief(gh(['api', ...words, '-X', 'DELETE']))).toMatch(/^destroy/);
      expect(await gh(words)).not.toEqual([]);
    }),
    seeded,
  );
});

test('no path makes a DELETE less than destroy, or a write a read', async () => {
  const segment = fc.oneof(noise, fc.constantFrom('a', 'issues', 'labels', '1', 'git', 'refs', 'contents'));
  await fc.assert(
    fc.asyncProperty(fc.array(segment, { maxLength: 5 }), fc.jsonValue({ maxDepth: 1 }), async (segments, body) => {
      const path = `/repos/a/${segments.join('/')}`;
      expect(await brief(http('DELETE', path, body))).toMatch(/^destroy/);
      expect(await brief(http('POST', path, body))).toMatch(/^(write|destroy)/);
    }),
    seeded,
  );
});

test.each([
  ['pr merge --help', 'read gh ?'],
  ['pr merge 1 --body --help', 'write pr merge ?'],
  ['extra --help', 'destroy gh ?'],
  ['auth status', 'read user get ?'],
  ['auth status --show-token', 'destroy user get ?'],
])('gh %s is %s', async (line, expected) => expect(await brief(gh(line))).toBe(expected));

test('moving a ref is also a push to it', async () => {
  const forced = { repo: 'a/b', ref: 'heads/main', sha: 'c', force: true };
  const also = [{ provider: 'git', operation: 'push', resource: 'a/b/main' }];
  expect(await actionsOf('git update-ref', forced)).toMatchObject([{ effect: 'destroy', also }]);
  expect(await http('DELETE', '/repos/a/b/git/refs/heads/main')).toMatchObject([{ also }]);
});

test('gh takes its repository from the working directory', async () => {
  const directory = repository();
  const run = async ([, ...args]) => ({ stdout: spawnSync('git', args, { env: cleanEnv(), encoding: 'utf8' }).stdout });
  const here = (line) => brief(githubProvider.programs.gh(line.split(' '), { ...host, run }, { directory }));
  git(directory, 'remote', 'add', 'origin', 'git@git.test:Me/fork.git');
  expect(await here('pr merge 1')).toBe('write pr merge me/fork');
  expect(await here('api -X DELETE repos/{owner}/{repo}')).toBe('destroy repo delete me/fork');
  expect(await here('repo delete other')).toBe('destroy repo delete ?');
  git(directory, 'remote', 'add', 'upstream', 'https://git.test/a/b');
  expect(await here('pr merge 1')).toBe('write pr merge a/b');
  git(directory, 'config', 'remote.origin.gh-resolved', 'base');
  expect(await here('pr merge 1')).toBe('write pr merge me/fork');
});
