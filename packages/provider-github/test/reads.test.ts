import { expect, test } from 'vitest';
import { repo, served, world } from './support/world.ts';

async function paged(items, wrap = (page) => page) {
  const github = await served(({ path, query }) => {
    const [page, size] = [Number(query.page ?? 1), Number(query.per_page ?? 30)];
    const link = `<${github.url}${path}?per_page=${size}&page=${page + 1}>; rel="next"`;
    return {
      headers: page * size < items.length ? { link } : {},
      body: wrap(items.slice((page - 1) * size, page * size)),
    };
  });
  return github;
}

const numbered = Array.from({ length: 250 }, (_, index) => ({ number: index + 1 }));

test.each([
  ['label list', { repo }],
  ['issues list-for-repo', { repo }],
  ['api', { method: 'GET', path: '/repos/acme/widgets/labels', paginate: true }],
])('%s sees the last of 250 items', async (name, params) => {
  expect(await (await paged(numbered)).run(name, params)).toEqual(numbered);
});

test.each(['run list', 'actions list-workflow-runs-for-repo'])('%s joins pages that are objects', async (name) => {
  const github = await paged(numbered, (workflow_runs) => ({ total_count: 250, workflow_runs }));
  expect(await github.run(name, { repo })).toEqual(numbered);
  expect(await github.run(name, { repo, limit: 3 })).toEqual(numbered.slice(0, 3));
  expect(github.requests).toHaveLength(4);
});

test('a list that reaches the number at which GitHub stops fails, unless that is its limit', async () => {
  const github = await paged(numbered);
  const commits = (limit) => github.run('pulls list-commits', { repo, pull_number: 1, limit });
  await expect(commits()).rejects.toMatchObject({
    code: 'too_large',
    data: { hint: expect.stringMatching('limit=250') },
  });
  expect(await commits(250)).toEqual(numbered);
});

test.each([
  [{}, undefined, 250],
  [{ total_count: 5000 }, undefined, 'too_large'],
  [{ total_count: 5000, incomplete_results: true }, 7, 7],
  [{ incomplete_results: true }, undefined, 'timeout'],
])('a search whose pages say %j, with the limit %s, gives %s', async (said, limit, expected) => {
  const github = await paged(numbered, (items) => ({ total_count: 250, items, ...said }));
  const outcome = await github.run('search repos', { q: 'a', limit }).catch((error) => error);
  expect(outcome.code ?? outcome.length).toBe(expected);
});

test('statistics are asked for until GitHub has computed them', async () => {
  const github = await served(() => (github.requests.length === 2 ? { body: [1] } : { status: 202, body: {} }));
  expect(await github.run('repos get-contributors-stats', { repo })).toEqual([1]);
  await expect(github.run('repos get-contributors-stats', { repo })).rejects.toMatchObject({ code: 'timeout' });
});

test('a diff that GitHub will not give is too_large', async () => {
  const github = await served(() => ({ status: 406, body: { message: 'Sorry' } }));
  await expect(github.run('pr diff', { repo, number: 1 })).rejects.toMatchObject({ code: 'too_large' });
});

test('a file over 1 MB is asked for as an object, and read as a blob', async () => {
  const github = await served(({ path, headers }) => {
    if (path.endsWith('/blobs/abc')) return { body: { content: btoa('large') } };
    const body = { type: 'file', sha: 'abc', encoding: 'none', content: '' };
    return headers.accept.includes('.object') ? { body } : { status: 403 };
  });
  expect(await github.run('file get', { repo, path: 'a' })).toMatchObject({ content: 'large' });
});

test('the limit of issue list counts issues, not the pull requests among them', async () => {
  const github = await paged(numbered.map((item) => (item.number < 249 ? { ...item, pull_request: {} } : item)));
  expect(await github.run('issue list', { repo, limit: 1 })).toEqual([{ number: 249 }]);
});

test('view fails with not_found where get gives null', async () => {
  const github = await world();
  await expect(github.run('repo view', { repo: 'acme/none' })).rejects.toMatchObject({ code: 'not_found' });
  await expect(github.run('issue view', { repo, number: 9 })).rejects.toMatchObject({ code: 'not_found' });
  expect(await github.run('repo get', { repo: 'acme/none' })).toBeNull();
  expect(await github.run('file get', { repo, path: 'none' })).toBeNull();
  expect(await github.run('release get', { repo, tag: 'none' })).toBeNull();
});

test('repo list takes an organization or a user, and includes your own private repositories', async () => {
  const github = await world();
  const names = async (owner) => (await github.run('repo list', { owner })).map(({ full_name }) => full_name);
  expect(await names('acme')).toEqual([repo]);
  expect(await names('other')).toEqual(['other/blog']);
  expect(await names('DEV')).toContain('dev/notes');
});

test('pr checks reports a commit status as a check, and run logs can keep to the failed jobs', async () => {
  const github = await world();
  await github.branch('fix');
  await github.run('pr create', { repo, head: 'fix', title: 'Fix' });
  expect(await github.run('pr checks', { repo, number: 1 })).toMatchObject([{ name: 'deploy', conclusion: 'failure' }]);
  expect(await github.run('run logs', { repo, id: 7 })).toMatchObject([{ log: 'it broke\n' }, { log: null }]);
  expect(await github.run('run logs', { repo, id: 7, failed: true })).toMatchObject([{ id: 1 }]);
});
