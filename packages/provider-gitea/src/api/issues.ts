import {
  type Comments,
  get,
  type Issue,
  type IssueQuery,
  type Issues,
  type Label,
  type Post,
  refuseAny,
  sameName,
  send,
  view,
} from '@writ/forges';
import { labelIds, labelOf } from './labels.ts';
import { inRepo, list } from './requests.ts';

type Stored = Issue & { updated_at: string; comments: number; milestone: { id: number } | null };

const ORDERS = {
  created: ({ id }: Stored) => id,
  updated: (issue: Stored) => Date.parse(issue.updated_at),
  comments: ({ comments }: Stored) => comments,
};

export const issueOf = <Found extends Issue>(stored: Found): Found => ({
  ...stored,
  body: stored.body || null,
  labels: (stored.labels ?? []).map(labelOf),
  assignees: stored.assignees ?? [],
});

export const issues: Issues = {
  async list(call, query) {
    const { repo, state, since, creator, filter, sort = 'created', direction = 'desc', limit } = query;
    const ofOrganization = !repo.includes('/');
    refuseAny('Gitea', { 'filter=subscribed': filter === 'subscribed' });
    const concern = filter && ['assigned', 'created', 'mentioned'].includes(filter) ? { [filter]: true } : {};
    const isOwnOrder = sort === 'created' && direction === 'desc';
    const found = await list<Stored>(call, ofOrganization ? '/repos/issues/search' : inRepo(repo, 'issues'), {
      query: {
        type: 'issues',
        state,
        since,
        ...(ofOrganization ? { owner: repo, ...concern } : { created_by: creator }),
      },
      keep: (issue) => fits(issueOf(issue), query),
      limit: isOwnOrder ? limit : undefined,
    });
    found.sort((a, b) => (ORDERS[sort](a) - ORDERS[sort](b)) * (direction === 'asc' ? 1 : -1));
    return found.slice(0, limit).map(issueOf);
  },
  view: async (call, { repo, number }) => issueOf(await view<Issue>(call, inRepo(repo, 'issues', number))),
  async create(call, repo, fields) {
    const labels = fields.labels && (await labelIds(call, repo, fields.labels));
    return issueOf(await send<Issue>(call, 'POST', inRepo(repo, 'issues'), { ...fields, labels }));
  },
  async update(call, { repo, number }, { labels, reason: _, ...fields }) {
    const url = inRepo(repo, 'issues', number);
    if (labels) await send(call, 'PUT', `${url}/labels`, { labels: await labelIds(call, repo, labels) });
    return issueOf(await send<Issue>(call, 'PATCH', url, fields));
  },
  async addLabels(call, { repo, number }, names) {
    const labels = await labelIds(call, repo, names);
    return (await send<Label[]>(call, 'POST', inRepo(repo, 'issues', number, 'labels'), { labels })).map(labelOf);
  },
  removeLabel: (call, { repo, number }, { id }) => send(call, 'DELETE', inRepo(repo, 'issues', number, 'labels', id)),
};

/** Gitea ignores a filter that names an unknown label or milestone, and would list everything. */
function fits(issue: Stored, { labels = [], assignee, milestone }: IssueQuery): boolean {
  const matches = (wanted: string | undefined, values: readonly string[]) => {
    if (wanted === 'none' || wanted === '*') return values.length > 0 === (wanted === '*');
    return wanted === undefined || values.some((value) => sameName(value, wanted));
  };
  return (
    labels.every((name) => issue.labels.some((label) => sameName(label.name, name))) &&
    matches(
      assignee,
      issue.assignees.map(({ login }) => login),
    ) &&
    matches(milestone, issue.milestone ? [String(issue.milestone.id)] : [])
  );
}

export const comments: Comments = {
  // This list comes whole, whatever page is asked for.
  list: async (call, { repo, number, limit }) =>
    (await view<Post[]>(call, inRepo(repo, 'issues', number, 'comments'))).slice(0, limit),
  get: (call, { repo }, id) => get(call, inRepo(repo, 'issues', 'comments', id)),
  async create(call, { repo, number }, body) {
    // Gitea answers a comment on a missing issue with a 500, which would leave the write in doubt.
    await view(call, inRepo(repo, 'issues', number));
    return send(call, 'POST', inRepo(repo, 'issues', number, 'comments'), { body });
  },
  update: (call, { repo }, id, body) => send(call, 'PATCH', inRepo(repo, 'issues', 'comments', id), { body }),
  delete: (call, { repo }, id) => send(call, 'DELETE', inRepo(repo, 'issues', 'comments', id)),
};
