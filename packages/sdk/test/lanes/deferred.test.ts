import { git } from '@writ/testbed';
import { expect, test } from 'vitest';
import { project, step } from './project.ts';

const FILES = { 'writ.yaml': 'edition: 2\npolicy: {programs: [sh, cat]}', old: 'old' };
const LANDS = [{ lane: 'a', script: 'echo a > a' }, { lane: 'b', script: 'echo b > b' }, { land: 'a' }, { land: 'b' }];

test('in edition 2, lanes land without a checkout of primary, and gc keeps only the result', async () => {
  const { dir, writ, run, result } = await project(FILES);
  const reply = await run({ steps: LANDS });
  const branch = `writ/${reply.data.id}`;
  expect(result(reply)).toEqual(['a', 'b', 'old', 'writ.yaml']);
  expect(reply.data.branches).toMatchObject([{ surface: 'primary', take: `git merge ${branch}` }]);
  expect(git(dir, 'worktree', 'list')).not.toContain('primary');
  expect(JSON.stringify((await writ.lanes()).data)).not.toContain('/primary');

  expect((await writ.gc({ olderThan: '0s' })).error).toBeFalsy();
  expect(git(dir, 'branch', '--list', '--format=%(refname:short)', 'writ/*')).toBe(branch);
  expect(JSON.stringify((await writ.lanes()).data)).not.toContain(reply.data.id);
});

test.each([
  ['a read', { provider: 'files', args: 'read b', expect: 'string(output.content) == "b\\n"' }],
  ['a program', { run: 'cat a b' }],
  ['a gate', { gate: 'both' }],
])('%s finds what was landed before primary had files', async (_, use) => {
  const { run } = await project(FILES);
  const reply = await run({ gates: { both: { run: 'cat a b' } }, steps: [...LANDS, { id: 'use', ...use }] });
  expect(reply.error).toBeFalsy();
  expect(step(reply, 'use').status).toBe('succeeded');
});
