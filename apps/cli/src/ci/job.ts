import type { RunView } from '@writ/sdk';
import { isGitHubActions } from '../terminal/workflow.ts';

/** What the job that this command runs in says of itself. */
export function reportedJob(env: NodeJS.ProcessEnv): RunView['reported'] {
  const { GITHUB_SERVER_URL: host = 'https://github.com', GITHUB_REPOSITORY: repo, GITHUB_RUN_ID: id } = env;
  if (!isGitHubActions(env) || !repo || !id) return undefined;
  const attempt = env.GITHUB_RUN_ATTEMPT ? `/attempts/${env.GITHUB_RUN_ATTEMPT}` : '';
  return {
    job: `${host}/${repo}/actions/runs/${id}${attempt}`,
    actor: env.GITHUB_TRIGGERING_ACTOR || env.GITHUB_ACTOR,
  };
}
