import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createEngines } from '@writ/engines';
import { systemClock } from '@writ/kernel';
import { scratch } from '@writ/testbed';
import { onTestFinished } from 'vitest';
import { filesProvider } from '../src/index.ts';

/** A scratch folder, and a provider's operations on the real engines within it. */
export function project(files = {}, provider = filesProvider) {
  const dir = scratch(files);
  const { engines, close } = createEngines({ env: {} });
  onTestFinished(close);
  const { signal } = new AbortController();
  const allow = () => {};
  const context = { cwd: dir, signal, cancel: signal, connection: {}, env: { PATH: '/usr/bin:/bin' } };

  const action = (name, given) => {
    const operation = provider.operations.find((each) => each.name === name);
    const params = operation.params.parse(given);
    const call = engines[operation.transport].bind({ ...context, checkPath: allow, checkRedirect: allow, log: allow });
    const using = (before) => ({ call, key: '0'.repeat(32), sleep: systemClock.sleep, before });
    return {
      reach: () => operation.reach(params),
      preview: () => operation.preview(params, using()),
      before: () => operation.recovery.before(params, using()),
      find: (before) => operation.recovery.find(params, using(before)),
      perform: (before) => operation.perform(params, using(before)),
    };
  };
  return {
    dir,
    action,
    run: async (name, params) => action(name, params).perform(),
    text: (path) => readFileSync(join(dir, path), 'utf8'),
  };
}
