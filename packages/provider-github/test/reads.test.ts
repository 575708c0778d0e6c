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
