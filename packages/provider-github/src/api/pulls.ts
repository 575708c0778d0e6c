import { type Pull, type Pulls, send, view } from '@writ/forges';
import { toErrorData, WritError } from '@writ/kernel';
import { inRepo, splitRepo } from '../rest/path.ts';
import { list } from '../rest/requests.ts';
import { enqueue, needsQueue } from './merge-queue.ts';
import { checksOn } from './pull-checks.ts';
import { revertMerge } from './pull-revert.ts';

export const pulls: Pulls = {
  list(call, { repo, head, base, state, limit }) {
    // GitHub ignores a `head` filter that names no owner.
    const qualified = !head || head.includes(':') ? head : `${splitRepo(repo)[0]}:${head}`;
    const query = { state: state === 'merged' ? 'closed' : state, base, head: qualified };
    const keep = state === 'merged' ? (pull: Pull) => pull.merged_at !== null : undefined;
    return list(call, inRepo(repo, 'pulls'), { query, limit, keep });
  },
  view: (call, { repo, number }) => view(call, inRepo(repo, 'pulls', number)),
  isChecking: ({ mergeable }) => mergeable === null,
  create: (call, repo, proposal) => send(call, 'POST', inRepo(repo, 'pulls'), proposal),
  update: (call, repo, { number }, fields) => send(call, 'PATCH', inRepo(repo, 'pulls', number), fields),
  async merge({ call, sleep }, { repo, number, method, queue, ...rest }) {
    const url = inRepo(repo, 'pulls', number);
    try {
      const { sha } = await send<{ sha: string | null }>(call, 'PUT', `${url}/merge`, {
        ...rest,
        merge_method: method,
      });
      return { merged: true, sha };
    } catch (error) {
      if (!needsQueue(error)) throw error;
      if (queue) return enqueue(call, sleep, url, rest.sha);
      const hint = `Add queue=true, and follow it with: writ github pr queue ${repo} ${number}`;
      throw WritError.from({ ...toErrorData(error), hint });
    }
  },
  undoMerge: revertMerge,
  files: (call, { repo, number, limit }) => list(call, inRepo(repo, 'pulls', number, 'files'), { limit }),
  async diff(call, { repo, number }) {
    const headers = { accept: 'application/vnd.github.diff' };
    const url = inRepo(repo, 'pulls', number);
    const { status, body } = await call({ method: 'GET', url, headers, read: 'text', accept: [406] });
    if (status !== 406) return body as string;
    throw new WritError('too_large', `the diff of ${repo}#${number} is larger than GitHub gives in one piece`, {
      status,
      hint: `Read the patch of each file with: writ github pr files ${repo} ${number}`,
    });
  },
  commits: (call, { repo, number }) => list(call, inRepo(repo, 'pulls', number, 'commits')),
  checks: async (call, pull) =>
    checksOn({ repo: pull.repo, sha: (await pulls.view(call, pull)).head.sha }, pull.actions_only, call),
  reviews: (call, { repo, number }) => list(call, inRepo(repo, 'pulls', number, 'reviews')),
  review: (call, { repo, number, sha, ...rest }) =>
    send(call, 'POST', inRepo(repo, 'pulls', number, 'reviews'), { ...rest, commit_id: sha }),
};
