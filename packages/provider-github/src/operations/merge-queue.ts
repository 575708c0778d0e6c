import { shape } from '@writ/forges';
import * as z from 'zod';
import { splitRepo } from '../rest/path.ts';
import * as field from '../table/fields.ts';
import { operation } from '../table/row.ts';

type Standing = {
  state: 'OPEN' | 'CLOSED' | 'MERGED';
  headRefOid: string;
  mergeCommit: { oid: string } | null;
  mergeQueueEntry: { position: number } | null;
  timelineItems: { nodes: { reason: string | null }[] };
};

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
    params: () => z.strictObject({ repo: field.repo(), number: field.id('The number of the pull request') }),
    output: shape.queuePlace,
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
