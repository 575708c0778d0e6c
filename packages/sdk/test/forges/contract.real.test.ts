// The same expectations of each forge: a real Gitea, an emulator of GitHub and a stand-in for GitLab.
import { startGitea } from '@writ/testbed/gitea';
import { afterAll, describe, expect, test } from 'vitest';
import { client } from '../../../provider-github/test/support/client.ts';
import { PROVIDERS } from '../../src/assembly/built-in.ts';
import { worlds } from './worlds.ts';

const gitea = await startGitea();
afterAll(() => gitea.stop());
const dev = gitea.addUser('dev');
const SHA = expect.stringMatching(/^[0-9a-f]{40}$/);

describe.each(Object.entries(worlds(gitea, dev)))('%s', (provider, start) => {
  /** Every output must have its declared shape, and no marker. */
  async function open() {
    const world = await start();
    const { operations } = PROVIDERS.find(({ name }) => name === provider);
    async function forge(name, params) {
      const output = await world.forge(name, params);
      expect(operations.find((row) => row.name === name).output.safeParse(output).error, name).toBeUndefined();
      expect(JSON.stringify(output), name).not.toContain('writ:');
      return output;
    }
    async function propose(head, more) {
      await world.branch(head);
      await forge('file put', { path: `${head}.txt`, content: 'new\n', message: `Add ${head}`, branch: head });
      return forge('pr create', { head, title: 'Change', body: 'Why', ...more });
    }
    return { ...world, forge, propose };
  }

  test('repositories, files and releases', async () => {
    const { forge, attempt, repo, address, url } = await open();
    expect(await forge('repo view')).toMatchObject({
      full_name: repo,
      name: 'widgets',
      default_branch: 'main',
      archived: false,
    });
    expect(await forge('repo list', { owner: `${url}/${repo.split('/')[0]}` })).toMatchObject([{ full_name: repo }]);
    expect(await forge('repo get', { repo: `${address}-not` })).toBeNull();
    expect((await attempt('repo view', { repo: `${address}-not` })).error.code).toBe('not_found');

    const path = 'docs/a b.md';
    expect(await forge('file get', { path })).toBeNull();
    const { content, commit } = await forge('file put', { path, content: 'één\n' });
    expect(await forge('file get', { path })).toEqual({ ...content, content: 'één\n', encoding: 'utf-8' });
    expect(await forge('file put', { path, content: 'één\n' })).toEqual({ content, commit: null });
    expect(await forge('branch view', { branch: 'main' })).toMatchObject({
      protected: false,
      commit: { sha: commit.sha },
    });
    expect((await attempt('file put', { path, content: 'two', sha: commit.sha })).error.code).toBe('conflict');

    expect(await forge('release get')).toBeNull();
    const release = { tag_name: 'v1', name: 'One', body: 'Notes', draft: false, prerelease: false };
    expect(await forge('release create', { tag: 'v1', name: 'One', body: 'Notes' })).toMatchObject(release);
    expect([
      await forge('release get'),
      await forge('release get', { tag: 'v1' }),
      ...(await forge('release list')),
    ]).toMatchObject([release, release, release]);
  });

  test('issues, labels and comments', async () => {
    const { forge } = await open();
    const label = { name: 'needs work', color: 'd73a4a', description: 'Not yet' };
    await forge('label ensure', { ...label, color: '#D73A4A' });
    await forge('label ensure', { name: 'later', color: '000000' });
    expect(await forge('label get', { name: label.name })).toMatchObject(label);
    expect(await forge('label get', { name: 'none' })).toBeNull();

    const made = await forge('issue create', {
      title: 'First',
      body: 'Text',
      labels: [label.name],
      assignees: ['dev'],
    });
    const { number } = made;
    expect(made).toMatchObject({
      state: 'open',
      body: 'Text',
      labels: [label],
      user: { login: 'dev' },
      assignees: [{ login: 'dev' }],
    });
    for (const title of ['Second', 'Third'])
      expect(await forge('issue create', { title })).toMatchObject({ body: null, labels: [] });
    const titles = async (query) => (await forge('issue list', query)).map(({ title }) => title).sort();
    expect(await titles()).toEqual(['First', 'Second', 'Third']);
    expect(await titles({ labels: [label.name] })).toEqual(['First']);
    expect(await titles({ labels: ['unknown'] })).toEqual([]);
    expect((await forge('issue label', { number, labels: ['later'] })).map(({ name }) => name).sort()).toEqual([
      'later',
      label.name,
    ]);

    await forge('issue comment', { number, body: 'Please\n/close' });
    expect(await forge('comment list', { number, on: 'issue' })).toMatchObject([
      { body: 'Please\n/close', user: { login: 'dev' } },
    ]);
    expect((await forge('issue view', { number })).state).toBe('open');
    expect((await forge('issue close', { number })).state).toBe('closed');
    expect(await titles({ state: 'closed' })).toEqual(['First']);
  });

  test('a pull request is found by its branch in every state', async () => {
    const { forge, attempt, propose, failCheck } = await open();
    expect(await forge('pr get', { head: 'fix/one' })).toBeNull();
    const pull = await propose('fix/one');
    const { number } = pull;
    const draft = await propose('two', { draft: true });
    expect(pull).toMatchObject({
      state: 'open',
      body: 'Why',
      draft: false,
      head: { ref: 'fix/one', sha: SHA },
      base: { ref: 'main' },
    });
    expect(await forge('pr get', { head: 'fix/one' })).toMatchObject({ number, merged: false, mergeable: true });
    expect(await forge('pr edit', { number: draft.number, title: 'Better' })).toMatchObject({
      value: { title: 'Better', body: 'Why', draft: true },
    });
    expect((await forge('pr commits', { number })).at(-1)).toMatchObject({
      sha: pull.head.sha,
      commit: { author: { name: expect.any(String) } },
    });
    expect(await forge('pr find', { prefix: 'fix/' })).toMatchObject([{ number }]);
    expect(await forge('pr diff', { number })).toEqual({ diff: expect.stringMatching(/^diff --git a\//) });
    await failCheck(pull);
    expect(await forge('pr checks', { number })).toMatchObject([{ status: 'completed', conclusion: 'failure' }]);
    expect(await forge('pr review', { number, body: 'Fine' })).toMatchObject({ body: 'Fine', state: 'COMMENTED' });

    expect((await attempt('pr merge', { number, sha: draft.head.sha })).ok).toBe(false);
    const merge = await forge('pr merge', { number, method: 'squash' });
    expect(merge).toEqual({ merged: true, sha: SHA });
    expect(await forge('pr get', { head: 'fix/one' })).toMatchObject({
      state: 'closed',
      merged: true,
      merge_commit_sha: merge.sha,
    });
    expect((await attempt('pr close', { number })).error.code).toBe('conflict');
    await forge('pr close', { number: draft.number });
    expect(await forge('pr get', { head: 'two' })).toMatchObject({ state: 'closed', merged: false, merged_at: null });
  });

  test('each ensure writes once, and again only for a difference', async () => {
    const { forge, propose, writes } = await open();
    const { number } = await propose('next');
    for (const [name, fixed, field, values = ['One\n', 'Two\n']] of [
      ['label ensure', { name: 'bug2' }, 'color', ['111111', '222222']],
      ['issue ensure', { title: 'Audit' }, 'body'],
      ['comment ensure', { number, on: 'pr', key: 'status' }, 'body'],
      ['pr ensure', { head: 'next', title: 'Next' }, 'body'],
      ['pr edit', { number }, 'body'],
      ['file ensure', { path: 'VERSION' }, 'content'],
    ]) {
      for (const value of values) {
        writes();
        const changed = [];
        for (const _ of [1, 2]) changed.push((await forge(name, { ...fixed, [field]: value })).changed);
        expect([changed, writes().length], name).toEqual([[true, false], 1]);
      }
    }
  });

  test('a write is undone once, and is left if somebody has changed it', async () => {
    const { forge, propose, env, repo } = await open();
    const { begin } = client(env, { provider: PROVIDERS.find(({ name }) => name === provider) });
    const write = async (name, params) => (await begin(name, { repo, ...params })).undoable();
    const states = async (inspect) => [...new Set((await inspect()).map(({ state }) => state))];
    const pull = await propose('next');
    const { number } = await forge('issue create', { title: 'Kept' });
    await forge('label ensure', { name: 'kept', color: '111111' });
    await forge('file put', { path: 'KEPT', content: 'one' });

    for (const [name, params] of [
      ['issue create', { title: 'Mistake' }],
      ['issue comment', { number, body: 'Mistake' }],
      ['issue label', { number, labels: ['kept'] }],
      ['issue close', { number }],
      ['label ensure', { name: 'kept', color: '222222' }],
      ['label ensure', { name: 'mistake' }],
      ['pr edit', { number: pull.number, title: 'Mistake' }],
      ['pr close', { number: pull.number }],
      ['file put', { path: 'KEPT', content: 'two' }],
      ['file put', { path: 'MISTAKE', content: 'two' }],
      ['release create', { tag: 'v1' }],
    ]) {
      const inspect = await write(name, params);
      expect((await inspect())[0].state, name).toBe('ready');
      for (const each of await inspect()) if (each.state === 'ready') await each.perform();
      expect(await states(inspect), name).toEqual(['undone']);
    }
    expect(await forge('issue list')).toMatchObject([{ title: 'Kept', labels: [] }]);
    expect(await forge('pr view', { number: pull.number })).toMatchObject({ title: 'Change', state: 'open' });

    const inspect = await write('file put', { path: 'KEPT', content: 'three' });
    await forge('file put', { path: 'KEPT', content: 'theirs' });
    expect(await states(inspect)).toEqual(['left']);
  });

  test('a write whose reply is lost is found, and not sent again', async () => {
    const { forge, propose, faults, writes } = await open();
    faults.loseReplies = true;
    const { number } = await propose('next');
    const issue = await forge('issue create', { title: 'Once' });
    expect(await forge('issue comment', { number: issue.number, body: 'Seen' })).toMatchObject({ body: 'Seen' });
    expect(await forge('pr comment', { number, body: 'Read' })).toMatchObject({ body: 'Read' });
    expect(await forge('pr review', { number, body: 'Fine' })).toMatchObject({ body: 'Fine' });
    expect(await forge('label ensure', { name: 'once' })).toMatchObject({ changed: true });
    expect(await forge('release create', { tag: 'v1' })).toMatchObject({ tag_name: 'v1' });
    expect(writes()).toHaveLength(8);
  });
});
