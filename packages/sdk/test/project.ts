import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { cleanEnv, scratch } from '@writ/testbed';
import { onTestFinished } from 'vitest';
import { createWrit } from '../src/index.ts';

/** A Writ in a scratch project with a home of its own. `files` may be a folder. */
export function project(files = {}, { env: variables = {}, ...options } = {}) {
  const dir = typeof files === 'string' ? files : scratch(files);
  const env = cleanEnv(variables);
  const writ = createWrit({ cwd: dir, env, ...options });
  onTestFinished(() => writ.close());
  return {
    dir,
    env,
    writ,
    run: (text, inputs = {}, more = {}) => writ.run({ text, inputs, ...more }),
    read: (path) => readFileSync(join(dir, path), 'utf8'),
    /** The messages of all that is wrong with a capability. */
    problems: async (text) => (await writ.validate({ text })).error?.failures.map(({ message }) => message) ?? [],
  };
}

/** Each step's status by its path. */
export const statuses = (reply) => Object.fromEntries(reply.data.steps.map(({ path, status }) => [path, status]));

export const stepAt = (reply, path) => reply.data.steps.find((step) => step.path === path);
