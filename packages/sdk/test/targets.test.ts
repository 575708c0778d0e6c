import { join, relative } from 'node:path';
import { cleanEnv, loopback, scratch } from '@writ/testbed';
import { expect, onTestFinished, test } from 'vitest';
import { createWrit } from '../src/index.ts';

const PRINTS_ENVIRONMENT = '#!/bin/sh\necho ran >> ran\nenv\n';

/** A project whose kubeconfig has the contexts `dev`, which is current, and `prod`, with a stand-in for each program. */
async function open(files = {}) {
  const server = await loopback(() => ({ status: 404, body: {} }));
  const contexts = ['dev', 'prod'].map((name) => ({ name, context: { cluster: 'one' } }));
  const config = { 'current-context': 'dev', contexts, clusters: [{ name: 'one', cluster: { server: server.url } }] };
  const tools = scratch({
    config: JSON.stringify(config),
    ...Object.fromEntries(['kubectl', 'gh', 'git', 'other'].map((name) => [name, PRINTS_ENVIRONMENT])),
  });
  const env = cleanEnv({
    KUBECONFIG: relative('.', join(tools, 'config')),
    GITHUB_API_URL: `${server.url}/api/v3`,
    GH_TOKEN: 'dummy-token',
    GH_REPO: 'acme/elsewhere',
    GIT_DIR: tools,
  });
  const cwd = scratch(files);
  const writ = createWrit({ cwd, env: { ...env, PATH: `${tools}:${env.PATH}` } });
  onTestFinished(() => writ.close());
  return { writ, server, kubeconfig: join(tools, 'config') };
}

test('a claimed program is pointed at the target that policy judged, and gets no credential', async () => {
  const { writ, server, kubeconfig } = await open();
  const steps = ['kubectl version', 'gh pr list', 'git status', 'other'].map((run) => ({ run }));
  const { data } = await writ.run({ text: JSON.stringify({ steps }) });
  expect(data.steps.map(({ output }) => output.stdout.match(/^(KUBE|GH_|GITHUB_|GIT_DIR).*/gm))).toEqual([
    [`KUBECONFIG=${kubeconfig}`],
    [`GH_HOST=${server.host}`, `KUBECONFIG=${kubeconfig}`],
    [`KUBECONFIG=${kubeconfig}`],
    [`KUBECONFIG=${kubeconfig}`],
  ]);
});

test.each([
  ['scale deployment api replicas=1 context=${vars.later}', 'prod'],
  ['scale deployment api replicas=1 namespace=${vars.later}', 'web'],
])('a value still to come is not judged as its default: %s', async (args, later) => {
  const { writ } = await open({ 'writ.yaml': 'policy: {rules: [{deny: kubernetes scale, resource: dev/default/*}]}' });
  const run = (line) =>
    writ.run({ text: JSON.stringify({ steps: [{ set: { later } }, { provider: 'kubernetes', args: line }] }) });
  expect((await run(args)).error.code).toBe('not_found');
  const refused = await run('scale deployment api replicas=${size(vars.later)}');
  expect(refused).toMatchObject({ error: { code: 'denied' }, data: { steps: [{ status: 'skipped' }, {}] } });
});

test('a plan sits in no read that waits, and polls once', async () => {
  const { writ } = await open({ state: 'pending' });
  const steps = [
    { provider: 'kubernetes', args: 'rollout status deployment/api' },
    { run: 'kubectl rollout status deployment/api' },
    { run: 'kubectl logs -f api' },
    { run: 'gh run watch 1' },
    { provider: 'files', args: 'read state', until: "output.content == 'done'", timeout: '1h' },
    { provider: 'files', args: 'list .', expect: "output.map(file, file.path) == ['state']" },
  ];
  const { data, error } = await writ.plan({ text: JSON.stringify({ steps }) });
  expect(error).toBeNull();
  expect(data.steps.map(({ state }) => state)).toEqual(['later', 'later', 'later', 'later', 'read', 'read']);
});

test('the record of an apply names each of its objects', async () => {
  const { writ } = await open({ 'writ.yaml': 'policy: {rules: [{deny: kubernetes apply}]}' });
  const names = ['a', 'b', 'c', 'd'];
  const manifest = names.map((name) => ({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name } }));
  await writ.run({ operation: 'kubernetes apply', with: { manifest } });
  const { resources } = (await writ.audit.tail()).data.events.find(({ type }) => type === 'action.denied');
  expect(resources).toEqual(names.map((name) => `dev/default/configmap/${name}`));
});

test.each([
  ['ask', { verdict: 'ask', mayBe: 'ask', reason: expect.stringContaining('it may ask') }],
  ['deny', { mayBe: 'deny', reason: expect.stringContaining('it may be denied') }],
])('a plan says that a manifest known only later may meet a rule to %s', async (decision, expected) => {
  const { writ } = await open({ 'writ.yaml': `policy: {rules: [{${decision}: kubernetes apply, resource: prod/*}]}` });
  const text =
    'steps:\n  - {id: render, run: other}\n  - {provider: kubernetes, args: apply, with: {manifest: "${steps.render.output.stdout}"}}';
  expect((await writ.plan({ text })).data.steps[1]).toMatchObject({ state: 'later', ...expected });
});
