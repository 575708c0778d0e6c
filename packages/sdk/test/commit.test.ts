import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { cleanEnv, git, repository, scratch, writeFiles } from '@writ/testbed';
import { expect, onTestFinished, test } from 'vitest';
import { createWrit } from '../src/index.ts';

const READS =
  'steps: [{id: it, provider: files, args: read where.txt}]\noutputs: {where: "${steps.it.output.content}"}\n';
const says = (word) => `steps: [{set: {a: 1}}]\noutputs: {from: ${word}}\n`;

function project(files = {}) {
  const writ = createWrit({ cwd: scratch({ 'writ.yaml': '{}', 'where.txt': 'project', ...files }), env: cleanEnv() });
  onTestFinished(writ.close);
  return writ;
}

function commit(repo, files = {}) {
  writeFiles(repo, files);
  git(repo, 'add', '--all');
  git(repo, 'commit', '--message', 'more');
}

test('a run works on the commit that its ref named at the start, however the branch moves', async () => {
  const repo = repository({ 'where.txt': 'first' });
  const first = git(repo, 'rev-parse', 'HEAD');
  const writ = project({ 'capabilities/later.yaml': READS.replace('[', '[{approve: Go?}, ') });
  const { data } = await writ.run({ capability: 'later', repo, ref: 'main' });
  expect(data).toMatchObject({ status: 'waiting', repo: { url: repo, commit: first } });
  commit(repo, { 'where.txt': 'second' });
  expect((await writ.approve({ run: data.id })).data.outputs).toEqual({ where: 'first' });
});

test("a commit's capabilities come first for its own, and the project's keep calling the project's", async () => {
  const calls = (...names) =>
    JSON.stringify({
      steps: names.map((uses, index) => ({ id: `s${index}`, uses })),
      outputs: { from: names.map((_, index) => `\${steps.s${index}.output.from}`) },
    });
  const repo = repository({
    'capabilities/ship.yaml': calls('both', '../lib/near.yaml', 'theirs'),
    'capabilities/both.yaml': says('commit'),
    'lib/near.yaml': says('near'),
  });
  const writ = project({ 'capabilities/both.yaml': says('project'), 'capabilities/theirs.yaml': calls('both') });
  expect((await writ.run({ capability: 'ship', repo })).data.outputs).toEqual({
    from: ['commit', 'near', ['project']],
  });
});

test("a plan reads the commit's files, and the charter stays the project's", async () => {
  const repo = repository({
    'writ.yaml': 'policy: {rules: [{allow: "*"}]}',
    'capabilities/both.yaml': READS.replace(
      '}]',
      '}, {provider: files, args: write out.txt, with: {content: "${steps.it.output.content}"}}]',
    ),
    'where.txt': 'commit',
  });
  const writ = project({ 'writ.yaml': 'policy: {rules: [{deny: files write}]}' });
  const { data, error } = await writ.plan({ capability: 'both', repo });
  expect(error.code).toBe('denied');
  expect(data.steps).toMatchObject([{ state: 'read' }, { verdict: 'deny', params: { content: 'commit' } }]);
  expect((await writ.run({ capability: 'both', repo })).error.code).toBe('denied');
});

test("a plan's digest holds for its commit, and for no other", async () => {
  const repo = repository({ 'capabilities/write.yaml': 'steps: [{provider: files, args: write a content=b}]' });
  const [writ, request] = [project(), { capability: 'write', repo, ref: 'main' }];
  const { digest } = (await writ.plan(request)).data;
  expect((await writ.run({ ...request, digest })).error).toBeNull();
  commit(repo, { other: '' });
  expect((await writ.run({ ...request, digest })).error.code).toBe('conflict');
});

test('a commit that cannot or may not be used starts no run', async () => {
  const repo = repository({ 'capabilities/fine.yaml': says('commit') });
  symlinkSync(join(scratch({ private: 'private-word: [' }), 'private'), join(repo, 'link.yaml'));
  commit(repo);
  const writ = project({ 'writ.yaml': 'policy: {rules: [{deny: git clone, resource: "*/barred"}]}' });
  const cases = [
    [{ repo, ref: 'nowhere' }, /has no branch, tag or commit "nowhere"/],
    [{ ref: 'main' }, /"ref" goes only with "repo"/],
    [{ repo: `${repo}/barred` }, /^policy does not allow git clone/],
    [{ repo, actor: 'agent' }, /^policy does not allow git clone/],
    [{ repo: 'http://me:dummy@127.0.0.1:1/a.git' }, /holds a login/],
    [{ repo, capability: './link.yaml' }, /has no capability file link.yaml$/],
  ] as const;
  for (const [request, message] of cases)
    expect((await writ.run({ capability: 'fine', ...request })).error.message).toMatch(message);
  expect((await writ.runs()).data.runs).toEqual([]);
});
