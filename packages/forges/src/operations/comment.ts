import type { Operation } from '@writ/engine-api';
import * as z from 'zod';
import type { ForgeApi, Rest, Thread } from '../api/api.ts';
import { isUnedited } from '../posts/closing.ts';
import { findMarked, lastingKey, mark, stored, unmarked, writtenBy } from '../posts/marker.ts';
import { ensureOperation } from '../table/ensure.ts';
import * as field from '../table/fields.ts';
import { landedIf, restOperation } from '../table/row.ts';
import * as shape from '../table/shapes.ts';
import { EDITED, reversal } from '../table/undo.ts';

const target = (api: ForgeApi) => ({
  repo: field.repo(api),
  number: field.id('The number of the issue or pull request'),
});
const on = () => field.choice(['issue', 'pr'], 'Which it is. GitLab numbers the two apart, and needs this');
const body = () => field.required('The text, in Markdown');

export const commentOperations = (api: ForgeApi): Operation[] => [
  addComment(api, 'issue', 'Comment on an issue'),
  addComment(api, 'pr', 'Comment on a pull request'),
  restOperation(api, {
    name: 'comment list',
    summary: 'List the comments on an issue or pull request',
    effect: 'read',
    positionals: ['repo', 'number'],
    params: () => z.strictObject({ ...target(api), on: on(), limit: field.limit() }),
    output: () => z.array(shape.comment()),
    perform: async (params, { call }) => (await api.comments.list(call, params)).map(unmarked),
  }),
  ensureOperation(api, {
    name: 'comment ensure',
    summary: 'Keep one comment on an issue or pull request up to date',
    does: ['issue comment', 'comment edit'],
    positionals: ['repo', 'number'],
    params: () =>
      z.strictObject({
        ...target(api),
        on: on(),
        key: field.required('What tells this comment from your others'),
        body: body(),
      }),
    output: shape.comment,
    duplicable: true,
    subject: ({ repo, number, key }) => `comment "${key}" on ${repo}#${number}`,
    async read(params, call) {
      const keep = writtenBy(await api.viewer(call));
      const found = findMarked((await api.comments.list(call, params)).filter(keep), lastingKey(params.key));
      return found ? unmarked(found) : null;
    },
    wanted: ({ body }) => ({ body: stored(api, body) }),
    show: ({ body }) => String(body ?? ''),
    remove: (thread, { id }, call) => deleteComment(api, call, thread, id),
    async write(params, current, call) {
      const text = mark(stored(api, params.body), lastingKey(params.key));
      const { create, update } = api.comments;
      return unmarked(await (current ? update(call, params, current.id, text) : create(call, params, text)));
    },
  }),
];

function addComment(api: ForgeApi, on: 'issue' | 'pr', summary: string): Operation {
  return restOperation(api, {
    name: `${on} comment`,
    summary,
    effect: 'write',
    positionals: ['repo', 'number'],
    params: () => z.strictObject({ ...target(api), body: body() }),
    output: shape.comment,
    perform: (params, { call, key }) =>
      api.comments.create(call, { ...params, on }, mark(params.body, key)).then(unmarked),
    undo: {
      summary: 'deletes the comment',
      async inspect({ params: { repo, number }, output }, { call }) {
        const thread = { repo, number, on };
        const now = await api.comments.get(call, thread, output.id);
        const removal = now && (isUnedited(now, output, 'body') ? deleteComment(api, call, thread, now.id) : EDITED);
        return reversal(api, `comment ${output.id} on ${repo}#${number}`, removal);
      },
    },
    recovery: {
      async find(params, { call, key }) {
        const found = findMarked(await api.comments.list(call, { ...params, on }), key);
        return landedIf(found && unmarked(found));
      },
    },
  });
}

function deleteComment(api: ForgeApi, call: Rest, thread: Thread, id: number) {
  return { does: 'comment delete', perform: () => api.comments.delete(call, thread, id) };
}
