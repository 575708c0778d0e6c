import type { Operation } from '@writ/engine-api';
import * as z from 'zod';
import { findMarked, lastingKey, mark, type Post, unmarked } from '../rest/marker.ts';
import { inRepo } from '../rest/path.ts';
import { get, list, type Rest, send } from '../rest/requests.ts';
import { viewerLogin, writtenBy } from '../rest/viewer.ts';
import { ensureOperation } from '../table/ensure.ts';
import * as field from '../table/fields.ts';
import { landedIf, restOperation } from '../table/row.ts';
import * as shape from '../table/shapes.ts';
import { deleting, EDITED, isUnedited, reversal } from '../table/undo.ts';

const target = () => ({ repo: field.repo(), number: field.id('The number of the issue or pull request') });
const body = () => field.required('The text, in Markdown');

export const commentOperations = [
  addComment('issue comment', 'Comment on an issue'),
  addComment('pr comment', 'Comment on a pull request'),
  restOperation({
    name: 'comment list',
    summary: 'List the comments on an issue or pull request',
    effect: 'read',
    does: ['issues list-comments'],
    positionals: ['repo', 'number'],
    params: () => z.strictObject({ ...target(), limit: field.limit() }),
    output: () => z.array(shape.comment()),
    perform: async (params, { call }) =>
      (await list<Post>(call, thread(params), { limit: params.limit })).map(unmarked),
  }),
  ensureOperation({
    name: 'comment ensure',
    summary: 'Keep one comment on an issue or pull request up to date',
    does: ['issue comment', 'issues update-comment'],
    positionals: ['repo', 'number'],
    params: () =>
      z.strictObject({ ...target(), key: field.required('What tells this comment from your others'), body: body() }),
    output: shape.comment,
    duplicable: true,
    subject: ({ repo, number, key }) => `comment "${key}" on ${repo}#${number}`,
    async read(params, call) {
      const keep = writtenBy(await viewerLogin(call));
      const found = findMarked(await list<Post>(call, thread(params), { keep }), lastingKey(params.key));
      return found ? unmarked(found) : null;
    },
    wanted: ({ body }) => ({ body }),
    show: ({ body }) => String(body ?? ''),
    remove: ({ repo }, { id }, call) => deleteComment(call, repo, id),
    async write(params, current, call) {
      const url = current ? inRepo(params.repo, 'issues', 'comments', current.id) : thread(params);
      const fields = { body: mark(params.body, lastingKey(params.key)) };
      return unmarked(await send<Post>(call, current ? 'PATCH' : 'POST', url, fields));
    },
  }),
];

function addComment(name: string, summary: string): Operation {
  return restOperation({
    name,
    summary,
    effect: 'write',
    positionals: ['repo', 'number'],
    params: () => z.strictObject({ ...target(), body: body() }),
    output: shape.comment,
    perform: (params, { call, key }) =>
      send<Post>(call, 'POST', thread(params), { body: mark(params.body, key) }).then(unmarked),
    undo: {
      summary: 'deletes the comment',
      async inspect({ params: { repo, number }, output }, { call }) {
        const now = await get<Post>(call, inRepo(repo, 'issues', 'comments', output.id));
        const removal = now && (isUnedited(now, output, 'body') ? deleteComment(call, repo, now.id) : EDITED);
        return reversal(`comment ${output.id} on ${repo}#${number}`, removal);
      },
    },
    recovery: {
      async find(params, { call, key }) {
        const found = findMarked(await list<Post>(call, thread(params)), key);
        return landedIf(found && unmarked(found));
      },
    },
  });
}

function deleteComment(call: Rest, repo: string, id: number) {
  return deleting('issues delete-comment', call, inRepo(repo, 'issues', 'comments', id));
}

function thread({ repo, number }: { repo: string; number: number }): string {
  return inRepo(repo, 'issues', number, 'comments');
}
