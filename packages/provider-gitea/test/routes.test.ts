import { expect, test } from 'vitest';
import { giteaProvider } from '../src/index.ts';
import { ROUTES_OF } from '../src/routes/names.ts';

const env = { GITEA_URL: 'https://git.example/forge' };
const classify = (method, path, body) =>
  giteaProvider.classifyRequest({ method, url: env.GITEA_URL + path, body }, { env });

test('each route behind an everyday action is in the catalogue, and none hides a written operation', async () => {
  const { get } = await giteaProvider.catalogue();
  expect(
    Object.values(ROUTES_OF)
      .flat()
      .filter((name) => !get(name)),
  ).toEqual([]);
  expect(giteaProvider.operations.filter(({ name }) => get(name))).toEqual([]);
});

test.each([
  ['GET', '/pulls/1.diff', undefined, ['read pr diff']],
  ['PUT', '/contents/docs/a.md', {}, ['write file put']],
  ['PATCH', '/pulls/1', { title: 'New' }, ['write pr edit']],
  ['PATCH', '/pulls/1', { State: 'closed' }, ['write pr close', 'write pr edit']],
  ['PATCH', '', { description: 'New' }, ['write repository edit']],
  ['PATCH', '', { private: false }, ['destroy repository edit']],
  ['PATCH', '', 'private=false', ['destroy repository edit']],
  [
    'POST',
    '/pulls/1/merge',
    { delete_branch_after_merge: true },
    ['write pr merge', 'destroy repository delete-branch'],
  ],
  ['DELETE', '/branches/fix/one', undefined, ['destroy repository delete-branch']],
])('%s %s with %j is %j', async (method, path, body, expected) => {
  const actions = await classify(method, `/api/v1/repos/Acme/App${path}`, body);
  expect(actions.map(({ effect, operation }) => `${effect} ${operation}`)).toEqual(expected);
  expect(actions[0].resource).toBe('acme/app');
});

test('an unknown write is destroy, and what lies outside the API is not claimed', async () => {
  expect(await classify('POST', '/api/v1/new-route')).toMatchObject([{ effect: 'destroy' }]);
  expect(await classify('PUT', '/api/packages/acme/generic/a/1/a.zip')).toBeUndefined();
});
