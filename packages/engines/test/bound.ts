import { dirname } from 'node:path';
import { WritError } from '@writ/kernel';
import { onTestFinished } from 'vitest';
import { createEngines } from '../src/index.ts';

export const PATH = `${dirname(process.execPath)}:/usr/bin:/bin`;

export function open(env = {}) {
  const set = createEngines({ env });
  onTestFinished(() => set.close());
  return set;
}

/** An engine bound to a context that allows everything, with the controls for its two signals and its log. */
export function bound(transport, overrides = {}, { engines } = open()) {
  const [stop, cancel] = [new AbortController(), new AbortController()];
  const logs = [];
  const call = engines[transport].bind({
    cwd: '/',
    signal: stop.signal,
    cancel: cancel.signal,
    connection: {},
    env: { PATH },
    checkPath() {},
    checkRedirect() {},
    log: (stream, text) => logs.push({ stream, text }),
    ...overrides,
  });
  return { call, stop, cancel, logs };
}

export function deny(what) {
  throw new WritError('denied', `${what} is not allowed`);
}

export const failure = (promise) =>
  promise.then(
    (value) => Promise.reject(new Error(`expected a failure, and got ${JSON.stringify(value)}`)),
    (error) => error,
  );
