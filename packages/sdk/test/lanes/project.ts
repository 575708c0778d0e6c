import { cleanEnv, git, repository } from '@writ/testbed';
import { onTestFinished } from 'vitest';
import { createWrit } from '../../src/index.ts';

/** A Writ in a scratch repository, or in the folder given. `run` takes a capability as YAML or as an object. */
export async function project(files = undefined, env = cleanEnv(), options = {}) {
  const dir = typeof files === 'string' ? files : repository(files);
  const writ = createWrit({ cwd: dir, env, ...options });
  onTestFinished(() => writ.close());
  const target = (capability) => ({
    text: typeof capability === 'string' ? capability : JSON.stringify(capability),
    file: 'case.yaml',
  });
  return {
    dir,
    env,
    writ,
    run: (capability, options) => writ.run(target(capability), options),
    plan: (capability) => writ.plan(target(capability)),
    validate: (capability) => writ.validate(target(capability)),
    /** The files on a run's branch. */
    result: ({ data }) => git(dir, 'ls-tree', '-r', '--name-only', `writ/${data.id}`).split('\n'),
  };
}

export const step = ({ data }, id) => data.steps.find((each) => each.id === id);
