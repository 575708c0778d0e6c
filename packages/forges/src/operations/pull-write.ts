import type { Operation } from '@writ/engine-api';
import { WritError } from '@writ/kernel';
import * as z from 'zod';
import type { ForgeApi, Numbered, Rest } from '../api/api.ts';
import type { Issue, Pull } from '../api/things.ts';
import { closeOpened, closing, reopenClosed } from '../posts/closing.ts';
import { findMarked, lastingKey, mark, stored, unmarked, withMarkersOf, writtenBy } from '../posts/marker.ts';
import { ensureOperation } from '../table/ensure.ts';
import * as field from '../table/fields.ts';
import { landedIf, restOperation } from '../table/row.ts';
import * as shape from '../table/shapes.ts';
import { pullTarget, viewPull } from './pull-read.ts';

type Proposal = z.infer<ReturnType<typeof proposal>>;

const proposal = (api: ForgeApi) =>
  z.strictObject({
    repo: field.repo(api),
    head: field.required('The branch with the changes, or OWNER:BRANCH for one in a fork'),
    base: field.text('The branch to merge into. Default: the default branch'),
    title: field.required('The title'),
    body: field.text('The text, in Markdown'),
    draft: field.flag('Open it as a draft'),
  });

export const pullWrites = (api: ForgeApi): Operation[] => [
  restOperation(api, {
    name: 'pr create',
    summary: 'Open a pull request from a branch',
    effect: 'write',
    positionals: ['repo'],
    params: () => proposal(api),
    output: shape.pull,
    perform: (params, { call, key }) => open(api, { ...params, body: mark(params.body, key) }, call),
    undo: closeOpened(api, 'pr'),
    recovery: {
      async find(params, { call, key }) {
        const found = findMarked(
          await api.pulls.list(call, { repo: params.repo, head: params.head, state: 'all' }),
          key,
        );
        return landedIf(found && (await viewPull(api, { repo: params.repo, number: found.number }, call)));
      },
    },
  }),
  ensureOperation(api, {
    name: 'pr ensure',
    summary: 'Keep the open pull request from a branch up to date, opening it if there is none',
    does: ['pr create', 'pr edit'],
    positionals: ['repo'],
    params: () => proposal(api),
    output: shape.pull,
    duplicable: true,
    subject: ({ repo, head }) => `pull request from ${head} in ${repo}`,
    async read(params, call) {
      const base = params.base ?? (await api.repos.view(call, params.repo)).default_branch;
      const [found] = await api.pulls.list(call, { repo: params.repo, head: params.head, base, state: 'open' });
      return found ? viewPull(api, { repo: params.repo, number: found.number }, call) : null;
    },
    wanted: ({ title, body }) => ({ title, body: stored(api, body) }),
    remove: ({ repo }, { number }, call) => closing(api, call, 'pr', { repo, number }),
    async write(params, current, call) {
      if (!current) return open(api, params, call);
      const { repo, title, body } = params;
      return unmarked(await api.pulls.update(call, repo, current, { title, body }));
    },
  }),
  ensureOperation(api, {
    name: 'pr edit',
    summary: 'Change the title or the text of a pull request',
    positionals: ['repo', 'number'],
    params: () =>
      z.strictObject({
        ...pullTarget(api),
        title: field.required('The title').optional(),
        body: field.text('The text, in Markdown'),
      }),
    output: shape.pull,
    subject: ({ repo, number }) => `${repo}#${number}`,
    read: (params, call) => viewPull(api, params, call),
    wanted: ({ title, body }) => ({ title, body: stored(api, body) }),
    async write({ title, body, ...at }, _, call) {
      const pull = await api.pulls.view(call, at);
      const fields = { title, body: body === undefined ? body : withMarkersOf(pull, stored(api, body)) };
      return unmarked(await api.pulls.update(call, at.repo, pull, fields));
    },
  }),
  restOperation(api, {
    name: 'pr close',
    summary: 'Close a pull request without merging it',
    effect: 'write',
    positionals: ['repo', 'number'],
    params: () => z.strictObject(pullTarget(api)),
    output: shape.pull,
    recovery: 'idempotent',
    undo: reopenClosed(api, 'pr'),
    async perform(at, { call }): Promise<Issue> {
      const pull = await api.pulls.view(call, at);
      if (pull.merged) throw new WritError('conflict', `${at.repo}#${at.number} has been merged`);
      return unmarked(pull.state === 'open' ? await api.pulls.update(call, at.repo, pull, { state: 'closed' }) : pull);
    },
  }),
  restOperation(api, {
    name: 'pr merge',
    summary: 'Merge a pull request, unless its head has moved since it was approved',
    effect: 'write',
    positionals: ['repo', 'number'],
    params: () =>
      z.strictObject({
        ...pullTarget(api),
        method: field.choice(['merge', 'squash', 'rebase'], 'Default: merge'),
        sha: field.text('The commit that the head must be at. Default: where it is now'),
        commit_title: field.text('The subject of the merge commit'),
        commit_message: field.text('The body of the merge commit'),
        queue: field.flag('If the branch requires its merge queue, add the pull request to that'),
      }),
    output: () => z.object({ merged: z.boolean().describe('False if it was queued'), sha: z.string().nullable() }),
    pin: (params, { call }) => pinHead(api, params, call),
    perform: (params, context) => api.pulls.merge(context, { ...params, sha: headOf(params, context.pinned) }),
    undo: api.pulls.undoMerge,
    recovery: {
      rejectsDuplicates: true,
      before: async (params, { call }) => ({ merged: (await viewPull(api, params, call)).merged }),
      async find(params, { call, before, pinned }) {
        const pull = await viewPull(api, params, call);
        const landed = pull.merged && !before?.merged && pull.head.sha === pinned?.sha;
        return landedIf(landed && { merged: true, sha: pull.merge_commit_sha });
      },
    },
  }),
  restOperation(api, {
    name: 'pr review',
    summary: 'Review a pull request',
    effect: 'write',
    positionals: ['repo', 'number'],
    params: () =>
      z.strictObject({
        ...pullTarget(api),
        event: z.enum(['COMMENT', 'APPROVE', 'REQUEST_CHANGES']).default('COMMENT').describe('The verdict'),
        body: field.text('The text, in Markdown'),
        sha: field.text('The commit that was reviewed. Default: the head as it is now'),
        key: field.text('If you have a review with this key already, that is the result and nothing is posted'),
        comments: z
          .array(z.looseObject({ path: z.string(), line: z.int(), body: z.string() }))
          .optional()
          .describe('Remarks on single lines'),
      }),
    output: () => shape.comment().extend({ state: z.string() }),
    pin: (params, { call }) => pinHead(api, params, call),
    async perform({ key: name, ...params }, { call, key, pinned }) {
      const earlier = name !== undefined && (await ownReview(api, params, name, call));
      if (earlier) return unmarked(earlier);
      const body = mark(name === undefined ? params.body : mark(params.body, lastingKey(name)), key);
      return unmarked(await api.pulls.review(call, { ...params, body, sha: headOf(params, pinned) }));
    },
    recovery: {
      async find({ repo, number }, { call, key }) {
        const found = findMarked(await api.pulls.reviews(call, { repo, number }), key);
        return landedIf(found && unmarked(found));
      },
    },
  }),
];

async function open(api: ForgeApi, { repo, base, ...rest }: Proposal, call: Rest): Promise<Pull> {
  const fields = { ...rest, base: base ?? (await api.repos.view(call, repo)).default_branch };
  return unmarked(await api.pulls.create(call, repo, fields));
}

async function ownReview(api: ForgeApi, pull: Numbered, name: string, call: Rest) {
  const reviews = await api.pulls.reviews(call, pull);
  return findMarked(reviews.filter(writtenBy(await api.viewer(call))), lastingKey(name));
}

async function pinHead(api: ForgeApi, params: Numbered & { sha?: string }, call: Rest) {
  return { sha: params.sha ?? (await api.pulls.view(call, params)).head.sha };
}

const headOf = ({ sha }: { sha?: string }, pinned?: { sha?: unknown }) => (pinned?.sha ? String(pinned.sha) : sha);
