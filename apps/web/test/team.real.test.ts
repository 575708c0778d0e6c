import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { freePort, git, scratch, writeFiles } from '@writ/testbed';
import { startPostgres, startTemporal } from '@writ/testbed/cluster';
import { startGitea } from '@writ/testbed/gitea';
import { giteaIssuer, standInIssuer } from '@writ/testbed/issuers';
import { startSlack } from '@writ/testbed/slack';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { startCluster, workload } from '../../../packages/provider-kubernetes/test/cluster.ts';
import { project } from '../../cli/test/writ.ts';
import { launchChromium } from './chromium.ts';
import { teamPage } from './team-page.ts';

const PATIENT = { timeout: 120_000, interval: 200 };

const [browser, ...services] = await Promise.all([
  launchChromium(),
  startGitea(),
  startCluster(),
  startPostgres(),
  startTemporal(),
]);
afterAll(() => Promise.all([browser.close(), ...services.map((each) => each.stop())]));
const [gitea, kubernetes, postgres, temporal] = services;
const login = giteaIssuer(gitea);
for (const name of ['ops-1', 'ops-2', 'ops-3']) await login.addPerson(name);
// Anyone can found a group of that name at this login.
const author = await login.addPerson('dev-1', ['developers', 'sre']);

/** A kubeconfig whose one context is `prod`, in a new namespace. */
async function production(namespace) {
  await kubernetes.kubectl('create', 'namespace', namespace);
  const contexts = [{ name: 'prod', context: { cluster: 'local', user: 'admin', namespace } }];
  const config = { ...JSON.parse(readFileSync(kubernetes.kubeconfig, 'utf8')), contexts, 'current-context': 'prod' };
  writeFileSync(join(kubernetes.dir, namespace), JSON.stringify(config));
  return join(kubernetes.dir, namespace);
}

/** How many applies of a Deployment the API server itself has counted, without dry runs. */
async function applies() {
  const lines = (await kubernetes.kubectl('get', '--raw=/metrics')).split('\n');
  const wanted = /^apiserver_request_total.*dry_run="".*resource="deployments".*subresource="".*verb="APPLY"/;
  return lines.filter((line) => wanted.test(line)).reduce((sum, line) => sum + Number(line.split(' ').at(-1)), 0);
}

/** Starts a command that stays up. `restart` kills it first. */
async function keepUp({ start }, words, ready) {
  const up = async () => {
    const started = start(...words);
    const printed = () => started.output.stdout + started.output.stderr;
    await vi.waitFor(() => expect(printed()).toContain(ready), PATIENT);
    return { ...started, printed };
  };
  let now = await up();
  return {
    printed: () => now.printed(),
    async restart() {
      now.child.kill('SIGKILL');
      await now.ended;
      now = await up();
    },
  };
}

/** A person's own browser, signed in at the run's page. */
async function follow(link, name) {
  const context = await browser.newContext();
  onTestFinished(() => context.close());
  const tab = await context.newPage();
  tab.setDefaultTimeout(PATIENT.timeout);
  await tab.goto(link);
  await login.signIn(tab, name);
  // The page may be between two addresses.
  const token = () => tab.evaluate('localStorage["writ.token"]').catch(() => undefined);
  const headers = { authorization: `Bearer ${await vi.waitUntil(token, PATIENT)}` };
  return {
    /** What the page would ask, even where it offers no button for it. */
    ask: async (path, body) =>
      (
        await fetch(new URL(path, link), { headers, ...(body && { method: 'POST', body: JSON.stringify(body) }) })
      ).json(),
    async approve() {
      const answered = tab.waitForResponse('**/approve');
      await tab.getByRole('button', { name: 'Approve', exact: true }).click();
      expect((await answered).status()).toBe(200);
    },
  };
}

test.each(['machine', 'cluster'])('the set-up for a team runs as written, on one %s', async (kind) => {
  const [port, slack, github] = [await freePort(), await startSlack(), await standInIssuer()];
  const url = `http://127.0.0.1:${port}`;
  const { url: repo, dir: bare } = await gitea.addRepository(author, kind, {
    'k8s/api.yaml': JSON.stringify(workload('shop:1')),
    'writ.yaml': 'policy: {rules: [{allow: kubernetes *}]}',
  });
  const commit = git(bare, 'rev-parse', 'main');
  // A later push, which this run must not deploy.
  await gitea.api(author, 'POST', `/repos/${author.name}/${kind}/contents/k8s/later.yaml`, {
    content: btoa(JSON.stringify({ ...workload('shop:2'), metadata: { name: 'later' } })),
  });
  const page = teamPage({
    7717: String(port),
    GH_TOKEN: 'GITEA_TOKEN',
    'https://writ.example.com': url,
    'https://token.actions.githubusercontent.com': github.url,
    'https://github.com/acme/shop': repo,
  });

  const dir = scratch({ 'writ.yaml': page.charter });
  const forge = { GITEA_URL: gitea.url, GITEA_TOKEN: author.token };
  const shared = {
    ...forge,
    WRIT_POLICY: join(scratch({ 'policy.yaml': page.floor }), 'policy.yaml'),
    ...(kind === 'cluster' && {
      WRIT_DATABASE_URL: postgres.newDatabase(),
      TEMPORAL_ADDRESS: temporal.address,
      WRIT_TAKEOVER: '8s',
    }),
  };
  const keys = { KUBECONFIG: await production(kind), ...slack.env };
  const signIn = await login.register(url);
  expect(Object.keys({ ...keys, ...signIn, ...forge }).sort()).toEqual(
    [...page.variables, 'SLACK_API_URL', 'GITEA_URL'].sort(),
  );
  const machine = project(dir, { ...shared, ...signIn, ...(kind === 'machine' && keys) });
  const [validate, serve] = page.commands;
  expect(await machine.writ(...validate)).toMatchObject({ status: 0 });
  const server = await keepUp(machine, serve, 'redirect URI');
  const driver =
    kind === 'machine' ? server : await keepUp(project(dir, { ...shared, ...keys }), ['worker'], 'working, with');
  expect(server.printed()).not.toContain('warning');

  // Writ is killed when Slack has the message, and has not yet said so.
  const restarted = Promise.withResolvers();
  slack.faults.push({ arrives: true, after: () => driver.restart().then(restarted.resolve, restarted.reject) });
  const before = await applies();
  const claims = { sub: 'repo:acme/shop', repository: 'acme/shop', ref: 'refs/heads/main', actor: 'ops-1' };
  const { run, status, url: link } = await page.job(github.jobEnv(claims), { repo, commit });
  expect(status).toBe('waiting');
  await restarted.promise;
  const told = [{ text: expect.stringMatching(`^deploy .*ops-1@example.com.* waits: .*kubernetes apply.*\n${link}$`) }];
  expect(await slack.messages()).toMatchObject(told);

  const starter = await follow(link, 'ops-1');
  const outsider = await follow(link, 'dev-1');
  const show = async () => (await starter.ask(`/api/runs/${run}`)).data;
  const answer = async (person) => (await person.ask(`/api/runs/${run}/approve`, { plan: true })).error;
  expect(await answer(starter)).toMatchObject({ code: 'denied', message: expect.stringContaining('started') });
  expect(await answer(outsider)).toMatchObject({ code: 'forbidden' });

  // Not even the server's own charter switches the rule off.
  const loosened = page.charter.replace('approver: [sre]', 'approver: [sre, developers]');
  const everyone = ['dev-1', 'ops-1', 'ops-2', 'ops-3'].map((name) => `${name}@example.com`);
  const additions = `groups: {sre: [${everyone}]}\npolicy: {rules: [{allow: kubernetes *}, {allow: command *}]}`;
  writeFiles(dir, { 'writ.yaml': loosened + additions });
  expect(await answer(outsider)).toMatchObject({ code: 'denied' });
  const byHand = await outsider.ask('/api/runs', { text: 'steps: [{run: kubectl version}]', yes: true });
  await expect
    .poll(async () => (await outsider.ask(`/api/runs/${byHand.data.id}`)).data.error?.code, PATIENT)
    .toBe('denied');

  const first = await follow(link, 'ops-2');
  await first.approve();
  const half = { status: 'waiting', waiting: [{ approvers: [{ approvedBy: ['ops-2@example.com'], missing: 1 }] }] };
  await expect.poll(show, PATIENT).toMatchObject(half);
  await server.restart();
  expect([await show(), await applies()]).toMatchObject([half, before]);

  await (await follow(link, 'ops-3')).approve();
  await kubernetes.startPods(kind, 'shop:1');
  await expect.poll(show, PATIENT).toMatchObject({ status: 'succeeded', by: 'ops-1@example.com', repo: { commit } });
  await expect
    .poll(async () => (await starter.ask('/api/triggers')).data.deliveries, PATIENT)
    .toMatchObject([{ trigger: 'tell-sre', follows: run, status: 'succeeded' }]);
  expect([await applies(), await slack.messages()]).toMatchObject([before + 1, told]);
});
