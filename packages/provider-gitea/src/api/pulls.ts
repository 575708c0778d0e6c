import {
  type Check,
  type Commit,
  type Context,
  draftTitles,
  type Merge,
  ownerAndName,
  type Post,
  type Pull,
  type Pulls,
  sameName,
  send,
  view,
} from '@writ/forges';
import { toErrorData, WritError } from '@writ/kernel';
import { issueOf } from './issues.ts';
import { inRepo, list } from './requests.ts';

type Stored = Pull & { head: { label: string; repo: { full_name: string } | null } };
type Status = { id: number; context: string; status: string; target_url: string };

const titles = draftTitles('WIP: ', /^(WIP:|\[WIP\])\s*/i);
const EVENTS = { COMMENT: 'COMMENT', APPROVE: 'APPROVED', REQUEST_CHANGES: 'REQUEST_CHANGES' };
const VERDICTS: Readonly<Record<string, string>> = { COMMENT: 'COMMENTED', REQUEST_CHANGES: 'CHANGES_REQUESTED' };
const CONCLUSIONS: Readonly<Record<string, string>> = { success: 'success', skipped: 'skipped' };
const MERGE_PAUSES_MS = [100, 200, 400, 800, 1600, 3200, 6400];

const pullOf = (stored: Stored): Pull => ({
  ...issueOf(stored),
  title: stored.draft ? titles.shown(stored.title) : stored.title,
  // Once the branch is deleted, `ref` is the pull request's own ref, and only `label` has the name.
  head: { ...stored.head, ref: stored.head.label },
  // Gitea calls every draft unmergeable, conflict or not.
  mergeable: stored.draft || stored.state !== 'open' ? null : stored.mergeable,
});

const reviewOf = (review: Post & { state: string }) => ({ ...review, state: VERDICTS[review.state] ?? review.state });

export const pulls: Pulls = {
  async list(call, { repo, state, head, base, limit }) {
    const [branch, owner = ownerAndName(repo)[0]] = head?.split(':').reverse() ?? [];
    const isFromHead = (from: Stored['head']) =>
      from.label === branch && sameName(from.repo?.full_name.split('/')[0], owner);
    const keep = (pull: Stored) =>
      (!head || isFromHead(pull.head)) && (!base || pull.base.ref === base) && (state !== 'merged' || pull.merged);
    const query = { state: state === 'merged' ? 'closed' : state, base_branch: base };
    // A pull request that Gitea cannot load is listed as null.
    return (await list<Stored>(call, inRepo(repo, 'pulls'), { query, limit, keep: (pull) => pull && keep(pull) })).map(
      pullOf,
    );
  },
  view: async (call, { repo, number }) => pullOf(await view(call, inRepo(repo, 'pulls', number))),
  // Gitea gives the same answer for a conflict and for a check that has not ended.
  isChecking: ({ mergeable }) => mergeable === false,
  create: async (call, repo, { draft, title, ...rest }) =>
    pullOf(await send(call, 'POST', inRepo(repo, 'pulls'), { ...rest, title: titles.stored(title, draft) })),
  update: async (call, repo, { number, draft }, { title, ...rest }) =>
    pullOf(
      await send(call, 'PATCH', inRepo(repo, 'pulls', number), {
        ...rest,
        title: title && titles.stored(title, draft),
      }),
    ),
  async merge(context, merge) {
    await mergeWhenChecked(context, merge);
    const merged = await pulls.view(context.call, merge).catch((error) => {
      const { code, message } = toErrorData(error);
      throw new WritError(code, message, { cause: error, outcomeUnknown: true });
    });
    return { merged: true, sha: merged.merge_commit_sha };
  },
  files: async (call, { repo, number, limit }) =>
    (
      await list<{ filename: string; status: string; additions: number; deletions: number }>(
        call,
        inRepo(repo, 'pulls', number, 'files'),
        { limit },
      )
    ).map((file) => ({
      ...file,
      status: { changed: 'modified', deleted: 'removed' }[file.status] ?? file.status,
    })),
  diff: async (call, { repo, number }) =>
    String((await call({ method: 'GET', url: inRepo(repo, 'pulls', `${number}.diff`), read: 'text' })).body ?? ''),
  commits: async (call, { repo, number }) =>
    (
      await list<Commit>(call, inRepo(repo, 'pulls', number, 'commits'), {
        query: { files: false, verification: false },
      })
    ).reverse(),
  async checks(call, pull) {
    const { head } = await pulls.view(call, pull);
    const statuses = await list<Status>(call, inRepo(pull.repo, 'commits', head.sha, 'statuses'));
    const latest = new Map(statuses.toSorted((a, b) => a.id - b.id).map((each) => [each.context, each]));
    return [...latest.values()].map(checkOf);
  },
  reviews: async (call, { repo, number }) =>
    (await list<Post & { state: string }>(call, inRepo(repo, 'pulls', number, 'reviews'))).map(reviewOf),
  async review(call, { repo, number, event, body, sha, comments }) {
    const remarks = comments?.map(({ path, line, body }) => ({ path, body, new_position: line }));
    const fields = { event: EVENTS[event], body, commit_id: sha, comments: remarks };
    return reviewOf(await send(call, 'POST', inRepo(repo, 'pulls', number, 'reviews'), fields));
  },
};

/** Gitea turns a merge down while it looks for conflicts, and in the same words when it has found one. */
async function mergeWhenChecked({ call, sleep }: Context, { repo, number, method = 'merge', sha, ...message }: Merge) {
  const fields = {
    Do: method,
    head_commit_id: sha,
    MergeTitleField: message.commit_title,
    MergeMessageField: message.commit_message,
  };
  for (const pause of [0, ...MERGE_PAUSES_MS]) {
    if (pause) await sleep(pause);
    try {
      return await send(call, 'POST', inRepo(repo, 'pulls', number, 'merge'), fields);
    } catch (error) {
      const { status, message } = toErrorData(error);
      if (status !== 405 || !/try again later/i.test(message)) throw error;
    }
  }
  throw new WritError('conflict', `${repo}#${number} conflicts with its base, or Gitea has not finished checking it`, {
    hint: 'Bring its branch up to date, and try again.',
  });
}

function checkOf({ context: name, status, target_url }: Status): Check {
  const html_url = target_url || null;
  if (status === 'pending') return { name, html_url, status: 'in_progress', conclusion: null };
  return { name, html_url, status: 'completed', conclusion: CONCLUSIONS[status] ?? 'failure' };
}
