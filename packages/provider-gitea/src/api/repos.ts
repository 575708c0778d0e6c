import {
  get,
  orNull,
  ownerAndName,
  path,
  type Repos,
  type Repository,
  refuseAny,
  sameName,
  send,
  type Tags,
  view,
} from '@writ/forges';
import { inRepo, list, viewer } from './requests.ts';

type Stored = Repository &
  Record<'description' | 'website' | 'created_at' | 'updated_at', string> & {
    empty: boolean;
    licenses?: string[] | null;
  };

const ORDERS = { created: 'created_at', updated: 'updated_at', pushed: 'updated_at', full_name: 'full_name' } as const;

const repositoryOf = (stored: Stored) => ({
  ...stored,
  description: stored.description || null,
  homepage: stored.website || null,
  license: stored.licenses?.[0] ? { spdx_id: stored.licenses[0] } : null,
});

export const repos: Repos = {
  async list(call, { owner, sort, direction = sort === 'full_name' || !sort ? 'asc' : 'desc', limit }) {
    // Gitea's lists take no order. The route for users also serves organizations, but needs another scope.
    const all =
      owner === undefined
        ? await list<Stored>(call, '/user/repos')
        : ((await orNull(list<Stored>(call, path('orgs', owner, 'repos')))) ??
          (await list<Stored>(call, path('users', owner, 'repos'))));
    const key = ORDERS[sort ?? 'full_name'];
    all.sort((a, b) => a[key].localeCompare(b[key], 'en') * (direction === 'asc' ? 1 : -1));
    return all.slice(0, limit).map(repositoryOf);
  },
  view: async (call, repo) => repositoryOf(await view(call, inRepo(repo))),
  async create(call, repo, { homepage, ...settings }) {
    refuseAny('Gitea', { homepage });
    const [owner, name] = ownerAndName(repo);
    const url = sameName(await viewer(call), owner) ? '/user/repos' : path('orgs', owner, 'repos');
    return repositoryOf(await send(call, 'POST', url, { name, ...settings, readme: 'Default' }));
  },
  delete: (call, repo) => send(call, 'DELETE', inRepo(repo)),
  async branch(call, repo, name) {
    const branch = await view<{ name: string; protected: boolean; commit: { id: string } }>(
      call,
      inRepo(repo, 'branches', name),
    );
    return { ...branch, commit: { ...branch.commit, sha: branch.commit.id } };
  },
  async isUsed(call, repo, first) {
    for (const [name, most] of Object.entries({ commits: first, branches: first, issues: 0, releases: 0 })) {
      // An empty repository answers 404 or 409 for some of these.
      const { body } = await call({
        method: 'GET',
        url: inRepo(repo, name),
        query: { limit: 2, state: 'all' },
        accept: [404, 409],
      });
      if (Array.isArray(body) && body.length > most) return true;
    }
    return false;
  },
};

export const tags: Tags = {
  get: async (call, repo, tag) => (await get<{ commit: { sha: string } }>(call, inRepo(repo, 'tags', tag)))?.commit.sha,
  async resolve(call, repo, sha) {
    const query = { sha, limit: 1, stat: false, files: false, verification: false };
    return (await get<{ sha: string }[]>(call, inRepo(repo, 'commits'), query))?.[0]?.sha;
  },
  delete: (call, repo, tag) => send(call, 'DELETE', inRepo(repo, 'tags', tag)),
};
