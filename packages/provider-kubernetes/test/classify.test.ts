import { loopback } from '@writ/testbed';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { kubernetesProvider as provider } from '../src/index.ts';
import { driver, envWith, kubeconfig } from './harness.ts';

async function setUp() {
  const { url } = await loopback(() => ({ body: { items: [] } }));
  return { url, host: driver(envWith(kubeconfig(`${url}/prefix`))).host };
}

const told = (actions) =>
  actions.map(({ effect, operation, resource = '?' }) => `${effect} ${operation} ${resource}`).join(', ');

test.each([
  ['get pods', 'read list test/web/pod/*'],
  ['get pods -A', 'read list ?'],
  ['-n db get Deployments.apps api -oyaml', 'read get test/db/deployment/api'],
  ['describe no/a -n=db', 'read get test/-/node/a'],
  ['logs -f api -c main', 'read logs test/web/pod/api'],
  ['logs deploy/api', 'read logs ?'],
  ['scale --replicas 3 sts/db --namespace=a --namespace b', 'write scale test/b/statefulset/db'],
  ['rollout -n db undo deploy api', 'write rollout undo test/db/deployment/api'],
  ['set image deploy/api main=api:2', 'write apply test/web/deployment/api'],
  ['label pod a tier- app=b', 'write apply test/web/pod/a'],
  ['apply -f app.yaml', 'write apply ?'],
  ['apply -Rf app --prune', 'write apply ?, destroy delete ?'],
  ['replace --force -f app.yaml', 'write apply ?, destroy delete ?'],
  ['delete po,svc a', 'destroy delete test/web/pod/a, destroy delete test/web/service/a'],
  ['delete ns db', 'destroy delete test/db/namespace/db'],
  ['delete pods --all', 'destroy delete ?'],
  ['delete pod a --context other', 'destroy delete ?'],
  ['delete pod --novel -n db a', 'destroy delete ?'],
  ['delete unheard-of a', 'destroy delete ?'],
  ['--novel get delete pod a', 'destroy get ?'],
  ['--all events delete', 'destroy events ?'],
  ['-Al delete get pods', 'destroy get ?'],
  ['--disable-compression -ndb get pods', 'read list test/db/pod/*'],
  ['get pods --kubeconfig other', 'destroy get ?'],
  ['get pods -s127.0.0.1:9', 'destroy get ?'],
  ['create token deployer', 'destroy apply ?'],
  ['exec a -- get', 'destroy exec ?'],
  ['config view --raw', 'destroy config ?'],
  ['delete pod a --dry-run=client', 'read delete --dry-run ?'],
  ['delete pod a --dry-run=client --dry-run=none', 'destroy delete test/web/pod/a'],
  ['delete pod a --novel --dry-run=client', 'destroy delete ?'],
  ['drain --help', 'read help ?'],
  ['exec a -- rm --help', 'destroy exec ?'],
  ['kustomize overlay', 'read kustomize ?'],
  ['kustomize overlay --enable-exec', 'destroy kustomize ?'],
  ['drain a', 'destroy drain ?'],
  ['version --client', 'read version ?'],
])('kubectl %s is %s', async (line, expected) => {
  expect(told(await provider.programs.kubectl(line.split(' '), (await setUp()).host))).toBe(expected);
});

test.each([
  ['GET /version', 'read api-resources ?'],
  ['GET /api/v1/namespaces/db/pods', 'read list test/db/pod/*'],
  ['GET /api/v1/pods', 'read list ?'],
  ['GET /api/v1/namespaces/db/pods/a/log', 'read logs test/db/pod/a'],
  ['PUT /apis/apps/v1/namespaces/db/deployments/a/scale', 'write scale test/db/deployment/a'],
  ['PATCH /apis/apps/v1/namespaces/db/deployments/a/', 'write apply test/db/deployment/a'],
  ['delete /api/v1/namespaces/db', 'destroy delete test/db/namespace/db'],
  ['DELETE /api/v1/namespaces/db/pods', 'destroy delete ?'],
  ['POST /api/v1/namespaces/db/pods/a/eviction', 'destroy delete test/db/pod/a'],
  ['PUT /api/v1/namespaces/db/finalize', 'destroy request ?'],
  ['GET /api/v1/namespaces/db/pods/a/exec', 'destroy request ?'],
  ['GET /api/v1/namespaces/db/pods/a%2Fexec', 'destroy request ?'],
])('the request %s is %s', async (line, expected) => {
  const { url, host } = await setUp();
  const [method, path] = line.split(' ');
  expect(told(await provider.classifyRequest({ method, url: `${url}/prefix${path}` }, host))).toBe(expected);
});

test('a request to another origin is not claimed', async () => {
  expect(
    await provider.classifyRequest({ method: 'GET', url: 'http://127.0.0.1:9/api' }, (await setUp()).host),
  ).toBeUndefined();
});

const seeded = { seed: Number(process.env.WRIT_FUZZ_SEED ?? 7), numRuns: Number(process.env.WRIT_FUZZ_RUNS ?? 300) };

test('no flags around a delete make it less than destroy', async () => {
  const { host } = driver({});
  const flag = fc.constantFrom(
    ['-n', 'get'],
    ['-nget'],
    ['--novel', 'get'],
    ['--novel=get'],
    ['-Al', 'get'],
    ['--all'],
    ['-v', '3'],
  );
  const flags = fc.array(flag, { maxLength: 3 }).map((each) => each.flat());
  await fc.assert(
    fc.asyncProperty(flags, flags, fc.array(fc.string(), { maxLength: 3 }), async (before, after, rest) => {
      const actions = await provider.programs.kubectl([...before, 'delete', ...after, ...rest], host);
      return actions.length > 0 && actions.every(({ effect }) => effect === 'destroy');
    }),
    seeded,
  );
});
