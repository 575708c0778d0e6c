import { createHmac } from 'node:crypto';
import { connectWrit } from '@writ/sdk';
import { loopback, repository, scratch, writeFiles } from '@writ/testbed';
import { standInIssuer } from '@writ/testbed/issuers';
import { expect, test } from 'vitest';
import { project } from '../../../apps/cli/test/writ.ts';
import { deployDuringFreeze, FROZEN } from '../../../apps/server/test/approvals.ts';
import { eventsOf, client as httpClient } from '../../../apps/server/test/served.ts';
import { client, eventually, sharedWorker, startCluster, workflows } from './cluster.ts';

const { temporal, variables } = await startCluster();
const worker = sharedWorker(variables, '--slots', '2');

/** Two `writ serve` for one project, each with a home of its own, and a platform that notes what it is sent. */
async function twoServers(charter = '{}', handle = () => ({ status: 200 }), more = {}) {
  const { url, requests } = await loopback(handle);
  const post = (path) => `{provider: http, timeout: 10m, args: "post ${url}/\${inputs.n}/${path}"}`;
  const dir = scratch({
    'writ.yaml': charter,
    'capabilities/note.yaml': `inputs: {n: {}}\nsteps: [${post('begin')}, ${post('end')}]`,
    'capabilities/deploy.yaml': `inputs: {n: {}}\nlock: deploy\nsteps: [{approve: Go on?}, ${post('deploy')}]`,
  });
  const writ = client(dir, variables);
  const { token } = (await writ.tokens.create({ name: 'lead', role: 'approver' })).data;
  const serve = async () => {
    const { child, output, ended } = project(dir, { ...variables, ...more, HOOK: 'shared' }).start(
      'serve',
      '--port=0',
      '--json',
    );
    await eventually(() => output.stdout).toMatch(/\n$/);
    const stop = async () => child.kill() && (await ended).status;
    const { url } = JSON.parse(output.stdout).data;
    return { ...httpClient(url, token), url, stop };
  };
  return { dir, writ, servers: await Promise.all([serve(), serve()]), sent: () => requests.map(({ path }) => path) };
}

test('a token, an idempotency key, a lock and a stream of events hold across servers', async () => {
  const { writ, servers, sent } = await twoServers();
  const [one, two] = servers;
  const deploy = async (server, n) =>
    (await server.post('/api/runs', { capability: 'deploy', inputs: { n } }, { 'idempotency-key': n })).data.id;
  const [first, again] = await Promise.all([deploy(one, 'first'), deploy(two, 'first')]);
  expect(again).toBe(first);
  await two.reaches(first, 'waiting');
  const second = await deploy(two, 'second');
  expect((await one.reaches(second, 'waiting')).waiting).toMatchObject([{ reason: 'lock' }]);

  // The first server stops while a client listens to it, and the client goes on at the other.
  const early = await one.open(`/api/runs/${first}/events`);
  const heard = [];
  for await (const event of eventsOf(early)) if (heard.push(event) === 1) expect(await one.stop()).toBe(0);
  const late = await two.open(`/api/runs/${first}/events`, { headers: { 'last-event-id': String(heard.at(-1).id) } });
  await two.post(`/api/runs/${first}/approve`);
  heard.push(...(await Array.fromAsync(eventsOf(late))));
  const stored = await Array.fromAsync(writ.events({ run: first }));
  expect(heard.map(({ id }) => id)).toEqual(stored.map(({ seq }) => seq));
  expect(stored.find(({ type }) => type === 'step.answered').answer.by).toBe('lead');

  await eventually(async () => (await two.get(`/api/runs/${second}`)).data.waiting[0]?.reason).toBe('approval');
  await two.post(`/api/runs/${second}/cancel`);
  await two.reaches(second, 'cancelled');
  expect(sent()).toEqual(['/first/deploy']);
  await writ.tokens.revoke({ name: 'lead' });
  expect((await two.get('/api/me')).status).toBe(401);
});

test("a sign-in begun at one server ends at another, and its session answers a job's run of a commit", async () => {
  const issuer = await standInIssuer();
  const workloads = [{ issuer: issuer.url, audience: 'writ', claims: { sub: 'job' } }];
  const oidc = { WRIT_OIDC_ISSUER: issuer.url, WRIT_OIDC_CLIENT_ID: 'writ', WRIT_OIDC_CLIENT_SECRET: 'dummy' };
  const { servers } = await twoServers(JSON.stringify({ access: { approver: 'sre', workloads } }), undefined, oidc);
  const [one, two] = servers;
  const { url, attempt } = (await one.post('/auth/begin')).data;
  const query = await issuer.authorize(url, { email: 'ops-1@example.com', email_verified: true, groups: ['sre'] });
  const { token } = (await two.post('/auth/finish', { query, attempt })).data;
  expect((await one.post('/auth/finish', { query, attempt })).status).toBe(401);

  const ship =
    'steps: [{approve: Go?, approvers: sre}, {id: it, provider: files, args: read a}]\noutputs: {a: "${steps.it.output.content}"}';
  const repo = repository({ 'capabilities/ship.yaml': ship, a: 'committed' });
  const job = connectWrit({ url: two.url, token: () => issuer.sign({ aud: 'writ' }) });
  const { data, error } = await job.run({ capability: 'ship', repo });
  expect(error.code).toBe('waiting');
  const approved = await connectWrit({ url: one.url, token }).approve({ run: data.id });
  expect(approved).toMatchObject({ error: null, data: { outputs: { a: 'committed' } } });
  await httpClient(two.url, token).post('/auth/sign-out');
  expect((await httpClient(one.url, token).get('/api/me')).status).toBe(401);
});

test("an override and a plan's approvals, given at different servers, reach the worker", async () => {
  const { writ, servers } = await twoServers(FROZEN);
  await deployDuringFreeze(writ, servers[0].url, servers[1].url);
});

test('a delivery starts one run whichever servers get it, and its queue keeps their order', async () => {
  const held = [];
  const { servers, sent } = await twoServers(
    `secrets: {HOOK: {env: HOOK}}
triggers: {pushed: {webhook: {verify: github, secret: HOOK}, capability: note, with: {n: "\${event.id}"}}}`,
    ({ path }, response) => (path === '/a/begin' ? void held.push(response) : { status: 200 }),
  );
  const signature = `sha256=${createHmac('sha256', 'shared').update('{}').digest('hex')}`;
  const ids = ['a', 'b', 'c', 'd'];
  for (const id of ids) {
    const headers = { 'x-github-delivery': id, 'x-hub-signature-256': signature };
    const replies = await Promise.all(servers.map((server) => server.post('/hooks/pushed', '{}', headers)));
    expect(replies.map(({ data }) => data.outcome).sort()).toEqual(['duplicate', 'started']);
  }
  expect(await Promise.all(servers.map((server) => server.stop()))).toEqual([0, 0]);

  await eventually(() => held.length).toBe(1);
  held[0].end();
  await eventually(sent).toEqual(ids.flatMap((id) => [`/${id}/begin`, `/${id}/end`]));
});

test('Temporal keeps a schedule with no server up and no slot free, and through a fault, until it is removed', async () => {
  const charter = `triggers: {often: {cron: "* * * * * *", capability: note, overlap: skip, with: {n: "\${event.time}"}}}`;
  const held = [];
  const { dir, writ, servers, sent } = await twoServers(charter, ({ path }, response) =>
    /^\/\d\/begin/.test(path) ? void held.push(response) : { status: 200 },
  );
  const { data } = await writ.run({ text: 'steps: [{set: {n: 1}}]' });
  const all = await workflows(temporal);
  const running = async () => (await Array.fromAsync(all.list({ query: "WorkflowType = 'writSchedules'" })))[0];
  await eventually(running).toBeDefined();
  const schedule = all.getHandle((await running()).workflowId);
  await Promise.all(servers.map((server) => server.stop()));
  const firesAgain = async () => {
    const now = `/${new Date().toISOString()}`;
    await eventually(() => sent().some((path) => path > now)).toBe(true);
  };
  for (const n of ['0', '1']) await writ.run({ capability: 'note', inputs: { n } }, { detach: true });
  await eventually(() => held.length).toBe(2);
  const logged = worker.log().length;
  await eventually(() => worker.log().slice(logged)).toContain('the trigger often was skipped');
  for (const response of held) response.end();
  await firesAgain();

  writeFiles(dir, { 'writ.yaml': 'unknown-to-writ: 1' });
  await eventually(worker.log).toMatch(/cannot keep the schedules: .*unknown-to-writ/);
  writeFiles(dir, { 'writ.yaml': charter });
  await schedule.signal('wake');
  await firesAgain();

  const told = await Promise.all([schedule, all.getHandle(`writ-${data.id}`)].map((each) => each.fetchHistory()));
  expect(textIn(told)).toContain(data.id);
  for (const detail of [dir, 'unknown-to-writ', 'often']) expect(textIn(told)).not.toContain(detail);

  writeFiles(dir, { 'writ.yaml': '{}' });
  await schedule.result();
  expect(sent()).toHaveLength(new Set(sent()).size);
});

/** All the text in a value, that of its bytes included. */
function textIn(value) {
  if (value instanceof Uint8Array) return Buffer.from(value).toString();
  return value && typeof value === 'object' ? Object.values(value).map(textIn).join(' ') : String(value);
}
