import { randomBytes } from 'node:crypto';
import { createEngines } from '@writ/engines';
import { onTestFinished } from 'vitest';
import { githubProvider } from '../../src/index.ts';

export async function operationNamed(name, provider = githubProvider) {
  return provider.operations.find((each) => each.name === name) ?? (await provider.catalogue()).get(name);
}

export async function actionsOf(name, params) {
  const operation = await operationNamed(name);
  return (await operation.reach(operation.params.parse(params))).actions;
}

/** The provider on real engines, taken through the same steps as a run takes it. */
export function client(env, { provider = githubProvider, cwd = '/', ...overrides } = {}) {
  const { engines, close } = createEngines({ env: {} });
  onTestFinished(close);
  const secrets = {};
  const { signal } = new AbortController();
  const bind = (transport, connection) =>
    engines[transport].bind({
      cwd,
      signal,
      cancel: signal,
      connection,
      env: { PATH: env.PATH ?? '', HOME: env.HOME ?? cwd },
      checkPath() {},
      checkRedirect() {},
      log() {},
    });
  const host = {
    env,
    now: Date.now,
    readFile: async () => undefined,
    run: async () => undefined,
    rest: (rest) => bind('rest', { rest }),
    secret(name, value) {
      secrets[name] = value;
      return value;
    },
    ...overrides,
  };
  let connecting: Promise<object> | undefined;
  const connect = () => (connecting ??= provider.connect(host, {}));

  /** Stops just before the write would leave. */
  async function begin(name, given = {}) {
    const operation = await operationNamed(name, provider);
    const params = operation.params.parse(given);
    const context = {
      call: bind(operation.transport, await connect()),
      key: randomBytes(16).toString('hex'),
      sleep: async () => {},
    };
    const preview = () => operation.preview(params, context);
    const previewed = operation.ensures ? await preview() : undefined;
    const pinned = await operation.pin?.(params, context);
    const before = await operation.recovery?.before?.(params, { ...context, pinned });
    return {
      preview,
      unchanged: previewed?.changes.length === 0 ? previewed.output : undefined,
      perform: () => operation.perform(params, { ...context, pinned, before }),
      async undoable() {
        const facts = (await operation.undo.before?.(params, context)) ?? {};
        const output = await this.perform();
        return () => operation.undo.inspect({ params, output, before: facts, pinned }, context);
      },
      find: () => operation.recovery.find(params, { ...context, pinned, before }),
    };
  }

  async function run(name, given = {}) {
    const step = await begin(name, given);
    return step.unchanged ?? step.perform();
  }
  return { run, begin, connect, host, bind, secrets };
}
