import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratch } from '@writ/testbed';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { kubernetesProvider } from '../src/index.ts';
import { startCluster, workload } from './cluster.ts';
import { driver, envWith } from './harness.ts';

let cluster: Awaited<ReturnType<typeof startCluster>>;
beforeAll(async () => {
  cluster = await startCluster();
});
afterAll(() => cluster?.stop());

const fileOf = (manifest) =>
  join(scratch({ it: typeof manifest === 'string' ? manifest : JSON.stringify(manifest) }), 'it');
const kubectlApply = (manifest, ...flags) => cluster.kubectl('apply', '-f', fileOf(manifest), ...flags);
const live = async (target) => JSON.parse(await cluster.kubectl('get', target, '-ojson'));
const object = (kind, name, rest) => ({ apiVersion: 'v1', kind, metadata: { name }, ...rest });

/** Applies it, checks that nothing is then left to do, and gives the diff that was promised. */
async function apply(manifest, options = {}) {
  const step = await driver({ KUBECONFIG: cluster.kubeconfig }).prepare('apply', { manifest, ...options });
  const { changes } = await step.preview();
  expect((await step.perform()).changed).toBe(changes.length > 0);
  expect((await step.preview()).changes).toEqual([]);
  return changes[0];
}

function app(name, container) {
  const manifest = { ...workload('api:1'), metadata: { name } };
  Object.assign(manifest.spec.template.spec.containers[0], container);
  return manifest;
}
const env = (...names) => names.map((name) => ({ name, value: 'set' }));
const containerOf = async (name) => (await live(`deploy/${name}`)).spec.template.spec.containers[0];

test.each([
  ['client', []],
  ['server', ['--server-side']],
])('a workload from a %s-side kubectl apply is adopted, and dropped fields go', async (name, flags) => {
  await kubectlApply(app(name, { env: env('KEPT', 'FIRST', 'SECOND'), ports: [{ containerPort: 80 }] }), ...flags);
  await cluster.kubectl('label', `deploy/${name}`, 'team=web');
  const { before, after } = await apply(app(name, { image: 'api:2', env: env('KEPT', 'SECOND') }));
  const removed = before.split('\n').filter((line) => !after.includes(line));
  expect(removed.join('').replace(/\s+/g, ' ')).toBe(
    ' - name: FIRST image: api:1 ports: - containerPort: 80 protocol: TCP',
  );
  expect(await containerOf(name)).not.toHaveProperty('ports');
  expect(await containerOf(name)).toMatchObject({ image: 'api:2', env: env('KEPT', 'SECOND') });

  await apply(app(name, { image: 'api:2', env: env('KEPT') }));
  expect((await containerOf(name)).env).toEqual(env('KEPT'));
  expect((await live(`deploy/${name}`)).metadata.labels).toEqual({ team: 'web' });
});

test("adoption leaves another tool's field a conflict, and a service its address", async () => {
  await kubectlApply(app('shared', { env: env('OLD') }));
  await cluster.kubectl('set', 'image', 'deploy/shared', 'main=api:fix');
  await expect(apply(app('shared', {}), { adopt: true })).rejects.toThrow('kubectl-set');
  await apply(app('shared', {}), { adopt: true, force: true });
  expect(await containerOf('shared')).not.toHaveProperty('env');

  const service = (...ports) =>
    object('Service', 'front', { spec: { ports: ports.map((port) => ({ name: `p${port}`, port })) } });
  await kubectlApply(service(80, 443));
  const { clusterIP } = (await live('svc/front')).spec;
  expect(await apply(service(80, 443), { adopt: true })).toBeUndefined();
  await apply(service(443), { adopt: true });
  expect((await live('svc/front')).spec).toMatchObject({ clusterIP, ports: [{ port: 443 }] });
});

test("a manifest that only adds to kubectl's object removes nothing, unless it adopts", async () => {
  const settings = (data) => object('ConfigMap', 'settings', { data });
  await kubectlApply(settings({ a: '1', b: '1' }));
  await apply(settings({ c: '1' }));
  expect((await live('cm/settings')).data).toEqual({ a: '1', b: '1', c: '1' });
  await expect(apply(settings({ a: '2' }), { adopt: false })).rejects.toMatchObject({ code: 'conflict' });
  await apply(settings({ a: '1' }), { adopt: true });
  expect((await live('cm/settings')).data).toEqual({ a: '1' });
});

test.each([
  ['writ', apply, {}],
  ['earlier-writ', (manifest) => kubectlApply(manifest, '--server-side', '--field-manager=writ'), {}],
  ['kubectl', kubectlApply, { adopt: true }],
  ['kubectl-server', (manifest) => kubectlApply(manifest, '--server-side'), { adopt: true }],
])('a key that is dropped from the stringData of a Secret made by %s goes', async (name, make, options) => {
  await make(object('Secret', name, { stringData: { kept: 'é', dropped: 'old' } }));
  const { after } = await apply(object('Secret', name, { stringData: { kept: 'é' } }), options);
  expect(after).toMatch(/^data:\n {2}kept: \(hidden\)\nkind/m);
  const { data, metadata } = await live(`secret/${name}`);
  expect([data, metadata.annotations]).toEqual([{ kept: 'w6k=' }, undefined]);
});

test("stringData overwrites a key of another tool's, and leaves its other keys", async () => {
  await cluster.kubectl('create', 'secret', 'generic', 'made', '--from-literal=a=1', '--from-literal=b=1');
  await apply(object('Secret', 'made', { stringData: { a: '2' } }));
  expect((await live('secret/made')).data).toEqual({ a: btoa('2'), b: btoa('1') });
});

test('repeated keys and file modes mean what they do to kubectl', async () => {
  const pod = (name) => `
apiVersion: v1
kind: Pod
metadata: {name: ${name}, labels: {first: a}, labels: {mode: "0400", tier: a, tier: b}}
spec:
  containers: [{name: main, image: api}]
  volumes:
    - {name: a, secret: {secretName: a, defaultMode: 0400, items: [{key: a, path: a, mode: 0o440}]}}
    - {name: b, projected: {defaultMode: 420, sources: [{configMap: {name: b, items: [{key: b, path: b, mode: 0755}]}}]}}
    - {name: c, csi: {driver: c, volumeAttributes: {defaultMode: "0400"}}}`;
  await kubectlApply(pod('theirs'));
  await apply(pod('text'));
  // As a capability hands on a manifest that is written inline.
  await apply(pod('inline').replace(/ode: (0\w+)/g, 'ode: "$1"'));
  const read = async (name) => live(`pod/${name}`).then(({ metadata, spec }) => [metadata.labels, spec.volumes]);
  expect(await read('text')).toEqual(await read('theirs'));
  expect(await read('inline')).toEqual(await read('theirs'));
});

test.each([
  '{token: admin-dummy-token, as-user-extra: {}, as-groups: [], exec: null, auth-provider: null, username: ""}',
  '{token: nobody-dummy-token, token: admin-dummy-token}',
  '{<<: {token: admin-dummy-token}}',
  '{token: admin-dummy-token, as: ci, as-groups: ["system:masters"], as-user-extra: {example.com/why: [deploy]}}',
])('the kubeconfig user %s is the same as to kubectl', async (user) => {
  const ca = btoa(readFileSync(join(cluster.dir, 'certs/apiserver.crt'), 'utf8'));
  const variables = envWith(`current-context: gone
clusters: [{name: it, cluster: {server: "${cluster.server}", certificate-authority-data: ${ca}}}]
users: [{name: it, user: ${user}}]
contexts: [{name: it, context: {cluster: it, user: it}}]
current-context: it
---
`);
  const { host } = driver(variables);
  const { body } = await host.rest((await kubernetesProvider.connect(host, {})).rest)({
    method: 'POST',
    url: '/apis/authentication.k8s.io/v1/selfsubjectreviews',
    body: { apiVersion: 'authentication.k8s.io/v1', kind: 'SelfSubjectReview' },
  });
  const theirs = await cluster.kubectl('auth', 'whoami', '-ojson', `--kubeconfig=${variables.KUBECONFIG}`);
  expect(body.status).toEqual(JSON.parse(theirs).status);
});
