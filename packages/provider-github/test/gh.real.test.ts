import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { git, repository, scratch } from '@writ/testbed';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { githubProvider } from '../src/index.ts';
import { client } from './support/client.ts';

const pulls = Array.from({ length: 250 }, (_, index) => ({
  id: `PR_${index + 1}`,
  number: index + 1,
  title: 'Fix',
  body: `Text\n\n<!-- writ:${'0'.repeat(32)} -->`,
  state: 'MERGED',
  isDraft: false,
  url: 'https://git.test/acme/widgets/pull/1',
  author: { login: 'dev', id: 'U_1', name: 'Dev' },
  labels: { nodes: [{ id: 'L_1', name: 'bug', color: 'd73a4a', description: '' }] },
  headRefName: 'fix',
  headRefOid: 'abc',
  baseRefName: 'main',
  createdAt: '2026-01-01T00:00:00Z',
  updatedAt: '2026-01-02T00:00:00Z',
  closedAt: '2026-01-02T00:00:00Z',
  mergedAt: '2026-01-02T00:00:00Z',
}));

function answer({ variables } = {}) {
  if (variables?.repo === 'none') {
    return { errors: [{ type: 'NOT_FOUND', message: "Could not resolve to a Repository with the name 'acme/none'." }] };
  }
  if (!variables?.limit) return {};
  const start = Number(variables.endCursor ?? 0);
  const end = start + variables.limit;
  const pageInfo = { hasNextPage: end < pulls.length, endCursor: String(end) };
  return { data: { repository: { pullRequests: { totalCount: 250, nodes: pulls.slice(start, end), pageInfo } } } };
}

/** An Enterprise Server on loopback. `gh` speaks only TLS. */
async function enterprise() {
  const home = scratch();
  const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1';
  execFileSync('openssl', `${request} -keyout key -out cert`.split(' '), { cwd: home, stdio: 'ignore' });
  const [key, cert] = ['key', 'cert'].map((name) => readFileSync(join(home, name)));
  const requests = [];
  const server = createServer({ key, cert }, async (incoming, response) => {
    const raw = await text(incoming);
    const body = raw ? JSON.parse(raw) : undefined;
    requests.push({ method: incoming.method, url: `https://${host}${incoming.url}`, headers: incoming.headers, body });
    response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(answer(body)));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const host = `127.0.0.1:${server.address().port}`;
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    SSL_CERT_FILE: join(home, 'cert'),
    GITHUB_API_URL: `https://${host}/api/v3`,
    GH_TOKEN: 'dummy-token',
  };
  return { host, env, requests };
}

test('pr list reaches the configured server with its token, reads every page and answers in REST names', async () => {
  const { env, requests } = await enterprise();
  const listed = await client(env).run('pr list', { repo: 'acme/widgets', state: 'merged', head: '--web' });
  expect(listed).toHaveLength(250);
  expect(listed.at(-1)).toMatchObject({
    number: 250,
    body: 'Text',
    state: 'closed',
    user: { login: 'dev' },
    labels: [{ name: 'bug' }],
    head: { ref: 'fix', sha: 'abc' },
    merged_at: '2026-01-02T00:00:00Z',
  });
  expect(githubProvider.operations.find(({ name }) => name === 'pr list').output.parse(listed)).toHaveLength(250);
  expect(requests.at(-1).headers.authorization).toMatch(/ dummy-token$/);
  expect(requests.at(-1).body.variables).toMatchObject({ owner: 'acme', repo: 'widgets', headBranch: '--web' });
});

test('pr list fails with the same codes as a REST operation, and says what to do outside a repository', async () => {
  const { env } = await enterprise();
  await expect(client(env).run('pr list', { repo: 'acme/none' })).rejects.toMatchObject({ code: 'not_found' });
  const cwd = repository();
  git(cwd, 'remote', 'add', 'origin', scratch());
  await expect(client(env, { cwd }).run('pr list')).rejects.toMatchObject({
    data: { hint: expect.stringContaining('OWNER/REPO') },
  });
});

test("gh's own login is used when no variable holds a token", async () => {
  const { host, env } = await enterprise();
  const GH_CONFIG_DIR = scratch({
    'config.yml': 'version: "1"\n',
    'hosts.yml': `"${host}":\n  user: dev\n  oauth_token: stored-token\n`,
  });
  const run = (argv, extra) => github.bind('command', {})({ argv, env: extra });
  const github = client({ ...env, GH_TOKEN: undefined, GH_CONFIG_DIR }, { run });
  expect(await (await github.connect()).rest.headers()).toMatchObject({ authorization: 'Bearer stored-token' });
});

test.each([
  'api repos/a/b -X DELETE',
  'api repos/a/b -X=DELETE',
  'api -iXDELETE /repos/a/b',
  'api repos/a/b -X GET --method DELETE',
  'api repos/a/b/issues -f title=x',
  'api repos/a/b/git/refs/heads/main -X PATCH -F force=true -f sha=1',
  'api repos/a/b/git/refs/heads/main -X PATCH -F force=false -f sha=1',
  'api graphql -f query=mutation{closeIssue{clientMutationId}}',
  'repo delete a/b --yes',
  'repo edit a/b --description x',
  'label create bug -R a/b',
  'label delete bug --repo=a/b --yes',
])('gh %s is classified as the request that gh sends for it', async (line) => {
  const { env, requests } = await enterprise();
  const github = client(env);
  await github.bind('command', await github.connect())({ argv: ['gh', ...line.split(' ')] });
  const sent = await githubProvider.classifyRequest(requests.at(-1), github.host);
  expect(await githubProvider.programs.gh(line.split(' '), github.host)).toEqual(sent);
});

const seeded = { seed: Number(process.env.WRIT_FUZZ_SEED ?? 7), numRuns: Number(process.env.WRIT_FUZZ_RUNS ?? 40) };

const phrases = (text) => fc.constantFrom(...text.split(/,\s*/).map((each) => each.split(' ')));
const flag = phrases(`-X, -X GET, -XDELETE, -X=delete, -iX PATCH, --method DELETE, --method=POST, -i, --silent, --, -q,
  -f force=true, -F force=true, -F force=false, -Fprivate=true, -f=force=1, -F force[]=true, -R a/b, -Ra/b, --yes,
  --repo, --visibility=public, --description, delete, view, list`);
const command = phrases(`api repos/a/b, api repos/a/b/git/refs/heads/main, api repos/a/b/git/refs/heads/main -X PATCH,
  repo edit a/b, repo view a/b, repo delete a/b, label list, label delete bug --yes, label create bug`);
const commandLine = fc
  .tuple(command, fc.array(fc.tuple(fc.nat(4), flag), { maxLength: 3 }))
  .map(([words, flags]) =>
    flags.reduce((all, [at, added]) => all.toSpliced(Math.max(0, all.length - at), 0, ...added), words),
  );

test('no command line that makes real gh force or delete is classed below destroy', {
  timeout: 60_000 + seeded.numRuns * 1000,
}, async () => {
  const { env, requests } = await enterprise();
  const github = client(env);
  const gh = github.bind('command', await github.connect());
  const isDestroy = (actions) => actions.some(({ effect }) => effect === 'destroy');
  let destroyed = 0;
  const property = fc.asyncProperty(commandLine, async (args) => {
    const classed = isDestroy(await githubProvider.programs.gh(args, github.host));
    if (classed && destroyed >= 2) return true;
    requests.length = 0;
    await gh({ argv: ['gh', ...args] });
    const sent = await Promise.all(requests.map((request) => githubProvider.classifyRequest(request, github.host)));
    if (isDestroy(sent.flat())) destroyed++;
    return classed || !isDestroy(sent.flat());
  });
  await fc.assert(property, { ...seeded, examples: [[['repo', 'delete', 'a/b', '--yes']]] });
  expect(destroyed).toBeGreaterThan(0);
});
