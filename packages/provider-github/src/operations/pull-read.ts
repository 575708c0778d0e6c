import { WritError } from '@writ/kernel';
import * as z from 'zod';
import { type Numbered, unmarked } from '../rest/marker.ts';
import { inRepo } from '../rest/path.ts';
import { list, type Rest, view } from '../rest/requests.ts';
import * as field from '../table/fields.ts';
import { restOperation } from '../table/row.ts';
import * as shape from '../table/shapes.ts';

export type Pull = Numbered & { head: { sha: string }; merged: boolean; merge_commit_sha: string | null };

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
];

export async function viewPull({ repo, number }: { repo: string; number: number }, call: Rest): Promise<Pull> {
  return unmarked(await view<Pull>(call, inRepo(repo, 'pulls', number)));
}
