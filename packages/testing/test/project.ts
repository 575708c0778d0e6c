import { createWrit } from '@writ/sdk';
import { cleanEnv, scratch } from '@writ/testbed';
import { onTestFinished } from 'vitest';
import { runTests } from '../src/index.ts';

/** A scratch project. `failures` runs its tests, and gives each failure's message. */
export function project(files, variables = {}) {
  const [cwd, env] = [scratch(files), cleanEnv(variables)];
  const writ = createWrit({ cwd, env });
  onTestFinished(() => writ.close());
  const results = (...targets) => runTests(writ, { cwd, targets });
  const failures = async (...targets) =>
    (await results(...targets)).flatMap((each) => each.failures.map(({ message }) => message));
  return { cwd, env, writ, results, failures };
}

export const tested = (capability, cases, files = {}, variables = {}) =>
  project({ 'capabilities/it.yaml': capability, 'capabilities/it.test.yaml': cases, ...files }, variables);
