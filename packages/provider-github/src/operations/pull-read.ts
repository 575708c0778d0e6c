import { hasCode, WritError } from '@writ/kernel';
import * as z from 'zod';
import { type Numbered, unmarked } from '../rest/marker.ts';
import { inRepo } from '../rest/path.ts';
import { list, type Rest, view } from '../rest/requests.ts';
import * as field from '../table/fields.ts';
import { restOperation } from '../table/row.ts';
import * as shape from '../table/shapes.ts';

export type Pull = Numbered & { head: { sha: string }; merged: boolean; merge_commit_sha: string | null };
type CommitStatus = { context: string; state: string; target_url: string | null };

export const pullTarget = () => ({ repo: field.repo(), number: field.id('The number of the pull request') });

export const pullReads = [
  restOperation({
    name: 'pr view',
    summary: 'Show a pull request',
    effect: 'read',
    positionals: ['repo', 'number'],
    params: () => z.strictObject(pullTarget()),
    output: shape.pull,
    perform: (params, { call }) => viewPull(params, call),
  }),
  restOperation({
    name: 'pr files',
    summary: 'List the files that a pull request changes',
    effect: 'read',
    positionals: ['repo', 'number'],
    params: () => z.strictObject({ ...pullTarget(), limit: field.limit() }),
    output: () =>
      z.array(z.looseObject({ filename: z.string(), status: z.string(), additions: z.int(), deletions: z.int() })),
    perform: ({ repo, number, limit }, { call }) => list(call, inRepo(repo, 'pulls', number, 'files'), { limit }),
  }),
  restOperation({
    name: 'pr diff',
    summary: 'Show the changes of a pull request as a unified diff',
    effect: 'read',
    positionals: ['repo', 'number'],
    params: () => z.strictObject(pullTarget()),
    output: () => z.object({ diff: z.string() }),
    async perform({ repo, number }, { call }) {
      const headers = { accept: 'application/vnd.github.diff' };
      const url = inRepo(repo, 'pulls', number);
      const { status, body } = await call({ method: 'GET', url, headers, read: 'text', accept: [406] });
      if (status !== 406) return { diff: body };
      throw new WritError('too_large', `the diff of ${repo}#${number} is larger than GitHub gives in one piece`, {
        status,
        hint: `Read the patch of each file with: writ github pr files ${repo} ${number}`,
      });
    },
  }),
  restOperation({
    name: 'pr checks',
    summary: 'List the check runs and commit statuses on the head of a pull request',
    effect: 'read',
    positionals: ['repo', 'number'],
    params: () => z.strictObject(pullTarget()),
    output: () => z.array(shape.check()),
    async perform(params, { call }) {
      const commit = inRepo(params.repo, 'commits', (await viewPull(params, call)).head.sha);
      const runs = await list(call, `${commit}/check-runs`, { items: 'check_runs' });
      return [...runs, ...(await statuses(commit, call)).map(asCheck)];
    },
  }),
];

export async function viewPull({ repo, number }: { repo: string; number: number }, call: Rest): Promise<Pull> {
  return unmarked(await view<Pull>(call, inRepo(repo, 'pulls', number)));
}

async function statuses(commit: string, call: Rest): Promise<CommitStatus[]> {
  try {
    return await list<CommitStatus>(call, `${commit}/status`, { items: 'statuses' });
  } catch (error) {
    if (hasCode(error, 'not_found')) return [];
    throw error;
  }
}

function asCheck({ context, state, target_url }: CommitStatus) {
  const check = { name: context, html_url: target_url };
  if (state === 'pending') return { ...check, status: 'in_progress', conclusion: null };
  return { ...check, status: 'completed', conclusion: state === 'success' ? 'success' : 'failure' };
}
