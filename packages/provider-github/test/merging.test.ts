import { validate } from '@octokit/graphql-schema';
import { expect, test } from 'vitest';
import { repo, served, world } from './support/world.ts';

const pull = { repo, number: 1 };
const FORBIDDEN = { status: 403, body: { message: 'Resource not accessible by personal access token' } };

/** Answers by the last part of the path. */
function github(replies) {
  const all = { 1: { body: { head: { sha: 'abc' } } }, status: { body: { statuses: [] } }, ...replies };
  return served(({ path }) => all[path.split('/').pop()]);
}

const job = (id, suite, slug = 'github-actions') => ({ id, name: 'test', app: { slug }, check_suite: { id: suite } });
const workflow_runs = [
  { id: 1, check_suite_id: 1, workflow_id: 1, event: 'pull_request' },
  { id: 2, check_suite_id: 2, workflow_id: 1, event: 'pull_request' },
  { id: 3, check_suite_id: 3, workflow_id: 2, event: 'pull_request' },
  { id: 4, check_suite_id: 4, workflow_id: 1, event: 'push' },
];
const runs = { body: { workflow_runs } };
const ids = (checks) => checks.map(({ id }) => id);

test.each([
  ['a later suite replaces an earlier one', [job(20, 2), job(10, 1)], runs, [20]],
  ['an earlier suite that was run again replaces a later one', [job(20, 2), job(30, 1)], runs, [30]],
  ['another workflow or event replaces nothing', [job(10, 1), job(30, 3), job(40, 4)], runs, [10, 30, 40]],
  ['two jobs of one suite both count', [job(10, 1), job(20, 2), job(21, 2)], runs, [20, 21]],
  ['an app replaces only its own', [job(10, 1), job(70, 7, 'ci'), job(80, 8, 'ci')], runs, [10, 80]],
  ['jobs of unknown workflows all count', [job(10, 1), job(20, 2)], FORBIDDEN, [10, 20]],
])('among checks of one name, %s', async (_, check_runs, runs, expected) => {
  const { run } = await github({ 'check-runs': { body: { check_runs } }, runs });
  expect(ids(await run('pr checks', pull))).toEqual(expected);
});

test('a token that cannot read checks is told so, and can read the latest workflow runs', async () => {
  const { run, requests } = await github({ 'check-runs': FORBIDDEN, runs });
  await expect(run('pr checks', pull)).rejects.toMatchObject({
    data: { code: 'forbidden', hint: expect.stringMatching(/fine-grained.*actions_only=true/) },
  });
  expect(ids(await run('pr checks', { ...pull, actions_only: true }))).toEqual([2, 3, 4]);
  expect(requests.find(({ path }) => path.endsWith('/runs')).query.head_sha).toBe('abc');
});

const merge = { status: 405, body: { message: 'Changes must be made through the merge queue' } };
const answer = (code, status, details = {}) => ({ status: code, body: { status, details } });
const pending = (code, sha = 'abc') => answer(code, 'pending', { uuid: 'ticket', expected_head_sha: sha });
const QUEUED = { merged: false, sha: null };

test.each([
  ['takes it', pending(202), answer(200, 'enqueued'), QUEUED],
  ['was already asked', pending(409), answer(200, 'enqueued'), QUEUED],
  ['already holds it', answer(200, 'enqueued'), undefined, QUEUED],
  ['has merged it', answer(200, 'merged', { sha: 'def' }), undefined, { merged: true, sha: 'def' }],
  ['refuses it', pending(202), answer(200, 'failed', { message: 'No' }), { code: 'unprocessable' }],
  ['was asked for another commit', pending(409, 'other'), undefined, { code: 'conflict' }],
  ['never answers', pending(202), pending(200), { code: 'timeout', outcomeUnknown: true }],
])('pr merge with a queue that %s', async (_, asked, ticket, expected) => {
  const { run, requests } = await github({ merge, 'merge-async': asked, ticket });
  expect(await run('pr merge', { ...pull, queue: true }).catch((error) => error)).toMatchObject(expected);
  expect(requests.filter(({ method }) => method === 'PUT').map(({ body }) => body)).toEqual([
    { sha: 'abc' },
    { sha: 'abc', merge_action: 'merge_queue' },
  ]);
});

test('pr merge queues only when asked to, and only where the queue is the reason for a refusal', async () => {
  await expect((await github({ merge })).run('pr merge', pull)).rejects.toMatchObject({
    data: { status: 405, hint: expect.stringContaining('queue=true') },
  });
  const { run } = await github({ merge: { status: 405, body: { message: 'Pull Request is not mergeable' } } });
  await expect(run('pr merge', { ...pull, queue: true })).rejects.toThrow('not mergeable');
});

test("pr queue sends a document that GitHub's schema accepts", async () => {
  const { run, requests } = await world();
  expect(await run('pr queue', pull)).toMatchObject({ state: 'queued', position: 1, head_sha: 'abc' });
  expect(validate(requests[0].body.query)).toEqual([]);
});
