import { expect, test } from 'vitest';
import { repo, world } from './support/world.ts';

const issue = { repo, number: 1 };

async function withPull() {
  const github = await world();
  await github.branch('fix');
  await github.run('pr create', { repo, head: 'fix', title: 'Fix' });
  return github;
}

test.each([
  ['issue create', { repo, title: 'Once' }],
  ['issue comment', { ...issue, body: 'Once' }],
  ['pr create', { repo, head: 'fix', title: 'Once' }],
  ['pr merge', issue],
  ['release create', { repo, tag: 'v1' }],
  ['repo create', { name: 'once', owner: 'acme' }],
  ['file put', { repo, path: 'once.txt', content: 'once' }],
])('%s is found when its reply was lost', async (name, params) => {
  const github = await withPull();
  const step = await github.begin(name, params);
  github.requests.length = 0;
  github.faults.loseNextWrite = true;
  await expect(step.perform()).rejects.toMatchObject({ outcomeUnknown: true });
  expect(await step.find()).toMatchObject({ state: 'landed' });
  expect(github.writes()).toHaveLength(1);
});

test.each([
  ['issue create', { repo, title: 'Twin', body: 'Twin' }],
  ['issue comment', { ...issue, body: 'Twin' }],
  ['pr create', { repo, head: 'fix', title: 'Twin' }],
  ['pr merge', issue],
  ['release create', { repo, tag: 'v1' }],
  ['repo create', { name: 'twin' }],
  ['file put', { repo, path: 'twin.txt', content: 'twin' }],
])('%s does not take an earlier twin for its own write', async (name, params) => {
  const github = await withPull();
  await github.run(name, params);
  expect(await (await github.begin(name, params)).find()).toEqual({ state: 'absent' });
});

test('an issue is found although it was closed and its marker was copied into a later one', async () => {
  const github = await world();
  const step = await github.begin('issue create', { repo, title: 'Ours' });
  await step.perform();
  const { body } = await github.run('issues get', { repo, issue_number: 1 });
  await github.other.run('issues create', { repo, title: 'Copy', body });
  await github.run('issue close', issue);
  expect(await step.find()).toMatchObject({ state: 'landed', output: { number: 1, body: null } });
});

test('a file put is found behind a later commit to the same file', async () => {
  const github = await world();
  const step = await github.begin('file put', { repo, path: 'a.txt', content: 'ours' });
  const output = await step.perform();
  await github.other.run('file put', { repo, path: 'a.txt', content: 'theirs' });
  expect(await step.find()).toEqual({ state: 'landed', output });
});

test("a file put neither claims nor overwrites another's commit made meanwhile", async () => {
  const github = await world();
  const step = await github.begin('file put', { repo, path: 'README.md', content: 'ours' });
  await github.other.run('file put', { repo, path: 'README.md', content: 'theirs' });
  expect(await step.find()).toEqual({ state: 'absent' });
  await expect(step.perform()).rejects.toMatchObject({ code: 'conflict' });
});

test('a merge is refused once the head has moved from the pinned commit', async () => {
  const github = await withPull();
  const step = await github.begin('pr merge', issue);
  const { head } = await github.run('pr view', issue);
  await step.perform();
  expect(github.writes().at(-1).body).toEqual({ sha: head.sha });

  const stale = await withPull();
  await expect(stale.run('pr merge', { ...issue, sha: 'f'.repeat(40) })).rejects.toThrow(/out of date/);
});
