import type { Undo } from '@writ/engine-api';
import { findMarked, lastingKey, mark, type Post, type Pull, type Rest, reversal, view } from '@writ/forges';
import { WritError } from '@writ/kernel';
import { action } from '../actions/names.ts';
import { inRepo } from '../rest/path.ts';
import { list } from '../rest/requests.ts';

type Merged = Pull & { node_id: string; url: string };

const RECENT_PULLS = 300;
const DOCUMENT = `mutation Revert($pullRequestId: ID!, $body: String) {
  revertPullRequest(input: {pullRequestId: $pullRequestId, body: $body}) { revertPullRequest { number } }
}`;

/** A merge is published history, so its undo only proposes the revert. */
export const revertMerge: Undo<{ repo: string; number: number }, unknown, 'rest'> = {
  summary: 'opens a pull request that reverts it',
  async inspect({ params }, { call }) {
    const name = `${params.repo}#${params.number}`;
    const subject = `the merge of ${name}`;
    const pull = await view<Merged>(call, inRepo(params.repo, 'pulls', params.number));
    if (!pull.merged) return reversal({ action }, subject, { reason: 'it was queued, and has not been merged' });
    const key = lastingKey(`revert ${pull.merge_commit_sha}`);
    const query = { state: 'all', sort: 'created', direction: 'desc' };
    const recent = await list<Post>(call, inRepo(params.repo, 'pulls'), { query, limit: RECENT_PULLS });
    if (findMarked(recent, key)) return reversal({ action }, subject, null);
    return reversal({ action }, subject, {
      does: 'pr create',
      perform: () => propose(call, pull, mark(`Reverts ${name}`, key)),
    });
  },
};

/** The REST API has no route for it. GraphQL is served beside it. */
async function propose(call: Rest, pull: Merged, body: string): Promise<void> {
  const request = { query: DOCUMENT, variables: { pullRequestId: pull.node_id, body } };
  const url = pull.url.replace(/(\/v3)?\/repos\/.*$/, '/graphql');
  const reply = await call({ method: 'POST', url, body: request });
  const [error] = (reply.body as { errors?: { message: string }[] }).errors ?? [];
  if (error) throw new WritError('unprocessable', `GitHub cannot revert it: ${error.message}`);
}
