import {
  type Branch,
  get,
  path,
  type Repos,
  type Repository,
  type Rest,
  sameName,
  send,
  type Tags,
  view,
} from '@writ/forges';
import { hasCode } from '@writ/kernel';
import { inRepo, splitRepo } from '../rest/path.ts';
import { list } from '../rest/requests.ts';

export async function viewer(call: Rest): Promise<string | undefined> {
  const reply = await call({ method: 'GET', url: '/user', accept: [403] });
  return reply.status === 403 ? undefined : (reply.body as { login: string }).login;
}

export const repos: Repos = {
  async list(call, { owner, limit, ...query }) {
    if (owner === undefined) return list<Repository>(call, '/user/repos', { query, limit });
    try {
      return await list<Repository>(call, path('orgs', owner, 'repos'), { query, limit });
    } catch (error) {
      if (!hasCode(error, 'not_found')) throw error;
    }
    // A user's own route leaves out private repositories, even for that user.
    return sameName(await viewer(call), owner)
      ? list<Repository>(call, '/user/repos', { query: { ...query, affiliation: 'owner' }, limit })
      : list<Repository>(call, path('users', owner, 'repos'), { query, limit });
  },
  view: (call, repo) => view(call, inRepo(repo)),
  async create(call, repo, settings) {
    const [owner, name] = splitRepo(repo);
    const url = sameName(await viewer(call), owner) ? '/user/repos' : path('orgs', owner, 'repos');
    return send(call, 'POST', url, { name, ...settings });
  },
  delete: (call, repo) => send(call, 'DELETE', inRepo(repo)),
  branch: (call, repo, name) => view<Branch>(call, inRepo(repo, 'branches', name)),
  async isUsed(call, repo, first) {
    for (const [name, most] of Object.entries({ commits: first, branches: first, issues: 0, releases: 0 })) {
      const query = { per_page: 2, state: name === 'issues' ? 'all' : undefined };
      // An empty repository answers 409 for its commits.
      const { body } = await call({ method: 'GET', url: inRepo(repo, name), query, accept: [409] });
      if (Array.isArray(body) && body.length > most) return true;
    }
    return false;
  },
};

export const tags: Tags = {
  get: async (call, repo, tag) =>
    (await get<{ object: { sha: string } }>(call, inRepo(repo, 'git', 'ref', 'tags', ...tag.split('/'))))?.object.sha,
  resolve: async (call, repo, ref) =>
    (await get<{ sha: string }>(call, inRepo(repo, 'commits', ...ref.split('/'))))?.sha,
  delete: (call, repo, tag) => send(call, 'DELETE', inRepo(repo, 'git', 'refs', 'tags', ...tag.split('/'))),
};
