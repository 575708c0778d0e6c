import {
  type ForgeApi,
  get,
  getText,
  type Releases,
  type Rest,
  type RunOf,
  type Runs,
  refuseAny,
  send,
  view,
} from '@writ/forges';
import { WritError } from '@writ/kernel';
import { action, names } from '../routes/names.ts';
import { progressOf } from './changes.ts';
import { files } from './files.ts';
import { issues } from './issues.ts';
import { labels } from './labels.ts';
import { comments } from './posts.ts';
import { pulls } from './pulls.ts';
import { repos, tags } from './repos.ts';
import { inProject, list, viewer } from './requests.ts';
import { asStored } from './text.ts';

type Release = Record<'tag_name' | 'name' | 'created_at', string> & {
  description: string | null;
  assets?: { links: unknown[] };
  _links: { self: string };
};
type Pipeline = Record<'status' | 'ref' | 'sha' | 'source' | 'web_url', string> & { id: number; name?: string | null };
type Job = { id: number; name: string; status: string };

/** A release has no id on GitLab, so the time at which it was made serves as one. */
const releaseOf = ({ description, ...stored }: Release) => ({
  ...stored,
  id: Date.parse(stored.created_at),
  body: description || null,
  html_url: stored._links.self,
  assets: stored.assets?.links ?? [],
  draft: false,
  prerelease: false,
});

const releases: Releases = {
  list: async (call, { repo, limit }) =>
    (await list<Release>(call, inProject(repo, 'releases'), { limit })).map(releaseOf),
  async get(call, repo, tag) {
    const found = await get<Release>(
      call,
      inProject(repo, 'releases', ...(tag === undefined ? ['permalink', 'latest'] : [tag])),
    );
    return found && releaseOf(found);
  },
  async create(call, { repo, tag, target, name, body, draft }) {
    refuseAny('GitLab', { draft });
    const ref = target ?? (await repos.view(call, repo)).default_branch;
    return releaseOf(
      await send(call, 'POST', inProject(repo, 'releases'), { tag_name: tag, ref, name, description: body }),
    );
  },
  async reread(call, repo, { id, tag_name }) {
    const found = await releases.get(call, repo, tag_name);
    return found?.id === id ? found : null;
  },
  delete: (call, repo, { tag_name }) => send(call, 'DELETE', inProject(repo, 'releases', tag_name)),
};

const pipelineUrl = ({ repo, id }: RunOf) => inProject(repo, 'pipelines', id);
const jobsOf = (call: Rest, run: RunOf, include_retried = false) =>
  list<Job>(call, `${pipelineUrl(run)}/jobs`, { query: { include_retried } });

const runs: Runs = {
  async view(call, at) {
    const run = await view<Pipeline>(call, pipelineUrl(at));
    const tries = Map.groupBy(await jobsOf(call, at, true), ({ name }) => name);
    return {
      ...run,
      ...progressOf(run.status),
      name: run.name ?? 'pipeline',
      html_url: run.web_url,
      head_branch: run.ref,
      head_sha: run.sha,
      event: run.source,
      // GitLab counts no attempts, so this is the most tries that a job has had.
      run_attempt: Math.max(1, ...[...tries.values()].map((jobs) => jobs.length)),
    };
  },
  jobs: async (call, run) =>
    (await jobsOf(call, run)).map(({ id, name, status }) => ({ id, name, ...progressOf(status) })),
  log: (call, repo, job) => getText(call, inProject(repo, 'jobs', job, 'trace')),
  rerun(call, run) {
    if (!run.failed)
      throw new WritError('invalid', 'GitLab runs only the failed jobs again', { hint: 'Add failed=true.' });
    return send(call, 'POST', `${pipelineUrl(run)}/retry`);
  },
};

export const gitlab: ForgeApi = {
  names,
  action,
  viewer,
  asStored,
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
