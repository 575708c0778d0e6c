import { execFile } from 'node:child_process';
import { loopback, scratch } from '@writ/testbed';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { kubernetesProvider as provider } from '../src/index.ts';
import { driver, envWith, kubeconfig } from './harness.ts';

const seeded = { seed: Number(process.env.WRIT_FUZZ_SEED ?? 7), numRuns: Number(process.env.WRIT_FUZZ_RUNS ?? 60) };

const phrases = (text) => fc.constantFrom(...text.split(/,\s*/).map((each) => each.split(' ')));
const flag = phrases(`--all, --all, -A, -Al, -l, -n, -n db, -ndb, --namespace, -v, --force, --now, --wait, -R, -o, --,
  --ignore-not-found, --disable-compression, --match-server-version=false, --novel`);
const line = fc
  .tuple(
    fc.shuffledSubarray([['delete'], ['get'], ['events'], ['describe']], { minLength: 1, maxLength: 2 }),
    fc.array(flag, { maxLength: 2 }),
    phrases('pods, pods a, pod/a, events, -A'),
    fc.array(flag, { maxLength: 1 }),
  )
  .map(([verbs, before, objects, after]) => [...before, ...verbs, objects, ...after].flat());

/** Lines on which a reader that knows each flag finds another verb than kubectl does. */
const TRAPS = ['--all events delete', '-Al delete get pods', 'delete pods a', 'get pods'].map((each) => [
  each.split(' '),
]);

function answer({ method, path, query }) {
  const resources = ['Pod', 'Event'].map((kind) => ({ name: `${kind.toLowerCase()}s`, kind, namespaced: true }));
  if (path === '/api') return { body: { kind: 'APIVersions', versions: ['v1'] } };
  if (path === '/apis') return { body: { kind: 'APIGroupList', groups: [] } };
  if (path === '/api/v1') return { body: { kind: 'APIResourceList', groupVersion: 'v1', resources } };
  const kind = { pods: 'Pod', events: 'Event' }[path.split('/').at(-1)];
  if (method !== 'GET' || !kind || query.watch) return { status: 404, body: { kind: 'Status', code: 404 } };
  const items = [{ apiVersion: 'v1', kind, metadata: { name: 'a', namespace: 'web' } }];
  return { body: { apiVersion: 'v1', kind: `${kind}List`, items } };
}

test('no command line that makes real kubectl delete is classed below destroy', {
  timeout: 60_000 + seeded.numRuns * 1000,
}, async () => {
  const { url, requests } = await loopback(answer);
  const env = { ...envWith(kubeconfig(url)), PATH: process.env.PATH, HOME: scratch() };
  const { host } = driver(env);
  const seen = { deleted: 0, listed: 0 };
  const property = fc.asyncProperty(line, async (args) => {
    const destroys = (await provider.programs.kubectl(args, host)).some(({ effect }) => effect === 'destroy');
    // Lines classed as destroy are run only until it is plain that a deletion would be noticed.
    if (destroys && seen.deleted >= 3) return true;
    requests.length = 0;
    await new Promise((resolve) => execFile('kubectl', args, { env, cwd: env.HOME }, resolve));
    const deleted = requests.some(({ method }) => method === 'DELETE');
    if (deleted) seen.deleted++;
    if (!destroys && requests.some(({ path }) => path.includes('/pods'))) seen.listed++;
    return destroys || !deleted;
  });
  await fc.assert(property, { ...seeded, examples: TRAPS });
  expect(seen.deleted).toBeGreaterThan(2);
  expect(seen.listed).toBeGreaterThan(0);
});
