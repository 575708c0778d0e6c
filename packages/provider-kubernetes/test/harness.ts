import { spawnSync } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createEngines } from '@writ/engines';
import { scratch } from '@writ/testbed';
import { onTestFinished } from 'vitest';
import { kubernetesProvider as provider } from '../src/index.ts';

export function kubeconfig(server, user = { token: 'dummy-token' }, cluster = {}) {
  return JSON.stringify({
    'current-context': 'test',
    clusters: [{ name: 'local', cluster: { server, ...cluster } }],
    users: [{ name: 'me', user }],
    contexts: [{ name: 'test', context: { cluster: 'local', user: 'me', namespace: 'web' } }],
  });
}

export const envWith = (config, files = {}) => ({ KUBECONFIG: join(scratch({ config, ...files }), 'config') });

/** Drives the operations through the real REST engine, in the order that the runtime does. */
export function driver(env) {
  const { engines, close } = createEngines({ env });
  onTestFinished(close);
  const { signal } = new AbortController();
  const rest = (endpoint) => engines.rest.bind({ signal, cancel: signal, connection: { rest: endpoint }, log() {} });
  const secrets = new Map();
  const host = {
    env,
    rest,
    now: () => Date.now(),
    readFile: (path) => readFile(path, 'utf8').catch(() => undefined),
    secret: (name, value) => secrets.set(name, value).get(name),
    async run([program, ...args], extra) {
      const { error, status, stdout, stderr } = spawnSync(program, args, { env: extra, encoding: 'utf8' });
      return error ? undefined : { exitCode: status, stdout, stderr };
    },
  };

  async function prepare(name, given) {
    const row = provider.operations.find((each) => each.name === name);
    const params = row.params.parse(await provider.complete(row.params.parse(given), host));
    const context = {
      call: rest((await provider.connect(host, { context: params.context })).rest),
      key: crypto.randomUUID().replaceAll('-', ''),
      sleep: (ms) => new Promise((resolve) => setTimeout(resolve, Math.min(ms, 200))),
    };
    context.pinned = await row.pin?.(params, context);
    context.before = await row.recovery?.before?.(params, context);
    return {
      resources: (await row.reach?.(params))?.actions.map(({ resource }) => resource) ?? [row.resource(params)],
      preview: () => row.preview(params, context),
      perform: async () => row.output.parse(await row.perform(params, context)),
      find: () => row.recovery.find(params, context),
    };
  }
  return { host, secrets, prepare, run: async (name, given) => (await prepare(name, given)).perform() };
}
