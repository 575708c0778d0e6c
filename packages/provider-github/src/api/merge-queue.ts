import { given, type Rest, view } from '@writ/forges';
import { toErrorData, WritError } from '@writ/kernel';

type Request = {
  status: 'pending' | 'enqueued' | 'merged' | 'failed';
  details: { message?: string; uuid?: string; sha?: string; expected_head_sha?: string };
};

const LOOK_EVERY_MS = 2000;
const MOST_LOOKS = 60;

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
