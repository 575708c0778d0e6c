import type { Operation } from '@writ/engine-api';
import * as z from 'zod';
import type { Context, ForgeApi, Numbered, Rest } from '../api/api.ts';
import type { Pull } from '../api/things.ts';
import { unmarked } from '../posts/marker.ts';
import * as field from '../table/fields.ts';
import { restOperation } from '../table/row.ts';
import * as shape from '../table/shapes.ts';

const LOOKS_MS = [200, 500, 1000, 2000];

export const pullTarget = (api: ForgeApi) => ({
  repo: field.repo(api),
  number: field.id('The number of the pull request'),
});

export const pullReads = (api: ForgeApi): Operation[] => [
  restOperation(api, {
    name: 'pr view',
    summary: 'Show a pull request',
    effect: 'read',
    positionals: ['repo', 'number'],
    params: () => z.strictObject(pullTarget(api)),
    output: shape.pull,
    perform: (params, { call }) => viewPull(api, params, call),
  }),
  restOperation(api, {
    name: 'pr get',
    summary: 'Show the pull request from a branch, or null if there is none: the open one, or else the newest',
    effect: 'read',
    does: ['pr list', 'pr view'],
    positionals: ['repo', 'head'],
    params: () =>
      z.strictObject({
        repo: field.repo(api),
        head: field.required('The branch with the changes, or OWNER:BRANCH for one in a fork'),
        base: field.text('Only one into this branch'),
        quick: field.flag('Do not ask whether it conflicts, which can take seconds: `mergeable` is null'),
      }),
    output: () =>
      shape
        .pull()
        .extend({
          merged: z.boolean(),
          mergeable: z.boolean().nullable().describe('False if it conflicts. Null if the forge does not say'),
        })
        .nullable(),
    async perform({ quick, ...query }, context) {
      const first = async (state: 'open' | 'all') =>
        (await api.pulls.list(context.call, { ...query, state, limit: 1 }))[0];
      const newest = await first('all');
      // An older one may have been reopened.
      const found = newest?.state === 'closed' ? ((await first('open')) ?? newest) : newest;
      if (found && quick) return { ...unmarked(found), merged: Boolean(found.merged_at), mergeable: null };
      return found ? settled(api, { repo: query.repo, number: found.number }, context) : null;
    },
  }),
  restOperation(api, {
    name: 'pr find',
    summary: "List the open pull requests from the repository's own branches that start with a prefix",
    effect: 'read',
    does: ['pr list'],
    positionals: ['repo', 'prefix'],
    params: () => z.strictObject({ repo: field.repo(api), prefix: field.required('Such as writ/') }),
    output: () => z.array(shape.pull()),
    async perform({ repo, prefix }, { call }) {
      const open = await api.pulls.list(call, { repo, state: 'open' });
      // Anyone can give a branch of a fork that name.
      return open
        .filter(({ head, base }) => head.ref.startsWith(prefix) && head.repo?.id === base.repo?.id)
        .map(unmarked);
    },
  }),
  restOperation(api, {
    name: 'pr commits',
    summary: 'List the commits of a pull request, oldest first',
    effect: 'read',
    positionals: ['repo', 'number'],
    params: () => z.strictObject(pullTarget(api)),
    output: () => z.array(shape.commit()),
    perform: (pull, { call }) => api.pulls.commits(call, pull),
  }),
  restOperation(api, {
    name: 'pr checks',
    summary: 'List the latest run of each check, and the commit statuses, on the head of a pull request',
    effect: 'read',
    positionals: ['repo', 'number'],
    params: () =>
      z.strictObject({
        ...pullTarget(api),
        actions_only: field.flag(
          "On GitHub, read workflow runs in place of check runs, which leaves out other apps' checks",
        ),
      }),
    output: () => z.array(shape.check()),
    perform: (pull, { call }) => api.pulls.checks(call, pull),
  }),
  restOperation(api, {
    name: 'pr files',
    summary: 'List the files that a pull request changes',
    effect: 'read',
    positionals: ['repo', 'number'],
    params: () => z.strictObject({ ...pullTarget(api), limit: field.limit() }),
    output: () =>
      z.array(z.looseObject({ filename: z.string(), status: z.string(), additions: z.int(), deletions: z.int() })),
    perform: (pull, { call }) => api.pulls.files(call, pull),
  }),
  restOperation(api, {
    name: 'pr diff',
    summary: 'Show the changes of a pull request as a unified diff',
    effect: 'read',
    positionals: ['repo', 'number'],
    params: () => z.strictObject(pullTarget(api)),
    output: () => z.object({ diff: z.string() }),
    perform: async (pull, { call }) => ({ diff: await api.pulls.diff(call, pull) }),
  }),
];

export async function viewPull(api: ForgeApi, pull: Numbered, call: Rest): Promise<Pull> {
  return unmarked(await api.pulls.view(call, pull));
}

/** A forge looks for conflicts in the background, after each push to either branch. */
async function settled(api: ForgeApi, at: Numbered, { call, sleep }: Context): Promise<Pull> {
  let pull = await viewPull(api, at, call);
  for (const ms of LOOKS_MS) {
    if (pull.state !== 'open' || !api.pulls.isChecking(pull)) break;
    await sleep(ms);
    pull = await viewPull(api, at, call);
  }
  return pull;
}
