import { shape } from '@writ/forges';
import * as z from 'zod';
import { inRepo } from '../rest/path.ts';
import { list } from '../rest/requests.ts';
import * as field from '../table/fields.ts';
import { restOperation } from '../table/row.ts';

export const runList = restOperation({
  name: 'run list',
  summary: 'List workflow runs, newest first',
  effect: 'read',
  positionals: ['repo'],
  params: () =>
    z.strictObject({
      repo: field.repo(),
      workflow: field.text('The file name or id of one workflow'),
      branch: field.text('Only runs on this branch'),
      event: field.text('Only runs started by this event, such as push'),
      status: field.text('A status or conclusion, such as in_progress or failure'),
      head_sha: field.text('Only runs on this commit'),
      limit: field.limit(),
    }),
  output: () => z.array(shape.run()),
  perform({ repo, workflow, limit, ...query }, { call }) {
    const url = inRepo(repo, 'actions', ...(workflow === undefined ? [] : ['workflows', workflow]), 'runs');
    return list(call, url, { query, limit, items: 'workflow_runs' });
  },
});
