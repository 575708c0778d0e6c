import { execFile, spawn } from 'node:child_process';
import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { freePort } from '@writ/testbed';
import { vi } from 'vitest';

/**
 * A real etcd, API server and controller manager on loopback, with the contexts `admin` and `nobody`.
 * There is no node, so `startPods` stands in for a kubelet.
 */
export async function startCluster() {
  const dir = mkdtempSync(join(tmpdir(), 'writ-cluster-'));
  const [client, peer, port] = [await freePort(), await freePort(), await freePort()];
  const env = { PATH: process.env.PATH, HOME: dir, KUBECONFIG: join(dir, 'config') };
  const server = `https://127.0.0.1:${port}`;
  writeFiles(dir, server);

  const children = [];
  let log = '';
  async function start(program, flags) {
    const args = Object.entries(flags).map(([name, value]) => `--${name}=${value}`);
    const child = spawn(program, args, { cwd: dir, env, stdio: ['ignore', 'ignore', 'pipe'] });
    await once(child, 'spawn');
    child.stderr.on('data', (chunk) => {
      log = (log + chunk).slice(-4000);
    });
    children.push({ child, closed: once(child, 'close') });
  }
  async function stop() {
    for (const { child } of children) child.kill('SIGKILL');
    await Promise.all(children.map(({ closed }) => closed));
    rmSync(dir, { recursive: true, force: true });
  }
  const kubectl = async (...args) =>
    (await promisify(execFile)('kubectl', args, { env, maxBuffer: Infinity })).stdout.trim();

  try {
    await start('etcd', {
      'data-dir': 'etcd',
      'listen-client-urls': `http://127.0.0.1:${client}`,
      'advertise-client-urls': `http://127.0.0.1:${client}`,
      'listen-peer-urls': `http://127.0.0.1:${peer}`,
      'initial-advertise-peer-urls': `http://127.0.0.1:${peer}`,
      'initial-cluster': `default=http://127.0.0.1:${peer}`,
      'unsafe-no-fsync': true,
    });
    await start('kube-apiserver', {
      'etcd-servers': `http://127.0.0.1:${client}`,
      'bind-address': '127.0.0.1',
      'advertise-address': '127.0.0.1',
      'secure-port': port,
      'cert-dir': 'certs',
      'token-auth-file': 'tokens.csv',
      'authorization-mode': 'RBAC',
      'endpoint-reconciler-type': 'none',
      'disable-admission-plugins': 'ServiceAccount',
      'service-account-issuer': server,
      'service-account-key-file': 'accounts.key',
      'service-account-signing-key-file': 'accounts.key',
      'service-cluster-ip-range': '10.0.0.0/24',
    });
    await vi.waitFor(() => kubectl('get', '--raw=/readyz'), { timeout: 180_000, interval: 1000 });
    await start('kube-controller-manager', {
      kubeconfig: 'config',
      controllers: 'deployment,replicaset,statefulset',
      'leader-elect': false,
      'secure-port': 0,
    });
  } catch (cause) {
    await stop();
    throw new Error(`the cluster did not start: ${cause.message}\n${log}`, { cause });
  }

  /** Waits for a pending pod with this image, and reports it ready. */
  async function startPods(namespace, image) {
    const pending = async () => {
      const { items } = JSON.parse(await kubectl('-n', namespace, 'get', 'pods', '-ojson'));
      const pods = items.filter(({ spec, status }) => spec.containers[0].image === image && status.phase === 'Pending');
      return pods.length > 0 && pods;
    };
    const ready = JSON.stringify({ status: { phase: 'Running', conditions: [{ type: 'Ready', status: 'True' }] } });
    for (const { metadata } of await vi.waitUntil(pending, { timeout: 120_000, interval: 300 })) {
      await kubectl('-n', namespace, 'patch', 'pod', metadata.name, '--subresource=status', '-p', ready);
    }
  }
  return { dir, kubeconfig: env.KUBECONFIG, server, kubectl, startPods, stop };
}

export function workload(image, spec = {}, kind = 'Deployment') {
  const labels = { app: kind.toLowerCase() };
  const template = { metadata: { labels }, spec: { containers: [{ name: 'main', image }] } };
  return {
    apiVersion: 'apps/v1',
    kind,
    metadata: { name: 'api' },
    spec: { selector: { matchLabels: labels }, template, ...spec },
  };
}

function writeFiles(dir, server) {
  const users = ['admin', 'nobody'];
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  const files = {
    'accounts.key': privateKey.export({ type: 'pkcs1', format: 'pem' }),
    'tokens.csv': 'admin-dummy-token,admin,1,system:masters\nnobody-dummy-token,nobody,2\n',
    config: JSON.stringify({
      apiVersion: 'v1',
      kind: 'Config',
      'current-context': 'admin',
      clusters: [{ name: 'local', cluster: { server, 'certificate-authority': 'certs/apiserver.crt' } }],
      users: users.map((name) => ({ name, user: { token: `${name}-dummy-token` } })),
      contexts: users.map((name) => ({ name, context: { cluster: 'local', user: name } })),
    }),
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(dir, name), text);
}
