import { type Comments, get, type Issue, type Issues, type Labels, path, send, view } from '@writ/forges';
import { inRepo } from '../rest/path.ts';
import { list } from '../rest/requests.ts';

export const issues: Issues = {
  list(call, { repo, labels, filter, limit, ...rest }) {
    const ofOrganization = !repo.includes('/');
    const url = ofOrganization ? path('orgs', repo, 'issues') : inRepo(repo, 'issues');
    const query = { ...rest, labels: labels?.join(','), filter: ofOrganization ? (filter ?? 'all') : undefined };
    return list<Issue & { pull_request?: object }>(call, url, { query, limit, keep: (issue) => !issue.pull_request });
  },
  view: (call, { repo, number }) => view(call, inRepo(repo, 'issues', number)),
  create: (call, repo, fields) => send(call, 'POST', inRepo(repo, 'issues'), fields),
  update: (call, { repo, number }, { reason, ...fields }) =>
    send(call, 'PATCH', inRepo(repo, 'issues', number), { ...fields, state_reason: reason }),
  addLabels: (call, { repo, number }, labels) =>
    send(call, 'POST', inRepo(repo, 'issues', number, 'labels'), { labels }),
  removeLabel: (call, { repo, number }, { name }) =>
    send(call, 'DELETE', inRepo(repo, 'issues', number, 'labels', name)),
};

export const comments: Comments = {
  list: (call, { repo, number, limit }) => list(call, inRepo(repo, 'issues', number, 'comments'), { limit }),
  get: (call, { repo }, id) => get(call, inRepo(repo, 'issues', 'comments', id)),
  create: (call, { repo, number }, body) => send(call, 'POST', inRepo(repo, 'issues', number, 'comments'), { body }),
  update: (call, { repo }, id, body) => send(call, 'PATCH', inRepo(repo, 'issues', 'comments', id), { body }),
  delete: (call, { repo }, id) => send(call, 'DELETE', inRepo(repo, 'issues', 'comments', id)),
};

export const labels: Labels = {
  list: (call, { repo, limit }) => list(call, inRepo(repo, 'labels'), { limit }),
  get: (call, repo, name) => get(call, inRepo(repo, 'labels', name)),
  users: (call, repo, { name }) =>
    list(call, inRepo(repo, 'issues'), { query: { labels: name, state: 'open' }, limit: 1 }),
  create: (call, repo, fields) => send(call, 'POST', inRepo(repo, 'labels'), fields),
  update: (call, repo, label, { name, ...fields }) =>
    send(call, 'PATCH', inRepo(repo, 'labels', label.name), { new_name: name, ...fields }),
  delete: (call, repo, { name }) => send(call, 'DELETE', inRepo(repo, 'labels', name)),
};
