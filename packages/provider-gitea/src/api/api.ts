import {
  type ForgeApi,
  get,
  getText,
  type Job,
  type Release,
  type Releases,
  type Run,
  type RunOf,
  type Runs,
  send,
  view,
} from '@writ/forges';
import { hasCode, toErrorData, WritError } from '@writ/kernel';
import { action, names } from '../routes/names.ts';
import { files } from './files.ts';
import { comments, issues } from './issues.ts';
import { labels } from './labels.ts';
import { pulls } from './pulls.ts';
import { repos, tags } from './repos.ts';
import { inRepo, list, viewer } from './requests.ts';

const releases: Releases = {
  list: (call, { repo, limit }) => list(call, inRepo(repo, 'releases'), { limit }),
  async get(call, repo, tag) {
    const found = await get<Release>(
      call,
      inRepo(repo, 'releases', ...(tag === undefined ? ['latest'] : ['tags', tag])),
    );
    return found?.draft ? null : found;
  },
  create: (call, { repo, tag, target, name = tag, generate_release_notes: _, ...rest }) =>
    send(call, 'POST', inRepo(repo, 'releases'), { ...rest, name, tag_name: tag, target_commitish: target }),
  reread: (call, repo, { id }) => get(call, inRepo(repo, 'releases', id)),
  delete: (call, repo, { id }) => send(call, 'DELETE', inRepo(repo, 'releases', id)),
};

const runUrl = ({ repo, id }: RunOf) => inRepo(repo, 'actions', 'runs', id);

const runs: Runs = {
  async view(call, at) {
    const run = await view<Run & { path: string }>(call, runUrl(at));
    return {
      ...run,
      name: run.path.replace(/@.*/, ''),
      conclusion: run.conclusion || null,
      head_branch: run.head_branch || null,
    };
  },
  jobs: (call, run) => list<Job>(call, `${runUrl(run)}/jobs`, { items: 'jobs' }),
  log: (call, repo, job) => getText(call, inRepo(repo, 'actions', 'jobs', job, 'logs')),
  rerun: (call, run) =>
    send(call, 'POST', `${runUrl(run)}/${run.failed ? 'rerun-failed-jobs' : 'rerun'}`).catch((error) => {
      const hint = "Gitea 1.25 has no route for this. Run it again from the run's page.";
      throw hasCode(error, 'not_found') ? WritError.from({ ...toErrorData(error), hint }) : error;
    }),
};

export const gitea: ForgeApi = {
  names,
  action,
  viewer,
  repos,
  issues,
  comments,
  pulls,
  labels,
  files,
  releases,
  tags,
  runs,
};
