import { createEngines } from '@writ/engines';
import { cleanEnv } from '@writ/testbed';
import { onTestFinished } from 'vitest';
import { gitProvider } from '../src/index.ts';

export const operation = (name) => gitProvider.operations.find((each) => each.name === name);
export const classify = (line) => gitProvider.programs.git(typeof line === 'string' ? line.split(' ') : line);

/** Drives the operations in `cwd` through the real command engine, in the order that the runtime does. */
export function driver(cwd, env = cleanEnv(), alter = (call) => call) {
  const { engines, close } = createEngines({ env });
  onTestFinished(close);
  const { signal } = new AbortController();
  const ignore = () => {};
  const bound = {
    cwd,
    env,
    signal,
    cancel: signal,
    connection: {},
    checkPath: ignore,
    checkRedirect: ignore,
    log: ignore,
  };
  const call = alter(engines.command.bind(bound));

  async function prepare(name, given = {}) {
    const row = operation(name);
    const params = row.params.parse(given);
    const context = { call, key: crypto.randomUUID().replaceAll('-', ''), sleep: async () => {} };
    context.pinned = await row.pin?.(params, context);
    context.before = await row.recovery?.before?.(params, context);
    return {
      pinned: context.pinned,
      perform: async () => {
        const output = await row.perform(params, context);
        row.output.parse(output);
        return output;
      },
      find: () => row.recovery.find(params, context),
    };
  }
  return { prepare, run: async (name, given) => (await prepare(name, given)).perform() };
}
