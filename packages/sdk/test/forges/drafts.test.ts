import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { git, repository, scratch, writeFiles } from '@writ/testbed';
import { expect, test } from 'vitest';
import { project } from '../project.ts';

const OFFER = `
inputs: {url: {}, text: {}}
steps:
  - repo: \${inputs.url}
    steps:
      - {provider: files, args: write NOTE, with: {content: "\${inputs.text}"}}
      - {id: draft, provider: git, args: draft note base=main message=Note}
      - if: steps.draft.output.commit != null
        provider: git
        args: propose note \${steps.draft.output.commit}
        with: {replaces: "\${steps.draft.output.replaces}"}
outputs: {state: "\${steps.draft.output.state}"}`;

function remote(options) {
  const url = scratch();
  const theirs = repository();
  git(url, 'clone', '--quiet', '--bare', theirs, '.');
  const here = project({}, options);
  const offer = async (text) => {
    const { data, error } = await here.run(OFFER, { url, text });
    return error?.code ?? data.outputs.state;
  };
  const push = (ref, files, ...flags) => {
    git(theirs, 'fetch', '--quiet', url, ref);
    git(theirs, 'checkout', '--quiet', '--detach', 'FETCH_HEAD');
    writeFiles(theirs, files);
    git(theirs, 'add', '.');
    git(theirs, 'commit', '--quiet', ...flags);
    git(theirs, 'push', '--quiet', '--force', url, `HEAD:refs/heads/${ref}`);
  };
  return { ...here, url, offer, push };
}

test('a draft replaces only an earlier draft, and only where the result would differ', async () => {
  const { url, offer, push, run } = remote();
  expect([await offer('one'), await offer('one'), await offer('two')]).toEqual(['new', 'same', 'outdated']);
  push('main', { other: '' }, '-m', 'Elsewhere');
  expect(await offer('two')).toBe('same');
  push('main', { NOTE: 'theirs' }, '-m', 'In the way');
  expect([await offer('two'), await offer('theirs')]).toEqual(['conflicting', 'empty']);

  push('note', { NOTE: 'amended' }, '--amend', '--no-edit');
  expect(await offer('three')).toBe('foreign');
  const [main, note] = git(url, 'rev-parse', 'main', 'note').split('\n');
  const forced = await run(`steps: [{repo: ${url}, provider: git, args: propose note ${main} replaces=${note}}]`);
  expect(forced.error.code).toBe('conflict');
  expect(git(url, 'show', 'note:NOTE')).toBe('amended');
});

test('a draft that holds a secret is not sent', async () => {
  const token = 'token-for-this-test-0123456789';
  const { url, offer } = remote({ env: { GH_TOKEN: token } });
  expect(await offer(`key: ${token}\n`)).toBe('denied');
  expect(git(url, 'branch', '--list', 'note')).toBe('');
});

test('a plan sees its own file writes, in the project and under repo, and leaves none', async () => {
  const { url, writ, dir, env } = remote();
  const steps = [
    { provider: 'files', args: 'append README.md', with: { content: 'one\n' } },
    { provider: 'files', args: 'append README.md', with: { content: 'two\n' } },
  ];
  const afters = async (capability) => {
    const { data, error } = await writ.plan({ text: JSON.stringify(capability) });
    expect(error).toBeNull();
    return data.steps.flatMap(({ changes = [] }) => changes.map(({ after }) => after));
  };
  expect(await afters({ steps })).toEqual(['one\n', 'one\ntwo\n']);
  expect(await afters({ steps: [{ repo: url, steps }] })).toEqual(['sample\none\n', 'sample\none\ntwo\n']);
  expect(existsSync(join(dir, 'README.md'))).toBe(false);
  expect(readdirSync(join(env.WRIT_HOME, 'worktrees'))).toEqual([]);
});

test('a trial lands in throwaway worktrees, and runs no program outside the sandbox', async () => {
  const dir = repository({ 'writ.yaml': 'sandbox: "off"' });
  const { writ } = project(dir);
  const steps = [
    { lane: 'work', provider: 'files', args: 'write NOTE tried' },
    { land: 'work' },
    { script: `touch ${join(dir, 'ran')}` },
    { provider: 'files', args: 'write LATER never' },
    { executionTarget: 'repo_root', provider: 'files', args: 'write ran never' },
  ];
  const { data, error } = await writ.plan({ text: JSON.stringify({ steps }), trial: true });
  expect(error).toBeNull();
  expect(data.steps.map(({ state }) => state)).toEqual(['tried', 'tried', 'planned', 'later', 'planned']);
  expect(data.diffs).toEqual([{ repo: null, lane: null, patch: expect.stringContaining('+tried') }]);
  expect(git(dir, 'status', '--porcelain')).toBe('');
  expect(git(dir, 'for-each-ref', '--format=%(refname)')).toBe('refs/heads/main');
});
