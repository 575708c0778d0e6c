import { type ForgeApi, get, getText, type Releases, type RunOf, type Runs, send, view } from '@writ/forges';
import { action } from '../actions/names.ts';
import { inRepo, names } from '../rest/path.ts';
import { list } from '../rest/requests.ts';
import { files } from './files.ts';
import { comments, issues, labels } from './issues.ts';
import { pulls } from './pulls.ts';
import { repos, tags, viewer } from './repos.ts';

const releases: Releases = {
  list: (call, { repo, limit }) => list(call, inRepo(repo, 'releases'), { limit }),
  get: (call, repo, tag) => get(call, inRepo(repo, 'releases', ...(tag === undefined ? ['latest'] : ['tags', tag]))),
  create: (call, { repo, tag, target, ...rest }) =>
    send(call, 'POST', inRepo(repo, 'releases'), { ...rest, tag_name: tag, target_commitish: target }),
  reread: (call, repo, { id }) => get(call, inRepo(repo, 'releases', id)),
  delete: (call, repo, { id }) => send(call, 'DELETE', inRepo(repo, 'releases', id)),
};

const runUrl = ({ repo, id }: RunOf) => inRepo(repo, 'actions', 'runs', id);

const runs: Runs = {
  view: (call, run) => view(call, runUrl(run)),
  jobs: (call, run) => list(call, `${runUrl(run)}/jobs`, { items: 'jobs' }),
  log: (call, repo, job) => getText(call, inRepo(repo, 'actions', 'jobs', job, 'logs')),
  rerun: (call, run) => send(call, 'POST', `${runUrl(run)}/${run.failed ? 'rerun-failed-jobs' : 'rerun'}`),
};

export const github: ForgeApi = {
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
