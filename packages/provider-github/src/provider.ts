import type { Provider } from '@writ/engine-api';
import { everydayOperations } from '@writ/forges';
import { resourceForm } from './actions/resource-form.ts';
import { github } from './api/api.ts';
import { secretFinder } from './catalogue/secrets.ts';
import { addressOf } from './connection/address.ts';
import { forge } from './connection/forge.ts';
import { ghWroteNothing } from './connection/refusal.ts';
import { loginFolder, pick, SECRET_VARIABLES, VARIABLES } from './connection/variables.ts';
import { accountOperations } from './operations/account.ts';
import { pullQueue } from './operations/merge-queue.ts';
import { pullList } from './operations/pull-list.ts';
import { rawOperations } from './operations/raw.ts';
import { repoSummary } from './operations/repo-summary.ts';
import { runList } from './operations/run-list.ts';
import { settingOperations } from './operations/settings.ts';
import { valueOperations } from './operations/values.ts';
import { workflowOperations } from './operations/workflow.ts';

let operations: Provider['operations'] | undefined;

/** GitHub, GitHub Enterprise Cloud and GitHub Enterprise Server. */
export const githubProvider: Provider = {
  name: 'github',
  summary: 'Repositories, issues, pull requests, releases and Actions on GitHub',
  get operations() {
    operations ??= [
      ...everydayOperations(github),
      repoSummary,
      pullList,
      pullQueue,
      runList,
      ...workflowOperations,
      ...settingOperations,
      ...valueOperations,
      ...accountOperations,
      ...rawOperations,
    ];
    return operations;
  },
  catalogue: async () => (await import('./catalogue/catalogue.ts')).catalogue,
  resourceForm,
  secretVariables: SECRET_VARIABLES,
  secretFinder,
  variables: VARIABLES,
  forges: [forge],
  secretPaths: (env) => [loginFolder(env), env.GITHUB_APP_PRIVATE_KEY_FILE].filter((path): path is string => !!path),
  connect: async (host) => (await import('./connection/connect.ts')).connect(host),
  programs: { gh: async (...line) => (await import('./actions/gh.ts')).classifyGh(...line) },
  wroteNothing: ghWroteNothing,
  programEnvironment: (env) => ({ ...pick(env, ['GH_CONFIG_DIR']), GH_HOST: addressOf(env).host }),
  steeringVariables: /^(GH_(REPO|HOST|CONFIG_DIR|PAGER|EDITOR|BROWSER|PATH)$|GIT_|PAGER$|EDITOR$|BROWSER$)/i,
  classifyRequest: async (request, { env }) => (await import('./actions/http.ts')).classifyHttp(request, env),
};
