import { loopback } from '@writ/testbed';
import { expect, test } from 'vitest';
import { project } from './writ.ts';

const RUNS = 100;
const PATIENT = { timeout: 240_000, interval: 200 };

const THREE_ISSUES = `inputs: {repo: {}}
steps:
  - {provider: github, args: "issue create \${inputs.repo} title=before"}
  - wait: 200ms
  - {provider: github, args: "issue create \${inputs.repo} title=during"}
  - {provider: github, args: "issue create \${inputs.repo} title=after"}
`;

/** An issue tracker. While `stalls`, it never answers a write of "during", and stores only every other one. */
async function tracker() {
  const state = { stalls: true, stalled: 0, issues: new Map() };
  const { url } = await loopback(({ method, path, body }) => {
    const [, repo, number] = /^\/repos\/(.+)\/issues(?:\/(\d+))?$/.exec(path);
    const issues = state.issues.get(repo) ?? [];
    if (method === 'GET') return { body: number ? issues[number - 1] : issues.toReversed() };
    const at = new Date().toISOString();
    const rest = { state: 'open', labels: [], assignees: [], user: { login: 'dev' }, created_at: at, updated_at: at };
    const issue = { ...rest, ...body, id: issues.length + 1, number: issues.length + 1, html_url: path };
    const isStalled = state.stalls && body.title === 'during';
    if (!isStalled || state.stalled++ % 2 === 0) state.issues.set(repo, [...issues, issue]);
    return isStalled ? undefined : { status: 201, body: issue };
  });
  return { url, state };
}

test('killed with 100 runs in flight and started again, the server finishes all with no write repeated', async () => {
  const { url, state } = await tracker();
  const { start, json } = project(
    { 'writ.yaml': '{}', 'capabilities/three.yaml': THREE_ISSUES },
    { GITHUB_API_URL: url, GH_TOKEN: 'dummy-token', WRIT_SETTLE: '200ms' },
  );
  const { token } = (await json('token', 'create', 'ci', '--role', 'operator')).data;
  const serve = async () => {
    const server = start('serve', '--port', '0', '--json');
    await expect.poll(() => server.output.stdout, PATIENT).toMatch(/\n$/);
    const call = async (path, { headers, ...init } = {}) => {
      const address = JSON.parse(server.output.stdout).data.url + path;
      return (await fetch(address, { ...init, headers: { authorization: `Bearer ${token}`, ...headers } })).json();
    };
    const startOne = async (repo) => {
      const body = JSON.stringify({ capability: 'three', inputs: { repo } });
      return (await call('/api/runs', { method: 'POST', body, headers: { 'idempotency-key': repo } })).data.id;
    };
    const count = async (status) => (await call(`/api/runs?limit=1000&status=${status}`)).data.runs.length;
    return { ...server, call, count, startAll: () => Promise.all(repos.map(startOne)) };
  };
  const repos = Array.from({ length: RUNS }, (_, index) => `acme/r${index}`);

  const first = await serve();
  const ids = await first.startAll();
  await expect.poll(() => state.stalled, PATIENT).toBeGreaterThan(3);
  expect(await first.count('running')).toBe(RUNS);
  first.child.kill('SIGKILL');
  await first.ended;
  state.stalls = false;

  const second = await serve();
  expect(await second.startAll()).toEqual(ids);
  await expect.poll(() => second.count('running,interrupted'), PATIENT).toBe(0);
  expect(await second.count('succeeded')).toBe(RUNS);
  const titles = repos.map((repo) => state.issues.get(repo).map(({ title }) => title));
  expect(titles).toEqual(repos.map(() => ['before', 'during', 'after']));
  expect(await second.call('/api/audit/verify')).toMatchObject({ ok: true, data: { runs: RUNS } });
});
