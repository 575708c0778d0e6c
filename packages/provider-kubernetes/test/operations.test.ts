import { loopback } from '@writ/testbed';
import { expect, test } from 'vitest';
import { driver, envWith, kubeconfig } from './harness.ts';

async function serving(handle) {
  const { url, requests } = await loopback(handle);
  return { requests, ...driver(envWith(kubeconfig(url))) };
}

const configMap = (name, metadata = {}) => ({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name, ...metadata } });

test('a list follows continue past an empty page, and stops at a limit', async () => {
  const pages = { first: [['a'], 'second'], second: [[], 'third'], third: [['b']] };
  const { run, requests } = await serving(({ query }) => {
    const [names, next] = pages[query.continue ?? 'first'];
    return {
      body: { metadata: { continue: next }, items: names.map((name) => ({ metadata: { name, managedFields: [] } })) },
    };
  });
  expect(await run('list', { kind: 'cm', selector: 'a=b' })).toEqual([configMap('a'), configMap('b')]);
  expect(requests[2]).toMatchObject({
    path: '/api/v1/namespaces/web/configmaps',
    query: { labelSelector: 'a=b' },
    headers: { authorization: 'Bearer dummy-token' },
  });
  expect(await run('list', { kind: 'cm', limit: 1, allNamespaces: true })).toEqual([configMap('a')]);
  expect(requests.slice(3)).toMatchObject([{ path: '/api/v1/configmaps', query: { limit: '1' } }]);
});

test('a list whose pages have expired is read again in one piece', async () => {
  const { run } = await serving(({ query }) => {
    if (query.continue) return { status: 410, body: { reason: 'Expired' } };
    const items = query.limit ? [configMap('old')] : [configMap('a'), configMap('b')];
    return { body: { metadata: { continue: query.limit && 'next' }, items } };
  });
  expect(await run('list', { kind: 'cm' })).toEqual([configMap('a'), configMap('b')]);
});

test('kinds are found on a server without aggregated discovery, though one group cannot be read', async () => {
  const widgets = { resources: [{ name: 'widgets', kind: 'Widget', namespaced: false }] };
  const replies = {
    '/api': { versions: [] },
    '/apis': { groups: ['a.io', 'b.io', 'down.io'].map((name) => ({ versions: [{ groupVersion: `${name}/v2` }] })) },
    '/apis/a.io/v2': widgets,
    '/apis/b.io/v2': widgets,
    '/apis/b.io/v2/widgets/x': configMap('x'),
  };
  const { prepare, run } = await serving(({ path }) =>
    replies[path] ? { body: replies[path] } : { status: 403, body: {} },
  );
  const get = await prepare('get', { kind: 'Widgets.b.io/x' });
  expect(get.resources).toEqual(['test/-/widget.b.io/x']);
  expect(await get.perform()).toEqual(configMap('x'));
  await expect(run('get', { kind: 'widget/x' })).rejects.toMatchObject({
    data: { hint: 'Write one of: widget.a.io, widget.b.io.' },
  });
  await expect(run('get', { kind: 'wigdet/x' })).rejects.toMatchObject({
    code: 'not_found',
    data: { hint: 'Did you mean "widget"?' },
  });
});

test('policy sees each object of a manifest, wherever and however it is written', async () => {
  const { prepare } = await serving(() => ({ status: 500 }));
  const role = {
    apiVersion: 'rbac.authorization.k8s.io/v1',
    kind: 'ClusterRole',
    metadata: { name: 'c', namespace: 'web' },
  };
  const objects = [configMap('a'), configMap('b', { namespace: 'kube-system' }), role];
  const text = `---\n${objects.map((each) => JSON.stringify(each)).join('\n---\n')}\n---\n`;
  for (const manifest of [objects, { kind: 'List', items: objects }, text]) {
    expect((await prepare('apply', { manifest })).resources).toEqual([
      'test/web/configmap/a',
      'test/kube-system/configmap/b',
      'test/-/clusterrole/c',
    ]);
  }
});

test.each([
  ['apply', { manifest: 'deploy/app.yaml' }, 'is not a map'],
  ['apply', { manifest: '# nothing' }, 'holds no object'],
  ['apply', { manifest: 'a: [1' }, 'not valid YAML'],
  ['apply', { manifest: [configMap('a'), configMap(7)] }, 'object 2 of the manifest needs metadata.name'],
  ['apply', { manifest: [configMap('a'), configMap('a', { namespace: 'web' })] }, 'web/configmap/a twice'],
  ['apply', { manifest: configMap('a', { namespace: 'web/../other' }) }, 'cannot be a Kubernetes name'],
  ['delete', { kind: 'pod', name: '..' }, 'cannot be a Kubernetes name'],
  ['delete', { kind: 'pod/a/exec' }, 'cannot be a Kubernetes name'],
  ['delete', { kind: 'pods' }, 'no name was given'],
  ['get', { kind: 'pod/a', name: 'b' }, 'named twice'],
  ['rollout restart', { kind: 'svc/a' }, 'service/a has no rollouts'],
])('%s %j is refused before any request', async (name, params, words) => {
  const { run, requests } = await serving(() => ({ body: {} }));
  await expect(run(name, params)).rejects.toMatchObject({ code: 'invalid', message: expect.stringContaining(words) });
  expect(requests).toEqual([]);
});

test('a server error during apply has an unknown outcome, and during its dry run does not', async () => {
  const { prepare } = await serving(({ method }) => ({
    status: method === 'GET' ? 404 : 500,
    body: { message: 'etcd' },
  }));
  const apply = await prepare('apply', { manifest: configMap('a') });
  await expect(apply.preview()).rejects.toMatchObject({ code: 'server_error', outcomeUnknown: false });
  await expect(apply.perform()).rejects.toMatchObject({ code: 'server_error', outcomeUnknown: true });
});

test('a restart that another has followed is unclear, not absent', async () => {
  let metadata = { name: 'a' };
  const { prepare } = await serving(({ method, body }) => {
    if (method === 'PATCH') metadata = body.metadata;
    return { body: { kind: 'Deployment', metadata, spec: {} } };
  });
  const ours = await prepare('rollout restart', { kind: 'deploy/a' });
  await ours.perform();
  await (await prepare('rollout restart', { kind: 'deploy/a' })).perform();
  expect(await ours.find()).toMatchObject({ state: 'unclear' });
});

const stalled = [{ type: 'Progressing', reason: 'ProgressDeadlineExceeded', message: 'timed out' }];

test.each([
  [
    'Deployment',
    { observedGeneration: 1, conditions: stalled },
    { failed: false, message: 'the controller has not seen the change yet' },
  ],
  ['Deployment', { conditions: stalled }, { failed: true, message: 'timed out' }],
  [
    'Deployment',
    { replicas: 3, updatedReplicas: 2, availableReplicas: 2 },
    { message: 'old pods are still running: 1' },
  ],
  ['Deployment', { replicas: 2, updatedReplicas: 2, availableReplicas: 2 }, { done: true }],
  ['StatefulSet', { updatedReplicas: 1, readyReplicas: 2 }, { done: true }],
  ['DaemonSet', { desiredNumberScheduled: 3, updatedNumberScheduled: 3 }, { message: '0 of 3 pods are available' }],
])('a %s with the status %j reads %j', async (kind, status, expected) => {
  const spec = { replicas: 2, updateStrategy: { rollingUpdate: { partition: 1 } } };
  const body = { kind, metadata: { generation: 2 }, spec, status: { observedGeneration: 2, ...status } };
  const { run } = await serving(() => ({ body }));
  expect(await run('rollout status', { kind, name: 'a', wait: false })).toMatchObject({ done: false, ...expected });
});

test('a failure that the controller carries over to a rollback does not fail it', async () => {
  const statuses = [
    { replicas: 2, updatedReplicas: 1, availableReplicas: 1, conditions: stalled },
    { replicas: 1, updatedReplicas: 1, availableReplicas: 1 },
  ];
  const { run } = await serving(() => ({
    body: { kind: 'Deployment', metadata: {}, spec: {}, status: statuses.shift() },
  }));
  expect(await run('rollout status', { kind: 'deploy/a' })).toMatchObject({ done: true });
});

test('a rollout that waits for its pods to be deleted fails without waiting for them', async () => {
  const spec = { updateStrategy: { type: 'OnDelete' } };
  const { run } = await serving(() => ({ body: { kind: 'StatefulSet', metadata: {}, spec } }));
  await expect(run('rollout status', { kind: 'sts/a' })).rejects.toThrow('OnDelete');
});

test("the cluster takes a log's tail, unless the lines are counted after grep", async () => {
  const { run, requests } = await serving((_, response) => void response.end('error 1\nERROR 2\nfine\n'));
  expect(await run('logs', { pod: 'web', grep: 'error', tail: 1 })).toEqual({ text: 'ERROR 2\n' });
  await run('logs', { pod: 'web', tail: 1 });
  expect(requests.map(({ query }) => query.tailLines)).toEqual([undefined, '1']);
});
