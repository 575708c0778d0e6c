import {
  type Context,
  draftTitles,
  type Label,
  type Merge,
  ownerAndName,
  type Post,
  type Pull,
  type Pulls,
  type Rest,
  refuseAny,
  send,
  view,
} from '@writ/forges';
import { toErrorData, WritError } from '@writ/kernel';
import { changedFiles, progressOf, requestUrl, unifiedDiff } from './changes.ts';
import { comments, type Issuable, issueOf, labelsFor, STATE_EVENTS } from './posts.ts';
import { commitOf, type StoredCommit } from './repos.ts';
import { inProject, list } from './requests.ts';
import { inert } from './text.ts';

type Request = Issuable &
  Record<'source_branch' | 'target_branch' | 'sha' | 'detailed_merge_status', string> &
  Record<'merged_at' | 'merge_commit_sha' | 'squash_commit_sha', string | null> &
  Record<'source_project_id' | 'target_project_id', number> & {
    draft: boolean;
    has_conflicts: boolean;
    /** A list lacks them, and so does a request that has just been made. */
    diff_refs?: { start_sha: string } | null;
    head_pipeline?: { sha: string; ref: string; status: string; web_url: string } | null;
  };

const titles = draftTitles('Draft: ', /^(Draft:|\[Draft\]|\(Draft\))\s*/i);
const STATES = { open: 'opened', merged: 'merged', closed: 'all', all: 'all' };
const CHECKING = ['unchecked', 'checking', 'preparing', 'approvals_syncing'];
const PAUSES_MS = [500, 1000, 2000, 4000, 8000];

function pullOf(stored: Request, known?: readonly Label[]): Pull {
  const issue = issueOf(stored, known);
  const merged = stored.state === 'merged';
  return {
    ...issue,
    title: stored.draft ? titles.shown(stored.title) : stored.title,
    draft: stored.draft,
    head: { ref: stored.source_branch, sha: stored.sha, repo: { id: stored.source_project_id } },
    base: { ref: stored.target_branch, sha: stored.diff_refs?.start_sha ?? '', repo: { id: stored.target_project_id } },
    merged,
    merged_at: stored.merged_at,
    mergeable:
      issue.state === 'closed' || CHECKING.includes(stored.detailed_merge_status) ? null : !stored.has_conflicts,
    // A fast-forward makes no commit of its own.
    merge_commit_sha: merged ? (stored.merge_commit_sha ?? stored.squash_commit_sha ?? stored.sha) : null,
  };
}

const whole = async (call: Rest, repo: string, stored: Request) => pullOf(stored, await labelsFor(call, repo, stored));
/** GitLab has no reviews, so a review is a comment, and an approval beside it. */
const asReview = (note: Post) => ({ ...note, state: 'COMMENTED' });

export const pulls: Pulls = {
  async list(call, { repo, state, head, base, limit }) {
    const source = head === undefined ? undefined : await sourceOf(call, repo, head);
    const keep = (each: Request) =>
      (state !== 'closed' || ['closed', 'merged'].includes(each.state)) &&
      (!source || each.source_project_id === (source.fork?.id ?? each.target_project_id));
    const query = {
      state: STATES[state],
      source_branch: source?.branch,
      target_branch: base,
      with_labels_details: true,
    };
    return (await list<Request>(call, inProject(repo, 'merge_requests'), { query, limit, keep })).map((each) =>
      pullOf(each),
    );
  },
  view: async (call, at) => whole(call, at.repo, await view(call, requestUrl(at))),
  isChecking: ({ mergeable }) => mergeable === null,
  async create(call, repo, { head, base, title, body, draft }) {
    const { branch, fork } = await sourceOf(call, repo, head);
    const target_project_id = fork && (await view<{ id: number }>(call, inProject(repo))).id;
    const fields = {
      source_branch: branch,
      target_branch: base,
      target_project_id,
      title: titles.stored(title, draft),
      description: inert(body),
    };
    return pullOf(await send(call, 'POST', inProject(fork?.name ?? repo, 'merge_requests'), fields));
  },
  async update(call, repo, { number, draft }, { title, body, state }) {
    const fields = {
      title: title && titles.stored(title, draft),
      description: inert(body),
      state_event: state && STATE_EVENTS[state],
    };
    return whole(call, repo, await send(call, 'PUT', requestUrl({ repo, number }), fields));
  },
  merge,
  files: changedFiles,
  diff: unifiedDiff,
  commits: async (call, at) => (await list<StoredCommit>(call, `${requestUrl(at)}/commits`)).map(commitOf).reverse(),
  // One pipeline decides, and it already weighs its jobs, its children and outside statuses.
  async checks(call, at) {
    const { sha, head_pipeline: pipeline } = await view<Request>(call, requestUrl(at));
    if (!pipeline) return [];
    // For a moment after a push it is still the earlier commit's. One for merged results runs on a commit of its own.
    const commit = inProject(at.repo, 'repository', 'commits', pipeline.sha);
    const isCurrent =
      pipeline.sha === sha ||
      (/\/(merge|train)$/.test(pipeline.ref) &&
        (await view<{ parent_ids: string[] }>(call, commit)).parent_ids.includes(sha));
    return isCurrent ? [{ name: 'pipeline', html_url: pipeline.web_url, ...progressOf(pipeline.status) }] : [];
  },
  reviews: async (call, at) => (await comments.list(call, { ...at, on: 'pr' })).map(asReview),
  async review(call, { event, body, sha, comments: remarks = [], ...at }) {
    refuseAny('GitLab', { 'event=REQUEST_CHANGES': event === 'REQUEST_CHANGES' });
    // The comment comes last, since it is what a probe finds. GitLab answers 401 to a second approval.
    if (
      event === 'APPROVE' &&
      !(await view<{ user_has_approved?: boolean }>(call, `${requestUrl(at)}/approvals`)).user_has_approved
    ) {
      await send(call, 'POST', `${requestUrl(at)}/approve`, { sha });
    }
    const lines = remarks.map(({ path, line, body }) => `- \`${path}:${line}\`: ${body}`).join('\n');
    const note = await comments.create(call, { ...at, on: 'pr' }, lines ? `${lines}\n\n${body}` : body);
    return { ...note, state: event === 'APPROVE' ? 'APPROVED' : 'COMMENTED' };
  },
};

/** `OWNER:BRANCH` is a branch of that owner's fork, which is taken to have the project's name. */
async function sourceOf(call: Rest, repo: string, head: string) {
  const [branch = head, owner] = head.split(':').reverse();
  const name = `${owner}/${ownerAndName(repo)[1]}`;
  if (!owner || name === repo) return { branch };
  return { branch, fork: { name, id: (await view<{ id: number }>(call, inProject(name))).id } };
}

async function merge({ call, sleep }: Context, { method, sha, commit_title, commit_message, ...at }: Merge) {
  // Whether a merge is a fast-forward is a setting of the project.
  refuseAny('GitLab', { 'method=rebase': method === 'rebase' });
  const url = requestUrl(at);
  let status = '';
  for (const pause of PAUSES_MS) {
    status = (await view<Request>(call, url)).detailed_merge_status;
    if (!CHECKING.includes(status)) break;
    await sleep(pause);
  }
  const squash = method === 'squash';
  const message = [commit_title, commit_message].filter(Boolean).join('\n\n') || undefined;
  const fields = { sha, squash, [squash ? 'squash_commit_message' : 'merge_commit_message']: message };
  const { merged, merge_commit_sha } = await send<Request>(call, 'PUT', `${url}/merge`, fields).then(
    pullOf,
    (error) => {
      const data = toErrorData(error);
      // The reply itself gives no reason.
      if (![405, 406, 422].includes(data.status ?? 0)) throw error;
      const code = status === 'conflict' ? 'conflict' : 'unprocessable';
      throw WritError.from({
        ...data,
        code,
        message: `GitLab will not merge ${at.repo}!${at.number}: ${status.replaceAll('_', ' ')}`,
      });
    },
  );
  return { merged, sha: merge_commit_sha };
}
