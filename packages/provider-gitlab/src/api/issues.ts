import { type IssueFields, type Issues, type Numbered, path, type Rest, refuseAny, send, view } from '@writ/forges';
import { WritError } from '@writ/kernel';
import { joined } from './labels.ts';
import { type Issuable, issueOf, labelsFor, STATE_EVENTS } from './posts.ts';
import { inProject, list } from './requests.ts';
import { inert } from './text.ts';

const STATES = { open: 'opened', closed: 'closed', all: undefined };
const SCOPES: Readonly<Record<string, string>> = { assigned: 'assigned_to_me', created: 'created_by_me' };
const ANY_OR_NONE: Readonly<Record<string, string>> = { '*': 'Any', none: 'None' };

const whole = async (call: Rest, repo: string, stored: Issuable) =>
  issueOf(stored, await labelsFor(call, repo, stored));
const change = async (call: Rest, { repo, number }: Numbered, fields: object) =>
  whole(call, repo, await send(call, 'PUT', inProject(repo, 'issues', number), fields));

export const issues: Issues = {
  async list(
    call,
    {
      repo,
      state = 'open',
      labels,
      assignee = '',
      creator,
      milestone,
      filter = 'all',
      since,
      sort = 'created',
      direction,
      limit,
    },
  ) {
    refuseAny('GitLab', {
      'sort=comments': sort === 'comments',
      [`filter=${filter}`]: ['mentioned', 'subscribed'].includes(filter),
    });
    const query = {
      state: STATES[state],
      labels: joined(labels),
      ...(assignee &&
        (ANY_OR_NONE[assignee] ? { assignee_id: ANY_OR_NONE[assignee] } : { assignee_username: assignee })),
      author_username: creator,
      scope: SCOPES[filter] ?? 'all',
      updated_after: since,
      order_by: `${sort}_at`,
      sort: direction,
      with_labels_details: true,
    };
    const keep = (issue: Issuable & { milestone?: { id: number } | null }) =>
      !milestone || (milestone === '*' ? !!issue.milestone : String(issue.milestone?.id ?? 'none') === milestone);
    const url = repo.includes('/') ? inProject(repo, 'issues') : path('groups', repo, 'issues');
    return (await list<Issuable>(call, url, { query, limit, keep })).map((each) => issueOf(each));
  },
  view: async (call, { repo, number }) => whole(call, repo, await view(call, inProject(repo, 'issues', number))),
  create: async (call, repo, { milestone, ...fields }) =>
    whole(
      call,
      repo,
      await send(call, 'POST', inProject(repo, 'issues'), { ...(await stored(call, fields)), milestone_id: milestone }),
    ),
  update: async (call, issue, { state, ...fields }) =>
    change(call, issue, { ...(await stored(call, fields)), state_event: state && STATE_EVENTS[state] }),
  addLabels: async (call, issue, names) => (await change(call, issue, { add_labels: joined(names) })).labels,
  removeLabel: (call, issue, { name }) => change(call, issue, { remove_labels: name }),
};

async function stored(call: Rest, { title, body, labels, assignees }: IssueFields) {
  const assignee_ids = assignees && (await Promise.all(assignees.map((login) => idOf(call, login))));
  return { title, description: inert(body), labels: joined(labels), assignee_ids };
}

async function idOf(call: Rest, username: string): Promise<number> {
  const [user] = await view<{ id: number }[]>(call, '/users', { username });
  if (user) return user.id;
  throw new WritError('unprocessable', `GitLab has no user "${username}"`);
}
