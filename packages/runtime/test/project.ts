import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadCharter } from '@writ/charter';
import { createEngines } from '@writ/engines';
import { systemClock, toErrorData, WritError } from '@writ/kernel';
import { commandProvider, filesProvider, httpProvider } from '@writ/provider-system';
import { openSqliteStore } from '@writ/store-sqlite';
import { cleanEnv, scratch } from '@writ/testbed';
import { createWorkspaces } from '@writ/workspace-git';
import { onTestFinished } from 'vitest';
import { claimRun, compile, readShown, resumeRun, runView, startRun, strategyTable } from '../src/index.ts';

/** The runtime in a scratch project, with real files, programs, HTTP and store, and without the SDK. */
export function project(files = {}) {
  const [dir, env] = [scratch(files), cleanEnv()];
  const home = env.WRIT_HOME;
  const { engines, processes, close } = createEngines({ env });
  let opened = null;
  const parts = {
    providers: new Map([commandProvider, filesProvider, httpProvider].map((each) => [each.name, each])),
    strategies: strategyTable([]),
    agents: [],
    store: () => (opened ??= openSqliteStore({ home })),
    workspaces: async (logins) => createWorkspaces({ home, env, spawn: processes.spawn, logins }),
    clock: systemClock,
    ...{ engines, processes, env, home },
  };
  onTestFinished(() => Promise.all([close(), opened?.then((store) => store.close())]));

  async function load(name) {
    const file = `capabilities/${name}.yaml`;
    if (!files[file]) throw new WritError('invalid', `there is no capability "${name}"`);
    return { file, path: join(dir, file), content: files[file] };
  }

  async function compiled(content) {
    const charter = await loadCharter({ cwd: dir });
    return { charter, ...(await compile({ ...parts, charter, load }, { file: 'case.yaml', content })) };
  }

  async function viewOf({ id, stopped }) {
    await stopped;
    const store = await parts.store();
    const [listed] = await store.runs({ idPrefix: id });
    return runView(await readShown(store, id), listed, parts.providers);
  }

  return {
    dir,
    compile: compiled,
    async run(text) {
      const { plan, charter } = await compiled(text);
      const request = { plan, charter, cwd: dir, inputs: {}, actor: 'person', by: 'test' };
      return viewOf(await startRun(parts, request, { load }));
    },
    resume: async ({ id }) => viewOf(await resumeRun(await claimRun(parts, id, { load }), { retry: true })),
    read: (path) => readFileSync(join(dir, path), 'utf8'),
    /** The messages of all that is wrong with a capability. */
    problems: (text) =>
      compiled(text).then(
        () => [],
        (error) => toErrorData(error).failures.map(({ message }) => message),
      ),
  };
}

/** Each step's status by its path. */
export const statuses = ({ steps }) => Object.fromEntries(steps.map(({ path, status }) => [path, status]));

export const stepAt = ({ steps }, path) => steps.find((step) => step.path === path);
