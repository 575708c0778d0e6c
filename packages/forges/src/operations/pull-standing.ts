import type { Operation } from '@writ/engine-api';
import * as z from 'zod';
import type { ForgeApi } from '../api/api.ts';
import { unmarked } from '../posts/marker.ts';
import * as field from '../table/fields.ts';
import { restOperation } from '../table/row.ts';
import * as shape from '../table/shapes.ts';
import { pullTarget } from './pull-read.ts';

export const pullFilters = () => ({
  state: field.choice(['open', 'closed', 'merged', 'all'], 'Default: open'),
  base: field.text('Only those into this branch'),
  head: field.text('Only those from this branch'),
  limit: field.limit(),
});

/** The two everyday operations for which GitHub has rows of its own, on other transports. */
export const pullStandings = (api: ForgeApi): Operation[] => [
  restOperation(api, {
    name: 'pr list',
    summary: 'List pull requests',
    effect: 'read',
    positionals: ['repo'],
    params: () => z.strictObject({ repo: field.repo(api), ...pullFilters() }),
    output: () => z.array(shape.pull()),
    perform: async ({ state = 'open', ...query }, { call }) =>
      (await api.pulls.list(call, { ...query, state })).map(unmarked),
  }),
  restOperation(api, {
    name: 'pr queue',
    summary: 'Show whether a pull request has been merged. Only GitHub has it queued',
    effect: 'read',
    positionals: ['repo', 'number'],
    params: () => z.strictObject(pullTarget(api)),
    output: shape.queuePlace,
    async perform(at, { call }) {
      const { merged, state, head, merge_commit_sha } = await api.pulls.view(call, at);
      return { state: merged ? 'merged' : state, position: null, head_sha: head.sha, merge_commit_sha, reason: null };
    },
  }),
];
