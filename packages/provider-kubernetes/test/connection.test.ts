import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { loopback, scratch } from '@writ/testbed';
import { expect, test } from 'vitest';
import { kubernetesProvider as provider } from '../src/index.ts';
import { driver, envWith, kubeconfig } from './harness.ts';

const SERVER = 'https://127.0.0.1:9';
const connect = async (host, choice = {}) => (await provider.connect(host, choice)).rest;

test('files merge with the first definition winning, and paths start from the file that holds them', async () => {
  const dir = scratch({
    'a/config': 'current-context: other\ncontexts: [{name: other, context: {cluster: local, user: me}}]',
    'b/config': kubeconfig(
      SERVER,
      { 'client-certificate': 'me.crt', 'client-key-data': btoa('KEY TEXT') },
      { 'certificate-authority': 'ca.crt' },
    ),
    'b/me.crt': 'CERT',
    'b/ca.crt': 'CA',
    'c/config': kubeconfig('https://127.0.0.1:7'),
  });
  const env = { KUBECONFIG: ['missing', 'a', 'b', 'c'].map((name) => join(dir, name, 'config')).join(':') };
  const { host, secrets } = driver(env);
  expect(await provider.complete({}, host)).toEqual({ context: 'other', namespace: 'default' });
  expect(await provider.complete({ context: 'test' }, host)).toEqual({ context: 'test', namespace: 'web' });
  expect(await connect(host)).toMatchObject({
    url: SERVER,
    tls: { ca: 'CA', cert: 'CERT', key: 'KEY TEXT', insecure: false },
  });
  expect([...secrets.values()]).toEqual(['KEY TEXT']);
  expect(provider.secretPaths(env)).toContain(join(dir, 'b/config'));
});

test('a token file is read again for each request', async () => {
  const env = envWith(kubeconfig(SERVER, { tokenFile: 'token', as: 'deployer' }), { token: 'first\n' });
  const { host, secrets } = driver(env);
  const endpoint = await connect(host);
  expect([...secrets.values()]).toEqual(['first']);
  writeFileSync(join(dirname(env.KUBECONFIG), 'token'), 'second\n');
  expect(await endpoint.headers()).toEqual({ authorization: 'Bearer second', 'impersonate-user': 'deployer' });
});

test('an exec plugin runs once, and again when its token expires', async () => {
  const exec = {
    apiVersion: 'client.authentication.k8s.io/v1',
    command: './plugin',
    args: ['x'],
    env: [{ name: 'OWN', value: 'y' }],
  };
  const plugin = `#!/bin/sh
    echo "$KUBERNETES_EXEC_INFO" >> "$0.log"
    echo '{"status": {"token": "'$1-$OWN-$AWS_PROFILE-$OTHER'", "expirationTimestamp": "1970-01-01T01:00:00Z"}}'`;
  const env = {
    ...envWith(kubeconfig(SERVER, { exec, token: '', 'as-groups': null }), { plugin }),
    AWS_PROFILE: 'z',
    OTHER: 'withheld',
  };
  const runs = () =>
    readFileSync(join(dirname(env.KUBECONFIG), 'plugin.log'), 'utf8')
      .trim()
      .split('\n');
  const { host } = driver(env);
  host.now = () => 0;
  const [endpoint] = await Promise.all([connect(host), connect(host)]);
  expect(await endpoint.headers()).toEqual({ authorization: 'Bearer x-y-z-' });
  expect(runs().map((line) => JSON.parse(line).spec)).toEqual([{ interactive: false }]);
  host.now = () => 3_600_000;
  await endpoint.headers();
  expect(runs()).toHaveLength(2);
});

test('requests whose token was revoked early share one more run of the plugin', async () => {
  const server = await loopback(({ headers }) => ({ status: headers.authorization === 'Bearer token-1' ? 401 : 200 }));
  const plugin = `#!/bin/sh
    echo >> "$0.log"
    echo '{"status": {"token": "token-'$(grep -c '' "$0.log")'"}}'`;
  const { host } = driver(envWith(kubeconfig(server.url, { exec: { command: './plugin' }, token: '' }), { plugin }));
  const call = host.rest(await connect(host));
  await Promise.all([1, 2, 3].map(() => call({ method: 'POST', url: '/a' })));
  const tokens = server.requests.map(({ headers }) => headers.authorization).sort();
  expect(tokens).toEqual([...Array(3).fill('Bearer token-1'), ...Array(3).fill('Bearer token-2')]);
});

test.each([
  ['', {}, 'no Kubernetes context is set up'],
  [kubeconfig(SERVER), { context: 'tset' }, 'no context "tset"'],
  [kubeconfig(undefined), {}, 'needs a server for cluster "local"'],
  [kubeconfig(SERVER, { tokenFile: 'gone' }), {}, 'gone, which is not there'],
  [kubeconfig(SERVER, { exec: { command: './gone' } }), {}, 'is not installed'],
  [kubeconfig(SERVER, { exec: { command: '/bin/sh', args: ['-c', 'echo log in >&2; exit 1'] } }), {}, 'failed: log in'],
  [kubeconfig(SERVER, { exec: { command: './gone', interactiveMode: 'Always' } }), {}, 'needs a terminal'],
  [
    kubeconfig(SERVER, { exec: { apiVersion: 'v1', command: '/bin/echo', args: ['{"apiVersion": "v0"}'] } }),
    {},
    'in v0, not v1',
  ],
  [kubeconfig(SERVER, { 'auth-provider': { name: 'oidc' } }), {}, 'uses auth-provider'],
])('a missing credential is named (%#)', async (config, choice, words) => {
  await expect(connect(driver(envWith(config)).host, choice)).rejects.toMatchObject({
    code: 'credential_missing',
    message: expect.stringContaining(words),
  });
});

test('a broken kubeconfig is reported by line, without quoting it', async () => {
  const { host } = driver(envWith('users:\n- user: {token: "s3cret}\n'));
  await expect(connect(host)).rejects.toThrow(/config is not valid YAML at line \d$/);
  expect(await provider.classifyRequest({ method: 'GET', url: SERVER }, host)).toBeUndefined();
});

test('a host that passes on only the named variables still gives an exec plugin its login', async () => {
  const plugin = `#!/bin/sh
    echo '{"status": {"token": "'$AWS_ROLE_ARN'"}}'`;
  const all = { ...envWith(kubeconfig(SERVER, { exec: { command: './plugin' } }), { plugin }), AWS_ROLE_ARN: 'prod' };
  const { host } = driver(Object.fromEntries(provider.variables.map((name) => [name, all[name]])));
  expect(await (await connect(host)).headers()).toEqual({ authorization: 'Bearer prod' });
});
