import { cleanEnv, scratch } from '@writ/testbed';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { startCluster, workload } from '../../provider-kubernetes/test/cluster.ts';
import { createWrit } from '../src/index.ts';

let cluster: Awaited<ReturnType<typeof startCluster>>;
beforeAll(async () => {
  cluster = await startCluster();
});
afterAll(() => cluster?.stop());

const CHARTER = `
policy:
  rules:
    - {ask: kubernetes apply, resource: admin/default/deployment/*}
    - {deny: kubernetes delete, resource: admin/default/configmap/kept}
`;

const DEPLOY = `
inputs:
  manifest: {type: object}
steps:
  - id: apply
    provider: kubernetes
    args: apply
    with:
      manifest: \${inputs.manifest}
  - steps:
      - id: status
        provider: kubernetes
        args: rollout status deploy/api
    onFailure:
      - id: undo
        provider: kubernetes
        args: rollout undo deploy/api
`;

function open(files = {}) {
  const cwd = scratch({ 'writ.yaml': CHARTER, 'capabilities/roll.yaml': DEPLOY, ...files });
  const writ = createWrit({ cwd, env: cleanEnv({ KUBECONFIG: cluster.kubeconfig }) });
  onTestFinished(() => writ.close());
  return writ;
}

const step = ({ data }, id) => data.steps.find((each) => each.id === id);
const live = (field) => cluster.kubectl('get', 'deploy/api', '--ignore-not-found', `-ojsonpath={${field}}`);
const liveImage = () => live('.spec.template.spec.containers[0].image');

test('a deployment is planned, approved, left alone when unchanged, and undone when its rollout fails', async () => {
  const writ = open();
  const deploy = (image, spec) => ({ capability: 'roll', inputs: { manifest: workload(image, spec) } });

  const waiting = await writ.run(deploy('api:1'));
  expect(waiting.data).toMatchObject({ status: 'waiting', waiting: [{ step: 'apply', reason: 'approval' }] });
  expect(await liveImage()).toBe('');
  const [approved] = await Promise.all([writ.approve({ run: waiting.data.id }), cluster.startPods('default', 'api:1')]);
  expect(approved).toMatchObject({ error: null, data: { status: 'succeeded' } });
  expect(step(approved, 'apply').output.changed).toBe(true);

  const version = await live('.metadata.resourceVersion');
  const again = await writ.run({ ...deploy('api:1'), yes: true });
  expect(step(again, 'apply')).toMatchObject({ status: 'succeeded', output: { changed: false } });
  expect(await live('.metadata.resourceVersion')).toBe(version);

  const broken = deploy('api:broken', { progressDeadlineSeconds: 1 });
  const plan = await writ.plan(broken);
  expect(step(plan, 'status').state).toBe('later');
  expect(step(plan, 'apply')).toMatchObject({
    verdict: 'ask',
    changes: [
      {
        subject: 'admin/default/deployment/api',
        before: expect.stringContaining('image: api:1\n'),
        after: expect.stringContaining('image: api:broken\n'),
      },
    ],
  });
  expect(await liveImage()).toBe('api:1');

  const failed = await writ.run({ ...broken, yes: true });
  expect(failed.data.status).toBe('failed');
  expect(step(failed, 'status').error.message).toContain('the rollout of deployment/api failed');
  expect(step(failed, 'undo')).toMatchObject({ status: 'succeeded', output: { revision: 1 } });
  expect(await liveImage()).toBe('api:1');

  // Both the apply and the "rollout undo" after it go back.
  const { data: undone } = await writ.undo({ run: failed.data.id, yes: true });
  expect(undone).toMatchObject({ left: [], undone: [{ action: 'kubernetes apply' }, { action: 'kubernetes apply' }] });
  expect([await liveImage(), await live('.spec.progressDeadlineSeconds')]).toEqual(['api:1', '600']);

  expect((await writ.audit.verify()).data.problems).toEqual([]);
  expect(JSON.stringify(await Array.fromAsync(writ.audit.export()))).not.toContain('admin-dummy-token');
});

test('the built-in deploy undoes a rollout that fails', async () => {
  await cluster.kubectl('create', 'namespace', 'web');
  const writ = open({
    'good.json': JSON.stringify(workload('api:1')),
    'broken.json': JSON.stringify(workload('api:broken', { progressDeadlineSeconds: 1 })),
  });
  const deploy = (file) =>
    writ.run({ capability: 'deploy', inputs: { file, workload: 'deploy/api', context: 'admin', namespace: 'web' } });
  const [first] = await Promise.all([deploy('good.json'), cluster.startPods('web', 'api:1')]);
  expect(first).toMatchObject({ error: null, data: { outputs: { changed: true } } });

  const failed = await deploy('broken.json');
  expect(failed.error.message).toContain('the rollout of deployment/api failed');
  expect(step(failed, 'undo').status).toBe('succeeded');
  expect(await cluster.kubectl('get', 'deploy/api', '-nweb', '-ojsonpath={..image}')).toBe('api:1');
});

test('the built-in deploy takes over from kubectl apply, and its hint for a conflict works', async () => {
  await cluster.kubectl('create', 'namespace', 'old');
  const manifest = (spec, stringData) =>
    [
      workload('api:1', { replicas: 0, ...spec }),
      { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'db' }, stringData },
    ]
      .map((each) => JSON.stringify(each))
      .join('\n---\n');
  const before = scratch({ 'api.yaml': `---\n${manifest({ minReadySeconds: 5 }, { kept: 'a', dropped: 'b' })}` });
  await cluster.kubectl('apply', '-nold', '-f', before);
  await cluster.kubectl('set', 'image', '-nold', 'deploy/api', 'main=api:fix');
  const writ = open({ 'api.yaml': manifest({}, { kept: 'a' }) });
  const inputs = { file: 'api.yaml', workload: 'deploy/api', context: 'admin', namespace: 'old' };

  const { error } = await writ.run({ capability: 'deploy', inputs });
  expect(error).toMatchObject({ code: 'conflict', hint: expect.stringContaining('force=true') });
  expect((await writ.run({ capability: 'deploy', inputs: { ...inputs, force: 'true' } })).error).toBeNull();
  const fields = '-ojsonpath={..image} {..minReadySeconds} {..data}';
  expect(await cluster.kubectl('get', '-nold', 'deploy/api', 'secret/db', fields)).toBe('api:1  {"kept":"YQ=="}');
});

test('a refusal by RBAC reads forbidden', async () => {
  const { error } = await open().run({ operation: 'kubernetes list', args: ['pods', 'context=nobody'] });
  expect(error).toMatchObject({ code: 'forbidden', message: expect.stringContaining('User "nobody" cannot list') });
});

test('one rule stops a delete, however it is spelled', async () => {
  const writ = open();
  await cluster.kubectl('create', 'configmap', 'kept');
  const steps = [
    { provider: 'kubernetes', args: 'delete cm/kept' },
    { provider: 'kubernetes', args: 'delete ConfigMaps kept namespace=default' },
    { run: 'kubectl delete -n default configmaps kept' },
  ];
  for (const each of steps) {
    const { error } = await writ.run({ text: JSON.stringify({ steps: [each] }), file: 'delete.yaml', yes: true });
    expect(error.code).toBe('denied');
  }
  const read = await writ.run({ text: 'steps: [{id: get, run: kubectl get cm/kept -oname}]', file: 'get.yaml' });
  expect(step(read, 'get').output.stdout).toBe('configmap/kept\n');
});

const configMap = (name, data) => JSON.stringify({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name }, data });
const secret = (password) =>
  JSON.stringify({ apiVersion: 'v1', kind: 'Secret', metadata: { name: 'db' }, stringData: { password } });

/** Deploys folders of a scratch project into a new namespace. */
async function deploying(namespace, files) {
  await cluster.kubectl('create', 'namespace', namespace);
  const writ = open(files);
  return {
    writ,
    deploy: (file, more = {}) =>
      writ.run({
        capability: 'deploy',
        inputs: { file, workload: 'deploy/api', context: 'admin', namespace, ...more },
        yes: true,
      }),
    get: (what, field) => cluster.kubectl('get', what, '-n', namespace, '--ignore-not-found', `-ojsonpath={${field}}`),
  };
}

test('a failed deploy of a folder puts back every object, not only the image', async () => {
  const { writ, deploy, get } = await deploying('shop', {
    'v1/api.json': JSON.stringify(workload('api:1')),
    'v1/config/app.yaml': configMap('app', { mode: 'old', dropped: 'x' }),
    'v1/db.yaml': secret('first-Pa55word'),
    'v2/api.json': JSON.stringify(workload('api:broken', { progressDeadlineSeconds: 1 })),
    'v2/app.yaml': configMap('app', { mode: 'new', added: 'y' }),
    'v2/db.yaml': secret('second-Pa55word'),
    'v2/extra.yaml': configMap('extra', {}),
    'v3/api.json': JSON.stringify(workload('api:1')),
    'v3/app.yaml': configMap('app', { mode: 'old' }),
  });
  const [first] = await Promise.all([deploy('v1'), cluster.startPods('shop', 'api:1')]);
  expect(first.error).toBeNull();

  const { data, error } = await deploy('v2');
  expect(error.message).toContain('the rollout of deployment/api failed');
  expect(data).toMatchObject({ left: [], undone: { length: 4 } });
  expect(await get('deploy/api', '..image')).toBe('api:1');
  expect(JSON.parse(await get('cm/app', '.data'))).toEqual({ mode: 'old', dropped: 'x' });
  expect(atob(await get('secret/db', '.data.password'))).toBe('first-Pa55word');
  expect(await get('cm/extra', '.metadata.name')).toBe('');
  const record = JSON.stringify(await Array.fromAsync(writ.audit.export()));
  for (const spelling of ['first-Pa55word', btoa('first-Pa55word')]) expect(record).not.toContain(spelling);

  // What the rollback has put back is still Writ's to drop.
  expect((await deploy('v3')).error).toBeNull();
  expect(JSON.parse(await get('cm/app', '.data'))).toEqual({ mode: 'old' });
});

test('a kustomization is pruned, and an undo brings back what nobody has changed since', async () => {
  const api = JSON.stringify(workload('api:1', { replicas: 0 }));
  const generating = (mode) =>
    `resources: [api.json, app.yaml]\nconfigMapGenerator: [{name: gen, literals: [mode=${mode}]}]`;
  const version = (mode) => ({
    [`${mode}/api.json`]: api,
    [`${mode}/app.yaml`]: configMap('app', { mode }),
    [`${mode}/kustomization.yaml`]: generating(mode),
  });
  const { writ, deploy, get } = await deploying('tidy', { ...version('one'), ...version('two') });
  await cluster.kubectl('create', 'configmap', 'foreign', '-ntidy', '--from-literal=mode=foreign');
  const modes = async () => (await get('cm', '.items[*].data.mode')).trim();
  expect((await deploy('one', { prune: true })).error).toBeNull();
  expect((await deploy('two/kustomization.yaml', { prune: true })).error).toBeNull();
  expect(await modes()).toBe('two foreign two');

  await cluster.kubectl('patch', 'cm/app', '-ntidy', '-p{"data": {"mode": "theirs"}}');
  const { data } = await writ.undo({ run: 'last' });
  expect(data.left).toMatchObject([
    { subject: 'admin/tidy/configmap/app', reason: expect.stringContaining('data.mode') },
  ]);
  expect(await modes()).toBe('theirs foreign one');
});

test('an apply that fails halfway is rolled back, and so is a scale', async () => {
  const { writ, deploy, get } = await deploying('half', {
    'api.json': JSON.stringify(workload('api:1', { replicas: 0 })),
  });
  await deploy('api.json');
  const lost = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'lost', namespace: 'half' }, data: {} };
  const service = (name) => ({
    apiVersion: 'v1',
    kind: 'Service',
    metadata: { name },
    spec: { type: 'NodePort', ports: [{ port: 80, nodePort: 30080 }] },
  });
  const steps = [
    { provider: 'kubernetes', args: 'scale deploy/api replicas=2 namespace=half' },
    // Each passes a dry run, and the second cannot have the port.
    { provider: 'kubernetes', args: 'apply namespace=half', with: { manifest: [lost, service('a'), service('b')] } },
  ];
  const { data } = await writ.run({ text: JSON.stringify({ rollback: true, steps }) });
  expect(data.undone.map(({ action }) => action)).toEqual([
    null,
    'kubernetes delete',
    'kubernetes delete',
    'kubernetes scale',
  ]);
  expect([
    await get('cm/lost', '.kind'),
    await get('svc/a', '.kind'),
    await get('deploy/api', '.spec.replicas'),
  ]).toEqual(['', '', '0']);
});
