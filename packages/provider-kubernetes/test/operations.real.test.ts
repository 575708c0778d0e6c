import { afterAll, beforeAll, expect, test } from 'vitest';
import { kubernetesProvider } from '../src/index.ts';
import { startCluster, workload } from './cluster.ts';
import { driver } from './harness.ts';

let cluster: Awaited<ReturnType<typeof startCluster>>;
beforeAll(async () => {
  cluster = await startCluster();
});
afterAll(() => cluster?.stop());

const asAdmin = () => driver({ KUBECONFIG: cluster.kubeconfig });
const object = (kind, name, rest = {}) => ({ apiVersion: 'v1', kind, metadata: { name }, ...rest });

const SHOP = `
apiVersion: example.com/v1
kind: Cactus
metadata: {name: tall, namespace: shop}
spec: {mode: 0644, planted: 2020-01-02}
---
apiVersion: v1
kind: Service
metadata: {name: front, namespace: shop}
spec: {ports: [{port: 80}]}
---
apiVersion: v1
kind: Namespace
metadata: {name: shop}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: cacti.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Cactus, plural: cacti, shortNames: [cac]}
  versions:
    - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
`;

test('one manifest makes a namespace, a definition and their objects, which every spelling then finds', async () => {
  const { prepare, host } = asAdmin();
  const resource = 'admin/shop/cactus.example.com/tall';
  const apply = await prepare('apply', { manifest: SHOP });
  expect(apply.resources).toEqual([
    resource,
    'admin/shop/service/front',
    'admin/shop/namespace/shop',
    'admin/-/customresourcedefinition/cacti.example.com',
  ]);
  expect((await apply.preview()).changes.map(({ before }) => before)).toEqual([null, null, null, null]);
  expect(await apply.perform()).toMatchObject({ changed: true });
  expect(await apply.preview()).toMatchObject({ changes: [], output: { changed: false } });

  for (const kind of ['cac', 'Cactus', 'cacti.example.com', 'cacti.v1.example.com']) {
    const get = await prepare('get', { kind, name: 'tall', namespace: 'shop' });
    expect(get.resources).toEqual([resource]);
    expect((await get.perform()).spec).toEqual({ mode: 0o644, planted: '2020-01-02' });
  }
  const url = `${cluster.server}/apis/example.com/v1/namespaces/shop/cacti/tall`;
  const deletion = { operation: 'delete', effect: 'destroy', resource };
  expect(await kubernetesProvider.programs.kubectl(['delete', '-nshop', 'cac/tall'], host)).toEqual([deletion]);
  expect(await kubernetesProvider.classifyRequest({ method: 'DELETE', url }, host)).toContainEqual(deletion);
});

test("a Secret's values reach the cluster, and no diff, output or error", async () => {
  const { prepare, run } = asAdmin();
  const secret = (password) => object('Secret', 'db', { stringData: { user: 'same-user', password } });
  await run('apply', { manifest: secret('old-password') });
  const apply = await prepare('apply', { manifest: secret('new-password') });
  const preview = await apply.preview();
  expect(preview.changes[0].after).toContain('password: (hidden, changed)\n  user: (hidden)\n');
  const refusal = await run('apply', { manifest: secret(987654321) }).catch((error) => error.data);
  expect(refusal.code).toBe('unprocessable');
  const seen = JSON.stringify([preview, refusal, await apply.perform(), await run('list', { kind: 'secrets' })]);
  for (const value of ['old-password', 'new-password', btoa('old-password'), btoa('new-password'), '987654321']) {
    expect(seen).not.toContain(value);
  }
  expect(atob(await cluster.kubectl('get', 'secret/db', '-ojsonpath={.data.password}'))).toBe('new-password');
  expect((await apply.preview()).changes).toEqual([]);
});

test("another tool's field is a conflict until it is forced, and an unknown field is refused", async () => {
  const { run } = asAdmin();
  await cluster.kubectl('create', 'configmap', 'theirs', '--from-literal=a=1');
  const manifest = object('ConfigMap', 'theirs', { data: { a: '2' } });
  await expect(run('apply', { manifest })).rejects.toMatchObject({ code: 'conflict' });
  expect(await run('apply', { manifest, force: true })).toMatchObject({ changed: true });
  await expect(run('apply', { manifest: { ...manifest, dta: {} } })).rejects.toMatchObject({
    code: 'unprocessable',
    message: expect.stringContaining('dta'),
  });
});

test('a delete is found by its probe, and never reaches a successor of the same name', async () => {
  const { prepare, run } = asAdmin();
  const manifest = object('ConfigMap', 'brief');
  await run('apply', { manifest });
  const deletion = await prepare('delete', { kind: 'cm/brief' });
  expect(await deletion.find()).toEqual({ state: 'absent' });
  const output = await deletion.perform();
  expect(await run('get', { kind: 'cm/brief' })).toBeNull();
  await expect(run('delete', { kind: 'cm/brief' })).rejects.toMatchObject({ code: 'not_found' });
  expect(await run('delete', { kind: 'cm/brief', ignoreMissing: true })).toEqual({ deleted: false });
  await run('apply', { manifest });
  expect(await deletion.find()).toEqual({ state: 'landed', output });
  await expect(deletion.perform()).rejects.toMatchObject({ code: 'conflict' });
});

test('text keeps the characters that the server, reading the body as YAML, would refuse or fold', async () => {
  const data = { text: 'a\x7f\x85b\x9f\u2028 c\uffff\u{1f600}' };
  const { value } = await asAdmin().run('apply', { manifest: object('ConfigMap', 'odd', { data }) });
  expect(value[0].data).toEqual(data);
});

test.each(['Deployment', 'StatefulSet'])(
  'a %s is rolled out, undone, scaled, restarted and applied again',
  async (kind) => {
    const { prepare, run } = asAdmin();
    const target = { kind, name: 'api' };
    const image = async () => (await run('get', target)).spec.template.spec.containers[0].image;
    await run('apply', { manifest: workload(`${kind}:1`, { replicas: 1 }, kind) });
    await cluster.startPods('default', `${kind}:1`);
    expect(await run('rollout status', target)).toMatchObject({ done: true, available: 1 });
    await expect(run('rollout undo', target)).rejects.toThrow('no earlier revision');
    const [pod] = await run('list', { kind: 'po', selector: `app=${kind.toLowerCase()}` });
    expect(await run('logs', { pod: pod.metadata.name, tail: 5, since: '1m' })).toEqual({ text: '' });

    await run('apply', { manifest: workload(`${kind}:2`, { replicas: 1 }, kind) });
    // The controller records the new revision, and only then is there one to go back from.
    const isSeen = ({ metadata, status }) => status.observedGeneration === metadata.generation;
    await expect.poll(async () => isSeen(await run('get', target)), { timeout: 60_000 }).toBe(true);
    await expect(run('rollout status', { ...target, within: '1s' })).rejects.toMatchObject({ code: 'timeout' });
    for (const name of ['rollout undo', 'rollout restart']) {
      const write = await prepare(name, target);
      expect(await write.find()).toEqual({ state: 'absent' });
      const output = await write.perform();
      expect(await write.find()).toEqual({ state: 'landed', output });
      expect(await image()).toBe(`${kind}:1`);
    }

    const scale = await prepare('scale', { ...target, replicas: 0 });
    expect((await scale.preview()).changes).toMatchObject([{ before: 'replicas: 1\n', after: 'replicas: 0\n' }]);
    await scale.perform();
    expect(await scale.preview()).toEqual({ changes: [], output: { replicas: 0 } });
    await run('apply', { manifest: workload(`${kind}:3`, { replicas: 1 }, kind) });
    expect(await image()).toBe(`${kind}:3`);
  },
);
