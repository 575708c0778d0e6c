import { expect, test } from 'vitest';
import { repo, world } from './support/world.ts';

const changes = async (github, name, params) => (await (await github.begin(name, params)).preview()).changes;

test('a diff holds the wanted fields only, and previewing writes nothing', async () => {
  const github = await world();
  await github.run('label ensure', { repo, name: 'frozen', color: '000000', description: 'Kept' });
  const [change] = await changes(github, 'label ensure', { repo, name: 'frozen', color: 'FFFFFF' });
  expect(change.subject).toBe('label "frozen" in acme/widgets');
  expect([JSON.parse(change.before), JSON.parse(change.after)]).toEqual([
    { name: 'frozen', color: '000000' },
    { name: 'frozen', color: 'ffffff' },
  ]);
  expect(await changes(github, 'file put', { repo, path: 'a', content: 'x\n' })).toMatchObject([
    { before: null, after: 'x\n' },
  ]);
  expect(github.writes()).toHaveLength(1);
});

test('repo ensure sends only the settings that differ', async () => {
  const github = await world();
  await github.run('repo ensure', { repo, has_issues: true, has_wiki: false, visibility: 'public' });
  expect(github.writes().map(({ body }) => body)).toEqual([{ has_wiki: false }]);
});

test('environment ensure keeps the protection that it was not asked about', async () => {
  const github = await world();
  const reviewers = [{ type: 'Team', id: 4 }];
  await github.run('environment ensure', { repo, name: 'live', reviewers });
  await github.run('environment ensure', { repo, name: 'live', wait_timer: 5 });
  expect(github.writes().at(-1).body).toEqual({ reviewers, wait_timer: 5 });
});

test('a rule that is no longer wanted is a difference', async () => {
  const github = await world();
  const rules = [{ type: 'deletion' }, { type: 'creation' }];
  await github.run('ruleset ensure', { repo, name: 'main', rules });
  expect(await changes(github, 'ruleset ensure', { repo, name: 'main', rules: rules.slice(1) })).toHaveLength(1);
});

test("comment ensure leaves alone another person's comment with the same key", async () => {
  const github = await world();
  await github.run('issue create', { repo, title: 'Thread' });
  const comment = { repo, number: 1, key: 'status' };
  await github.other.run('comment ensure', { ...comment, body: 'Theirs' });
  await github.run('comment ensure', { ...comment, body: 'Ours' });
  await github.run('comment ensure', { ...comment, body: 'Ours, again' });
  const all = await github.run('comment list', { repo, number: 1 });
  expect(all.map(({ body }) => body).sort()).toEqual(['Ours, again', 'Theirs']);
});

test('issue ensure keeps the body when only the title changes, and opens a new issue once the old is closed', async () => {
  const github = await world();
  const audit = { repo, key: 'audit' };
  await github.run('issue ensure', { ...audit, title: 'One', body: 'Kept' });
  expect((await github.run('issue ensure', { ...audit, title: 'Two' })).value).toMatchObject({
    number: 1,
    body: 'Kept',
  });
  await github.run('issue close', { repo, number: 1 });
  expect((await github.run('issue ensure', { ...audit, title: 'Two' })).value.number).toBe(2);
});
