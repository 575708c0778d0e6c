import type { Operation } from '@writ/engine-api';
import * as z from 'zod';
import type { ForgeApi } from '../api/api.ts';
import { closeOpened, closing, reopenClosed } from '../posts/closing.ts';
import { findMarked, lastingKey, mark, stored, unmarked, writtenBy } from '../posts/marker.ts';
import { sameName } from '../rest/path.ts';
import { ensureOperation } from '../table/ensure.ts';
import * as field from '../table/fields.ts';
import { landedIf, restOperation } from '../table/row.ts';
import * as shape from '../table/shapes.ts';
import { reversal } from '../table/undo.ts';

const target = (api: ForgeApi) => ({ repo: field.repo(api), number: field.id('The number of the issue') });
const content = (api: ForgeApi) => ({
  repo: field.repo(api),
  title: field.required('The title'),
  body: field.text('The text, in Markdown'),
  labels: field.texts('Names of labels'),
  assignees: field.texts('Logins of the people to assign'),
});

export const issueOperations = (api: ForgeApi): Operation[] => [
  restOperation(api, {
    name: 'issue list',
    summary: 'List the issues of a repository or organization, without pull requests',
    effect: 'read',
    positionals: ['repo'],
    params: () =>
      z.strictObject({
        repo: z
          .string()
          .regex(/^[\w-][\w./-]*$/, 'must be OWNER/REPO or an organization')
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
    perform: async (query, { call }) => (await api.issues.list(call, query)).map(unmarked),
  }),
  restOperation(api, {
    name: 'issue view',
    summary: 'Show an issue',
    effect: 'read',
    positionals: ['repo', 'number'],
    params: () => z.strictObject(target(api)),
    output: shape.issue,
    perform: (issue, { call }) => api.issues.view(call, issue).then(unmarked),
  }),
  restOperation(api, {
    name: 'issue create',
    summary: 'Open an issue',
    effect: 'write',
    positionals: ['repo'],
    params: () => z.strictObject({ ...content(api), milestone: field.id('The number of a milestone').optional() }),
    output: shape.issue,
    perform: ({ repo, body, ...rest }, { call, key }) =>
      api.issues.create(call, repo, { ...rest, body: mark(body, key) }).then(unmarked),
    undo: closeOpened(api, 'issue'),
    recovery: {
      // A time from the forge's own clock, so that the probe need not read the whole history.
      async before({ repo }, { call }) {
        const [newest] = await api.issues.list(call, { repo, state: 'all', limit: 1 });
        return { since: newest?.created_at ?? null };
      },
      async find({ repo }, { call, key, before }) {
        const found = findMarked(
          await api.issues.list(call, { repo, state: 'all', since: before?.since?.toString() }),
          key,
        );
        return landedIf(found && unmarked(await api.issues.view(call, { repo, number: found.number })));
      },
    },
  }),
  restOperation(api, {
    name: 'issue close',
    summary: 'Close an issue',
    effect: 'write',
    positionals: ['repo', 'number'],
    params: () =>
      z.strictObject({ ...target(api), reason: field.choice(['completed', 'not_planned'], 'Default: completed') }),
    output: shape.issue,
    recovery: 'idempotent',
    undo: reopenClosed(api, 'issue'),
    perform: ({ reason, ...issue }, { call }) =>
      api.issues.update(call, issue, { state: 'closed', reason }).then(unmarked),
  }),
  restOperation(api, {
    name: 'issue label',
    summary: 'Add labels to an issue, and keep those that it has',
    effect: 'write',
    positionals: ['repo', 'number'],
    params: () =>
      z.strictObject({ ...target(api), labels: z.array(z.string().min(1)).min(1).describe('Names of labels') }),
    output: () => z.array(shape.label()),
    recovery: 'idempotent',
    undo: {
      summary: 'takes off the labels that it added',
      before: async (issue, { call }) => ({ had: (await api.issues.view(call, issue)).labels.map(({ name }) => name) }),
      async inspect({ params, before }, { call }) {
        const { labels } = await api.issues.view(call, params);
        const added = params.labels.filter((name) => !(before.had as string[]).some((had) => sameName(had, name)));
        return added.flatMap((name) => {
          const label = labels.find((each) => sameName(each.name, name));
          const removal = label && {
            does: 'issue unlabel',
            perform: () => api.issues.removeLabel(call, params, label),
          };
          return reversal(api, `label "${name}" on ${params.repo}#${params.number}`, removal ?? null);
        });
      },
    },
    perform: ({ labels, ...issue }, { call }) => api.issues.addLabels(call, issue, labels),
  }),
  ensureOperation(api, {
    name: 'issue ensure',
    summary: 'Keep one issue up to date, opening it the first time',
    does: ['issue create', 'issue edit'],
    positionals: ['repo'],
    params: () =>
      z.strictObject({
        ...content(api),
        key: field.text('What tells this issue from your others. Default: the title'),
      }),
    output: shape.issue,
    duplicable: true,
    subject: ({ repo, title, key }) => `issue "${key ?? title}" in ${repo}`,
    async read(params, call) {
      const creator = await api.viewer(call);
      const open = await api.issues.list(call, { repo: params.repo, creator });
      const found = findMarked(open.filter(writtenBy(creator)), lastingKey(params.key ?? params.title));
      return found ? unmarked(found) : null;
    },
    wanted: ({ title, body, labels, assignees }) => ({
      title,
      body: stored(api, body),
      labels: labels?.map(lowerCase),
      assignees: assignees?.map(lowerCase),
    }),
    comparable: (issue) => ({
      ...issue,
      labels: issue.labels.map(({ name }) => lowerCase(name)),
      assignees: issue.assignees.map(({ login }) => lowerCase(login)),
    }),
    remove: ({ repo }, { number }, call) => closing(api, call, 'issue', { repo, number }),
    async write(params, current, call) {
      const { repo, title, labels, assignees } = params;
      const fields = {
        title,
        labels,
        assignees,
        body: mark(stored(api, params.body) ?? current?.body, lastingKey(params.key ?? params.title)),
      };
      const { create, update } = api.issues;
      return unmarked(
        await (current ? update(call, { repo, number: current.number }, fields) : create(call, repo, fields)),
      );
    },
  }),
];

function lowerCase(name: string): string {
  return name.toLowerCase();
}
