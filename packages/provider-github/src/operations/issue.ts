import * as z from 'zod';
import { findMarked, lastingKey, mark, type Numbered, unmarked } from '../rest/marker.ts';
import { inRepo, path } from '../rest/path.ts';
import { list, send, view } from '../rest/requests.ts';
import { viewerLogin, writtenBy } from '../rest/viewer.ts';
import { ensureOperation } from '../table/ensure.ts';
import * as field from '../table/fields.ts';
import { landedIf, restOperation } from '../table/row.ts';
import * as shape from '../table/shapes.ts';
import { closeOpened, closing, reversal } from '../table/undo.ts';

type Issue = Numbered & { created_at: string; labels: { name: string }[]; assignees: { login: string }[] };

const target = () => ({ repo: field.repo(), number: field.id('The number of the issue') });
const content = () => ({
  repo: field.repo(),
  title: field.required('The title'),
  body: field.text('The text, in Markdown'),
  labels: field.texts('Names of labels'),
  assignees: field.texts('Logins of the people to assign'),
});

export const issueOperations = [
  restOperation({
    name: 'issue list',
    summary: 'List the issues of a repository or organization, without pull requests',
    effect: 'read',
    positionals: ['repo'],
    params: () =>
      z.strictObject({
        repo: z
          .string()
          .regex(/^[\w-]+(\/[\w.-]+)?$/, 'must be OWNER/REPO or an organization')
          .describe('OWNER/REPO, or an organization'),
        state: field.choice(['open', 'closed', 'all'], 'Default: open'),
        labels: field.texts('Only issues with all of these labels'),
        assignee: field.text('A login, "none" or "*". For a repository only'),
        creator: field.text('A login. For a repository only'),
        milestone: field.text('A number, "none" or "*". For a repository only'),
        filter: field.choice(
          ['assigned', 'created', 'mentioned', 'subscribed', 'repos', 'all'],
          'How they concern you. For an organization only. Default: all',
        ),
        since: field.text('Only issues updated at or after this ISO 8601 time'),
        sort: field.choice(['created', 'updated', 'comments'], 'Default: created'),
        direction: field.choice(['asc', 'desc'], 'Default: desc'),
        limit: field.limit(),
      }),
    output: () => z.array(shape.issue()),
    async perform({ repo, labels, filter, limit, ...rest }, { call }) {
      const ofOrganization = !repo.includes('/');
      const url = ofOrganization ? path('orgs', repo, 'issues') : inRepo(repo, 'issues');
      const query = { ...rest, labels: labels?.join(','), filter: ofOrganization ? (filter ?? 'all') : undefined };
      return (await list<Issue>(call, url, { query, limit, keep: isIssue })).map(unmarked);
    },
  }),
  restOperation({
    name: 'issue view',
    summary: 'Show an issue',
    effect: 'read',
    positionals: ['repo', 'number'],
    params: () => z.strictObject(target()),
    output: shape.issue,
    perform: ({ repo, number }, { call }) => view<Issue>(call, inRepo(repo, 'issues', number)).then(unmarked),
  }),
  restOperation({
    name: 'issue create',
    summary: 'Open an issue',
    effect: 'write',
    positionals: ['repo'],
    params: () => z.strictObject({ ...content(), milestone: field.id('The number of a milestone').optional() }),
    output: shape.issue,
    perform: ({ repo, body, ...rest }, { call, key }) =>
      send<Issue>(call, 'POST', inRepo(repo, 'issues'), { ...rest, body: mark(body, key) }).then(unmarked),
    undo: closeOpened('issues'),
    recovery: {
      // A time from GitHub's own clock, so that the probe need not read the whole history.
      async before({ repo }, { call }) {
        const [newest] = await list<Issue>(call, inRepo(repo, 'issues'), { query: { state: 'all' }, limit: 1 });
        return { since: newest?.created_at ?? null };
      },
      async find({ repo }, { call, key, before }) {
        const query = { state: 'all', since: before?.since?.toString() };
        const found = findMarked(await list<Issue>(call, inRepo(repo, 'issues'), { query, keep: isIssue }), key);
        return landedIf(found && unmarked(await view<Issue>(call, inRepo(repo, 'issues', found.number))));
      },
    },
  }),
  restOperation({
    name: 'issue close',
    summary: 'Close an issue',
    effect: 'write',
    positionals: ['repo', 'number'],
    params: () =>
      z.strictObject({ ...target(), reason: field.choice(['completed', 'not_planned'], 'Default: completed') }),
    output: shape.issue,
    recovery: 'idempotent',
    undo: {
      summary: 'reopens the issue',
      before: async ({ repo, number }, { call }) => ({
        wasOpen: (await view<Issue>(call, inRepo(repo, 'issues', number))).state === 'open',
      }),
      async inspect({ params: { repo, number }, output, before }, { call }) {
        if (!before.wasOpen) return [];
        const [subject, url] = [`${repo}#${number}`, inRepo(repo, 'issues', number)];
        const now = await view<Issue>(call, url);
        if (now.state === 'open') return reversal(subject, null);
        if (now.closed_at !== (output as Issue).closed_at)
          return reversal(subject, { reason: 'somebody has closed it anew' });
        return reversal(subject, { does: 'issues update', perform: () => send(call, 'PATCH', url, { state: 'open' }) });
      },
    },
    async perform({ repo, number, reason }, { call }) {
      const fields = { state: 'closed', state_reason: reason };
      return unmarked(await send<Issue>(call, 'PATCH', inRepo(repo, 'issues', number), fields));
    },
  }),
  ensureOperation({
    name: 'issue ensure',
    summary: 'Keep one issue up to date, opening it the first time',
    does: ['issue create', 'issues update'],
    positionals: ['repo'],
    params: () =>
      z.strictObject({
        ...content(),
        key: field.text('What tells this issue from your others. Default: the title'),
      }),
    output: shape.issue,
    duplicable: true,
    subject: ({ repo, title, key }) => `issue "${key ?? title}" in ${repo}`,
    async read(params, call) {
      const creator = await viewerLogin(call);
      const open = await list<Issue>(call, inRepo(params.repo, 'issues'), { query: { creator }, keep: isIssue });
      const found = findMarked(open.filter(writtenBy(creator)), lastingKey(params.key ?? params.title));
      return found ? unmarked(found) : null;
    },
    wanted: ({ title, body, labels, assignees }) => ({
      title,
      body,
      labels: labels?.map(lowerCase),
      assignees: assignees?.map(lowerCase),
    }),
    comparable: (issue) => ({
      ...issue,
      labels: issue.labels.map(({ name }) => lowerCase(name)),
      assignees: issue.assignees.map(({ login }) => lowerCase(login)),
    }),
    remove: ({ repo }, { number }, call) => closing(call, repo, 'issues', number),
    async write(params, current, call) {
      const { repo, title, labels, assignees } = params;
      const fields = {
        title,
        labels,
        assignees,
        body: mark(params.body ?? current?.body, lastingKey(params.key ?? params.title)),
      };
      const url = current ? inRepo(repo, 'issues', current.number) : inRepo(repo, 'issues');
      return unmarked(await send<Issue>(call, current ? 'PATCH' : 'POST', url, fields));
    },
  }),
];

function isIssue(issue: Issue): boolean {
  return !issue.pull_request;
}

function lowerCase(name: string): string {
  return name.toLowerCase();
}
