import { git, loopback, repository } from '@writ/testbed';
import { expect, test } from 'vitest';
import { project } from '../project.ts';

const TOKENS = { GH_TOKEN: 'dummy-github', GITEA_TOKEN: 'dummy-gitea', GITLAB_TOKEN: 'dummy-gitlab' };
const step = (fields) => JSON.stringify({ steps: [{ id: 'it', ...fields }] });

/** A project with one server for each forge. Gitea is served from a folder. */
async function open({
  origin,
  charter = {},
  handle = () => ({ body: { labels: [], path_with_namespace: 'a/b' } }),
  env = {},
} = {}) {
  const [github, gitea, gitlab] = await Promise.all([1, 2, 3].map(() => loopback(handle)));
  const servers = { github, gitea, gitlab };
  const dir = repository({ 'writ.yaml': JSON.stringify(charter) });
  if (origin) git(dir, 'remote', 'add', 'origin', origin(servers));
  const addresses = { GITHUB_API_URL: github.url, GITEA_URL: `${gitea.url}/git/`, GITLAB_HOST: gitlab.url };
  const here = project(dir, { env: { ...TOKENS, ...addresses, ...env } });
  const seen = () =>
    Object.entries(servers).flatMap(([name, { requests }]) =>
      requests.map(({ path, headers }) => `${name} ${path} ${headers.authorization}`),
    );
  return { ...here, ...servers, seen };
}

const ON = {
  github: 'github /repos/acme/app Bearer dummy-github',
  gitea: 'gitea /git/api/v1/repos/acme/app token dummy-gitea',
  gitlab: 'gitlab /api/v4/projects/acme%2Ftools%2Fapp Bearer dummy-gitlab',
};

test.each([
  ['a name, with no origin', () => 'acme/app', undefined, ON.github],
  ['a name, with an origin at no known forge', () => 'acme/app', () => 'https://code.example/x/y.git', ON.github],
  ['a name, with an origin', () => 'acme/app', ({ gitea }) => `${gitea.url}/git/x/y.git`, ON.gitea],
  ['an address', ({ gitlab }) => `${gitlab.url}/acme/tools/app.git`, ({ gitea }) => `${gitea.url}/git/x/y`, ON.gitlab],
  ['a dot', () => '.', ({ gitea }) => `${gitea.url}/git/acme/app.git`, ON.gitea],
  ['a dot, over SSH', () => '.', () => 'git@127.0.0.1:acme/app.git', ON.github],
])('%s goes to one forge, with its token alone', async (_, repo, origin, request) => {
  const world = await open({ origin });
  const { error } = await world.run(step({ provider: 'forge', args: `repo view ${repo(world)}` }));
  expect([error, world.seen()]).toEqual([null, [request]]);
});

test('an address at no known forge is not tried, and the error says what to set', async () => {
  const [{ run, seen }, other] = [await open(), await loopback(() => ({ body: {} }))];
  const { error } = await run(step({ provider: 'forge', args: `repo view ${other.url}/acme/app` }));
  expect(error).toMatchObject({ code: 'credential_missing', hint: expect.stringContaining(`GITEA_URL=${other.url}`) });
  expect([...seen(), ...other.requests]).toEqual([]);
});

test.each([
  ['forge pr merge', () => ({ provider: 'github', args: 'pr merge acme/app 1' })],
  ['forge pr merge', () => ({ provider: 'gitea', args: 'repository merge-pull-request acme/app 1 Do=merge' })],
  ['forge pr merge', () => ({ provider: 'gitlab', args: 'api PUT /projects/acme%2Fapp/merge_requests/1/merge' })],
  [
    'forge pr merge',
    () => ({
      provider: 'gitlab',
      args: 'api POST /projects/acme%2Fapp/merge_requests/1/notes',
      with: { body: { body: '/merge' } },
    }),
  ],
  [
    'forge pr merge',
    ({ gitea }) => ({ provider: 'http', args: `post ${gitea.url}/git/api/v1/repos/acme/app/pulls/1/merge` }),
  ],
  ['forge pr merge', () => ({ run: 'glab mr merge 1 --repo acme/app' })],
  ['gitlab pr edit', () => ({ run: 'glab mr update 1 --title Mend --repo acme/app' })],
  ['gitlab issue comment', () => ({ run: 'glab issue note 1 -m Seen -R https://gitlab.example/Acme/app.git' })],
  ['forge pr close', () => ({ provider: 'github', args: 'pulls update acme/app 1 state=closed' })],
  ['github pr merge', () => ({ provider: 'forge', args: 'pr merge acme/app 1' })],
  ['gitea pr merge', ({ gitea }) => ({ provider: 'forge', args: `pr merge ${gitea.url}/git/acme/app 1` })],
])('a rule on %s stops spelling %#', async (deny, fields) => {
  const world = await open({
    charter: { policy: { programs: ['glab'], rules: [{ deny, resource: 'acme/app' }] } },
    env: { PATH: '/usr/bin:/bin' },
  });
  expect((await world.run(step(fields(world)))).error).toMatchObject({
    code: 'denied',
    message: expect.stringContaining(deny),
  });
  expect(world.seen()).toEqual([]);
});

test.each([
  ['app', 'deny'],
  ['site', 'allow'],
])('glab in a clone of acme/%s is judged by that project', async (name, decision) => {
  const policy = { programs: ['glab'], rules: [{ deny: 'forge pr merge', resource: 'acme/app' }] };
  const { writ } = await open({ charter: { policy }, origin: ({ gitlab }) => `${gitlab.url}/acme/${name}.git` });
  expect((await writ.checkPolicy({ words: ['glab', 'mr', 'merge', '1'] })).data.decision).toBe(decision);
});

test("a rule on one forge's operation leaves the others alone", async () => {
  const { run, gitea } = await open({ charter: { policy: { rules: [{ deny: 'github repo view' }] } } });
  expect((await run(step({ provider: 'forge', args: `repo view ${gitea.url}/git/acme/app` }))).error).toBeNull();
});

test.each([
  [1, undefined],
  [2, 'denied'],
])("under edition %i, a request to Gitea's API has the effect of that edition", async (edition, code) => {
  const { run, gitea } = await open({
    charter: { edition, policy: { rules: [{ deny: 'http *', if: "effect == 'destroy'" }] } },
  });
  const { error } = await run(step({ provider: 'http', args: `post ${gitea.url}/git/api/v1/repos/acme/app/transfer` }));
  expect(error?.code).toBe(code);
});

test("GitLab's pipeline counts only for the commit that it ran on, and a refused merge says why", async () => {
  const request = { labels: [], title: '', state: 'opened', sha: 'new', detailed_merge_status: 'ci_must_pass' };
  const pipeline = { sha: 'old', ref: 'next', status: 'success', web_url: '' };
  const handle = ({ method }) =>
    method === 'GET' ? { body: { ...request, head_pipeline: pipeline } } : { status: 405, body: {} };
  const { run } = await open({ handle });
  const attempt = (verb) =>
    run(
      JSON.stringify({
        steps: [{ id: 'it', provider: 'gitlab', args: `pr ${verb} acme/app 1` }],
        outputs: { it: '${steps.it.output}' },
      }),
    );
  expect((await attempt('checks')).data.outputs.it).toEqual([]);
  pipeline.sha = 'new';
  expect((await attempt('checks')).data.outputs.it).toMatchObject([{ conclusion: 'success' }]);
  expect((await attempt('merge')).error.message).toContain('acme/app!1: ci must pass');
});

test("GitLab's rate limit is waited out, and its faults by field are put in words", async () => {
  const replies = [
    { status: 429, headers: { 'retry-after': '0' }, body: 'Retry later' },
    { status: 400, body: { message: { title: ['is too long'] } } },
  ];
  const { run } = await open({ handle: ({ method }) => (method === 'GET' ? { body: [] } : replies.shift()) });
  const { error } = await run(step({ provider: 'gitlab', args: 'issue create acme/app title=Long' }));
  expect(error.message).toContain('answered 400: title is too long');
});
