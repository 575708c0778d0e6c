import {
  type Commit,
  get,
  orNull,
  ownerAndName,
  path,
  type Repos,
  refuseAny,
  send,
  type Tags,
  view,
} from '@writ/forges';
import { inProject, list } from './requests.ts';

type Project = Record<'path' | 'path_with_namespace' | 'visibility' | 'web_url' | 'http_url_to_repo', string> & {
  id: number;
  description: string | null;
  archived?: boolean;
  default_branch?: string | null;
  empty_repo?: boolean;
  license?: { key: string } | null;
};
export type StoredCommit = Record<
  'id' | 'web_url' | 'message' | `${'author' | 'committer'}_${'name' | 'email'}`,
  string
>;

const ORDERS = { created: 'created_at', updated: 'updated_at', pushed: 'last_activity_at', full_name: 'path' };

const repositoryOf = (project: Project) => ({
  ...project,
  name: project.path,
  full_name: project.path_with_namespace,
  owner: { login: ownerAndName(project.path_with_namespace)[0] },
  description: project.description || null,
  private: project.visibility !== 'public',
  archived: project.archived ?? false,
  default_branch: project.default_branch ?? '',
  html_url: project.web_url,
  clone_url: project.http_url_to_repo,
});

export const commitOf = (stored: StoredCommit): Commit => ({
  sha: stored.id,
  html_url: stored.web_url,
  commit: {
    message: stored.message,
    author: { name: stored.author_name, email: stored.author_email },
    committer: { name: stored.committer_name, email: stored.committer_email },
  },
});

export const repos: Repos = {
  async list(call, { owner, sort = 'full_name', direction = sort === 'full_name' ? 'asc' : 'desc', limit }) {
    const from = (url: string, more: object) =>
      list<Project>(call, url, { query: { order_by: ORDERS[sort], sort: direction, ...more }, limit });
    // By default a group's list also has the projects of others that are shared with it.
    const found =
      owner === undefined
        ? await from('/projects', { membership: true })
        : ((await orNull(from(path('groups', owner, 'projects'), { include_subgroups: true, with_shared: false }))) ??
          (await from(path('users', owner, 'projects'), {})));
    return found.map(repositoryOf);
  },
  view: async (call, repo) => repositoryOf(await view(call, inProject(repo), { license: true })),
  async create(call, repo, { description, homepage, private: isPrivate, auto_init }) {
    refuseAny('GitLab', { homepage });
    const [owner, name] = ownerAndName(repo);
    const { id } = await view<{ id: number }>(call, path('namespaces', owner));
    const settings = { description, visibility: isPrivate ? 'private' : 'public', initialize_with_readme: auto_init };
    return repositoryOf(await send(call, 'POST', '/projects', { path: name, namespace_id: id, ...settings }));
  },
  delete: (call, repo) => send(call, 'DELETE', inProject(repo)),
  async branch(call, repo, name) {
    const branch = await view<{ name: string; protected: boolean; commit: { id: string } }>(
      call,
      inProject(repo, 'repository', 'branches', name),
    );
    return { ...branch, commit: { ...branch.commit, sha: branch.commit.id } };
  },
  async isUsed(call, repo, first) {
    const most = {
      'repository/commits': first,
      'repository/branches': first,
      issues: 0,
      merge_requests: 0,
      releases: 0,
    };
    for (const [name, count] of Object.entries(most)) {
      const found = await get<unknown[]>(call, `${inProject(repo)}/${name}`, { per_page: 2 });
      if ((found?.length ?? 0) > count) return true;
    }
    return false;
  },
};

export const tags: Tags = {
  get: async (call, repo, tag) =>
    (await get<{ commit: { id: string } }>(call, inProject(repo, 'repository', 'tags', tag)))?.commit.id,
  resolve: async (call, repo, ref) =>
    (await get<{ id: string }>(call, inProject(repo, 'repository', 'commits', ref)))?.id,
  delete: (call, repo, tag) => send(call, 'DELETE', inProject(repo, 'repository', 'tags', tag)),
};
