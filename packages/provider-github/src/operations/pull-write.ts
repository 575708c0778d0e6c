import { toErrorData, WritError } from '@writ/kernel';
import * as z from 'zod';
import { findMarked, mark, type Post, unmarked } from '../rest/marker.ts';
import { inRepo, splitRepo } from '../rest/path.ts';
import { list, type Rest, send } from '../rest/requests.ts';
import { ensureOperation } from '../table/ensure.ts';
import * as field from '../table/fields.ts';
import { landedIf, restOperation } from '../table/row.ts';
import * as shape from '../table/shapes.ts';
import { closeOpened, closing } from '../table/undo.ts';
import { enqueue, needsQueue } from './merge-queue.ts';
import { type Pull, pullTarget, viewPull } from './pull-read.ts';
import { revertMerge } from './pull-revert.ts';
import { defaultBranch } from './repo.ts';

type Proposal = z.infer<ReturnType<typeof proposal>>;

const proposal = () =>
  z.strictObject({
    repo: field.repo(),
    head: field.required('The branch with the changes, or OWNER:BRANCH for one in a fork'),
    base: field.text('The branch to merge into. Default: the default branch'),
    title: field.required('The title'),
    body: field.text('The text, in Markdown'),
    draft: field.flag('Open it as a draft'),
  });

export const pullWrites = [
  restOperation({
    name: 'pr create',
    summary: 'Open a pull request',
    effect: 'write',
    positionals: ['repo'],
    params: proposal,
    output: shape.pull,
    perform: (params, { call, key }) => open({ ...params, body: mark(params.body, key) }, call),
    undo: closeOpened('pulls'),
    recovery: {
      async find(params, { call, key }) {
        const found = findMarked(await fromHead(params, { state: 'all' }, call), key);
        return landedIf(found && (await viewPull({ repo: params.repo, number: found.number }, call)));
      },
    },
  }),
  ensureOperation({
    name: 'pr ensure',
    summary: 'Keep the open pull request from a branch up to date, opening it if there is none',
    does: ['pr create', 'pulls update'],
    positionals: ['repo'],
    params: proposal,
    output: shape.pull,
    duplicable: true,
    subject: ({ repo, head }) => `pull request from ${head} in ${repo}`,
    async read(params, call) {
      const base = params.base ?? (await defaultBranch(params.repo, call));
      const [found] = await fromHead(params, { state: 'open', base }, call);
      return found ? viewPull({ repo: params.repo, number: found.number }, call) : null;
    },
    wanted: ({ title, body }) => ({ title, body }),
    remove: ({ repo }, { number }, call) => closing(call, repo, 'pulls', number),
    async write(params, current, call) {
      if (!current) return open(params, call);
      const { repo, title, body } = params;
      return unmarked(await send<Pull>(call, 'PATCH', inRepo(repo, 'pulls', current.number), { title, body }));
    },
  }),
  restOperation({
    name: 'pr merge',
    summary: 'Merge a pull request, unless its head has moved since it was approved',
    effect: 'write',
    positionals: ['repo', 'number'],
    params: () =>
      z.strictObject({
        ...pullTarget(),
        method: field.choice(['merge', 'squash', 'rebase'], 'Default: merge'),
        sha: field.text('The commit that the head must be at. Default: where it is now'),
        commit_title: field.text('The subject of the merge commit'),
        commit_message: field.text('The body of the merge commit'),
        queue: field.flag('If the branch requires its merge queue, add the pull request to that'),
      }),
    output: () => z.object({ merged: z.boolean().describe('False if it was queued'), sha: z.string().nullable() }),
    pin: (params, { call }) => pinHead(params, call),
    async perform({ repo, number, method, queue, ...rest }, { call, pinned, sleep }) {
      const fields = { ...rest, merge_method: method, sha: pinned?.sha ?? rest.sha };
      const url = inRepo(repo, 'pulls', number);
      try {
        return { merged: true, sha: (await send<{ sha: string | null }>(call, 'PUT', `${url}/merge`, fields)).sha };
      } catch (error) {
        if (!needsQueue(error)) throw error;
        if (queue) return enqueue(call, sleep, url, fields.sha);
        const hint = `Add queue=true, and follow it with: writ github pr queue ${repo} ${number}`;
        throw WritError.from({ ...toErrorData(error), hint });
      }
    },
    undo: revertMerge,
    recovery: {
      rejectsDuplicates: true,
      before: async (params, { call }) => ({ merged: (await viewPull(params, call)).merged }),
      async find(params, { call, before, pinned }) {
        const pull = await viewPull(params, call);
        const landed = pull.merged && !before?.merged && pull.head.sha === pinned?.sha;
        return landedIf(landed && { merged: true, sha: pull.merge_commit_sha });
      },
    },
  }),
  restOperation({
    name: 'pr review',
    summary: 'Review a pull request',
    effect: 'write',
    positionals: ['repo', 'number'],
    params: () =>
      z.strictObject({
        ...pullTarget(),
        event: z.enum(['COMMENT', 'APPROVE', 'REQUEST_CHANGES']).default('COMMENT').describe('The verdict'),
        body: field.text('The text, in Markdown'),
        sha: field.text('The commit that was reviewed. Default: the head as it is now'),
        comments: z
          .array(z.looseObject({ path: z.string(), line: z.int(), body: z.string() }))
          .optional()
          .describe('Remarks on single lines'),
      }),
    output: () => shape.comment().extend({ state: z.string() }),
    pin: (params, { call }) => pinHead(params, call),
    async perform({ repo, number, body, sha, ...rest }, { call, key, pinned }) {
      const fields = { ...rest, body: mark(body, key), commit_id: pinned?.sha ?? sha };
      return unmarked(await send<Post>(call, 'POST', inRepo(repo, 'pulls', number, 'reviews'), fields));
    },
    recovery: {
      async find({ repo, number }, { call, key }) {
        const found = findMarked(await list<Post>(call, inRepo(repo, 'pulls', number, 'reviews')), key);
        return landedIf(found && unmarked(found));
      },
    },
  }),
];

async function open({ repo, base, ...rest }: Proposal, call: Rest): Promise<Pull> {
  const fields = { ...rest, base: base ?? (await defaultBranch(repo, call)) };
  return unmarked(await send<Pull>(call, 'POST', inRepo(repo, 'pulls'), fields));
}

/** GitHub ignores a `head` filter that names no owner. */
function fromHead({ repo, head }: Proposal, query: Record<string, string>, call: Rest): Promise<Pull[]> {
  const qualified = head.includes(':') ? head : `${splitRepo(repo)[0]}:${head}`;
  return list<Pull>(call, inRepo(repo, 'pulls'), { query: { ...query, head: qualified } });
}

async function pinHead(params: { repo: string; number: number; sha?: string | undefined }, call: Rest) {
  return { sha: params.sha ?? (await viewPull(params, call)).head.sha };
}
