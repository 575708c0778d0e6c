import { toErrorData, WritError } from '@writ/kernel';
import * as z from 'zod';
import { splitRepo } from '../rest/path.ts';
import { given, type Rest, view } from '../rest/requests.ts';
import { operation } from '../table/row.ts';
import { pullTarget } from './pull-read.ts';

type Request = {
  status: 'pending' | 'enqueued' | 'merged' | 'failed';
  details: { message?: string; uuid?: string; sha?: string; expected_head_sha?: string };
};
type Standing = {
  state: 'OPEN' | 'CLOSED' | 'MERGED';
  headRefOid: string;
  mergeCommit: { oid: string } | null;
  mergeQueueEntry: { position: number } | null;
  timelineItems: { nodes: { reason: string | null }[] };
};

const LOOK_EVERY_MS = 2000;
const MOST_LOOKS = 60;
const DOCUMENT = `query MergeQueueStanding($owner: String!, $name: String!, $number: Int!) {
  repository(owner: $owner, name: $name) {
    pullRequest(number: $number) {
      state headRefOid
      mergeCommit { oid }
      mergeQueueEntry { position }
      timelineItems(last: 1, itemTypes: [REMOVED_FROM_MERGE_QUEUE_EVENT]) {
        nodes { ... on RemovedFromMergeQueueEvent { reason } }
      }
    }
  }
}`;

export const pullQueue = operation(
  { transport: 'graphql', why: 'The REST API does not show the merge queue.' },
  {
    name: 'pr queue',
    summary: 'Show where a pull request stands in the merge queue',
    effect: 'read',
    positionals: ['repo', 'number'],
    params: () => z.strictObject(pullTarget()),
    output: () =>
      z.object({
        state: z.enum(['queued', 'merged', 'open', 'closed']),
        position: z.int().nullable(),
        head_sha: z.string(),
        merge_commit_sha: z.string().nullable(),
        reason: z.string().nullable().describe('Why it last left the queue'),
      }),
    async perform({ repo, number }, { call }) {
      const [owner, name] = splitRepo(repo);
      const { repository } = await call({ document: DOCUMENT, variables: { owner, name, number }, writes: false });
      const pull = (repository as { pullRequest: Standing }).pullRequest;
      return {
        state: pull.state === 'OPEN' && pull.mergeQueueEntry ? 'queued' : pull.state.toLowerCase(),
        position: pull.mergeQueueEntry?.position ?? null,
        head_sha: pull.headRefOid,
        merge_commit_sha: pull.mergeCommit?.oid ?? null,
        reason: pull.timelineItems.nodes[0]?.reason ?? null,
      };
    },
  },
);

/** Whether GitHub refused a direct merge because the branch has a merge queue. */
export function needsQueue(error: unknown): boolean {
  const { status, message } = toErrorData(error);
  return status === 405 && /merge queue/i.test(message);
}

/** Adds the pull request at `url` to the merge queue if its head is `sha`. Asking again adds nothing. */
export async function enqueue(call: Rest, sleep: (ms: number) => Promise<void>, url: string, sha: unknown) {
  const body = given({ sha, merge_action: 'merge_queue' });
  // 400 and 409 come in the same shape: it cannot be merged, or an earlier request is still pending.
  let request = (await call({ method: 'PUT', url: `${url}/merge-async`, body, accept: [400, 409] })).body as Request;
  const { uuid, expected_head_sha: expected = sha } = request.details ?? {};
  if (expected !== sha) throw new WritError('conflict', `a request to merge another commit, ${expected}, is pending`);
  for (let looks = 0; request.status === 'pending'; looks++) {
    if (looks === MOST_LOOKS) {
      throw new WritError('timeout', 'GitHub has not yet taken the pull request into the merge queue', {
        outcomeUnknown: true,
      });
    }
    if (looks > 0) await sleep(LOOK_EVERY_MS);
    request = await view<Request>(call, `${url}/merge-async/${encodeURIComponent(String(uuid))}`);
  }
  if (request.status === 'enqueued') return { merged: false, sha: null };
  if (request.status === 'merged') return { merged: true, sha: request.details.sha ?? null };
  const why = request.details?.message ?? JSON.stringify(request);
  throw new WritError('unprocessable', `the merge queue did not take the pull request: ${why}`);
}
