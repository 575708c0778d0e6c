import { freePort } from '@writ/testbed';
import { expect, test, vi } from 'vitest';
import { project } from '../writ.ts';
import { actionsStep, DEPLOY, team } from './team.ts';

const FILES = { 'capabilities/deploy.yaml': DEPLOY, 'manifest.txt': 'one' };

test('a job with only its identity starts a run of its commit and ends, and a person answers from elsewhere', async () => {
  const { url, repo, commit, identity, writ } = await team(FILES);
  const step = actionsStep();
  const job = project({ 'inputs.yaml': 'version: 1.10' }, { ...identity, ...step.env, WRIT_SERVER: url });
  const { status, stderr } = await job.writ(
    'run',
    'deploy',
    '--inputs',
    'inputs.yaml',
    '--repo',
    repo,
    '--ref',
    commit,
  );
  const { run } = step.outputs();
  expect(step.outputs(), stderr).toMatchObject({ status: 'waiting', url: `${url}/runs/${run}` });
  expect(status).toBe(4);
  expect(stderr).toContain(`::notice title=Writ%3A the run waits::Deploy?%0A${url}/runs/${run}`);
  expect(step.summary()).toMatch(/^### `deploy` waiting\n/);

  const { token } = (await writ.tokens.create({ name: 'ops-2', role: 'approver' })).data;
  const agent = project({}, { WRIT_TOKEN: token, WRIT_SERVER: url, CLAUDECODE: '1' });
  const [refused, found] = await Promise.all([
    agent.json('approve', run),
    agent.json('audit', 'search', '--by', 'ops-1'),
  ]);
  expect(refused.error.message).toBe('an agent cannot approve');
  expect(found.data.entries).toContainEqual(expect.objectContaining({ run, action: 'git clone' }));
  expect(await project({}, { WRIT_TOKEN: token }).json('approve', run, '--server', url)).toMatchObject({
    status: 0,
    data: {
      by: 'ops-1',
      workload: 'repo:acme/shop',
      repo: { url: repo, commit },
      reported: { job: 'https://forge.invalid/acme/shop/actions/runs/7', actor: 'ops-1' },
      outputs: { version: '1.10', manifest: 'one' },
    },
  });
});

test("with --wait it sends its own file, and stays through the server's restart until the run ends", async () => {
  const { url, identity, writ, restart } = await team({ a: '' });
  const job = project({ 'asks.yaml': 'steps: [{approve: Go on?}]' }, { ...identity, WRIT_SERVER: url });
  const { output, ended } = job.start('run', './asks.yaml', '--wait');
  await vi.waitUntil(() => output.stderr.includes(`Waiting for an answer. See: ${url}/runs/`), { timeout: 60_000 });
  await restart();
  await writ.reject({ run: 'last', note: 'not today' });
  expect(await ended).toMatchObject({ status: 1, stderr: expect.stringContaining('not today') });
});

test('what keeps a command from its server is said, and nothing runs here instead', async () => {
  const { url, identity, repo } = await team(FILES);
  const run = async (variables, ...flags) =>
    (await project(FILES, variables).json('run', 'deploy', 'version=1', ...flags)).error;
  const closed = `http://127.0.0.1:${await freePort()}`;
  const errors = await Promise.all([
    run({ WRIT_SERVER: url }),
    run({ WRIT_SERVER: closed, WRIT_TOKEN: 'dummy' }),
    run({ ...identity, WRIT_AUDIENCE: 'other' }, '--server', url),
    run(identity, '--server', url, '--repo', `${repo}/../other`),
  ]);
  expect(errors.map(({ message }) => message)).toEqual([
    `there is no token for ${url}`,
    expect.stringMatching(/^cannot reach the server at .*ECONNREFUSED/),
    'the identity token is for the audience "other"',
    'the job repo:acme/shop may not run on that repository',
  ]);
});

test("policy check gives the server's verdict", async () => {
  const { url, writ } = await team(FILES);
  const { token } = (await writ.tokens.create({ name: 'ops-2', role: 'operator' })).data;
  const { json } = project(
    { 'writ.yaml': 'policy: {rules: [{deny: files read}]}' },
    { WRIT_TOKEN: token, WRIT_SERVER: url },
  );
  expect(await json('policy', 'check', 'files read a')).toMatchObject({ status: 0, data: { decision: 'allow' } });
  expect(await json('policy', 'check', '--by', 'ops-1', 'files read a')).toMatchObject({ status: 2 });
});
