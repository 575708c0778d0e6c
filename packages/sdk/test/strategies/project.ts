import { cleanEnv, scratch } from '@writ/testbed';
import { onTestFinished } from 'vitest';
import { createWrit } from '../../src/index.ts';

export function project(files = {}, variables = {}) {
  const cwd = scratch(files);
  const writ = createWrit({ cwd, env: cleanEnv(variables) });
  onTestFinished(() => writ.close());
  return {
    cwd,
    writ,
    run: (text, more = {}) => writ.run({ text, file: 'task.yaml', ...more }),
    plan: (text) => writ.plan({ text, file: 'task.yaml' }),
    problems: async (text) =>
      (await writ.validate({ text, file: 'task.yaml' })).error?.failures?.map(({ message }) => message),
  };
}

/** The turns that were had, as `path:status`. */
export const turnsOf = ({ data }) =>
  data.steps.filter(({ startedAt }) => startedAt).map(({ path, status }) => `${path}:${status}`);
export const statesOf = ({ data }) => Object.fromEntries(data.steps.map(({ path, state }) => [path, state]));
