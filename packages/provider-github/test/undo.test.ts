import { expect, test } from 'vitest';
import { repo, served, world } from './support/world.ts';

/** Makes a write, and returns what takes it back and tells how each thing stood. */
async function written(github, name, params) {
  const step = await github.begin(name, { repo, ...params });
  const inspect = await step.undoable();
  return async () => {
    const found = await inspect();
    for (const each of found) await each.perform?.();
    return found.map(({ state, reason }) => reason ?? state);
  };
}

test.each([
  ['issue create', { title: 'One' }, 'issue list', {}],
  ['issue ensure', { title: 'One', body: 'text' }, 'issue list', {}],
  ['label ensure', { name: 'new', color: 'aabbcc' }, 'label list', {}],
  ['file put', { path: 'new.txt', content: 'a' }, 'file get', { path: 'new.txt' }],
  ['file ensure', { path: 'README.md', content: 'a' }, 'file get', { path: 'README.md' }],
  ['release create', { tag: 'v1' }, 'release list', {}],
  ['pr create', { head: 'next', title: 'Next' }, 'pulls list', {}],
  ['pr ensure', { head: 'next', title: 'Next' }, 'pulls list', {}],
])('%s is undone, once', async (name, params, read, where) => {
  const github = await world();
  await github.branch('next');
  const look = () => github.run(read, { repo, ...where });
  const before = await look();
  const undo = await written(github, name, params);
  expect(await look()).not.toEqual(before);
  expect(await undo()).toContain('ready');
  expect(await look()).toEqual(before);
  expect(new Set(await undo())).toEqual(new Set(['undone']));
});

test('an ensure gets back only the fields that it changed', async () => {
  const github = await world();
  await github.run('label ensure', { repo, name: 'x', color: '111111', description: 'first' });
  const undo = await written(github, 'label ensure', { name: 'x', color: '222222', description: 'first' });
  await github.other.run('label ensure', { repo, name: 'x', description: 'theirs' });
  expect(await undo()).toEqual(['ready']);
  expect(await github.run('label get', { repo, name: 'x' })).toMatchObject({ color: '111111', description: 'theirs' });
});

test('what somebody has changed or joined since is left', async () => {
  const github = await world();
  const issue = await written(github, 'issue create', { title: 'One' });
  const file = await written(github, 'file put', { path: 'a', content: 'ours' });
  const label = await written(github, 'label ensure', { name: 'x', color: '111111' });
  await github.other.run('issues create-comment', { repo, issue_number: 1, body: 'Me too' });
  await github.other.run('file put', { repo, path: 'a', content: 'theirs' });
  await github.other.run('label ensure', { repo, name: 'x', description: 'theirs' });
  const sent = github.writes().length;
  expect([await issue(), await file(), await label()].flat()).toEqual([
    'other has commented on it since',
    'somebody has changed it since',
    'somebody has edited it since',
  ]);
  expect(github.writes()).toHaveLength(sent);
});

test('a merge is undone by one pull request that reverts it', async () => {
  const opened = [];
  const pull = { number: 1, node_id: 'PR_1', merged: true, merge_commit_sha: 'm', head: { sha: 'h' } };
  const github = await served(({ method, path, body }) => {
    if (path === '/graphql') opened.push({ id: 2, ...body.variables });
    return { body: method !== 'GET' ? { sha: 'm', data: {} } : path.endsWith('/pulls') ? opened : pull };
  });
  pull.url = `${github.url}/repos/${repo}/pulls/1`;
  const undo = await written(github, 'pr merge', { number: 1 });
  expect([await undo(), await undo()]).toEqual([['ready'], ['undone']]);
  expect(opened).toMatchObject([{ pullRequestId: 'PR_1', body: expect.stringContaining(`Reverts ${repo}#1`) }]);
});
