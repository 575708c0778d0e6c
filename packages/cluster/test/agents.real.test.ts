import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { addRemote, git, repository, scratch } from '@writ/testbed';
import { scriptedModel } from '@writ/testbed/agents';
import { expect, test } from 'vitest';
import { client, startCluster, worker } from './cluster.ts';

const { variables } = await startCluster();

test("real agents work in a worker's sandbox, call Writ's tools, and learn nothing of the database", async () => {
  const escaped = join(scratch(), 'escaped');
  const model = await scriptedModel(({ agent }) => [
    { shell: `echo ${agent} >>notes; touch ${escaped}; env` },
    { tool: 'git_status' },
  ]);
  const dir = repository();
  const mirror = addRemote(dir);
  await worker({ ...variables, ...model.env, WRIT_MIRROR: 'origin' });

  const { data, error } = await client(dir, variables).run({
    text: `gates: {noted: {run: grep -q codex notes}}
steps:
  - {lane: work, agent: claude, access: edit, tools: [git status], prompt: Sign}
  - {lane: work, agent: codex, access: edit, tools: [git status], prompt: Sign}
  - {land: work, gates: [noted]}`,
  });
  expect(error).toBeNull();
  expect(git(mirror, 'show', `writ/${data.id}:notes`)).toBe('claude\ncodex');
  const calls = data.steps.filter(({ operation }) => operation === 'git status');
  expect(calls.map(({ status }) => status)).toEqual(['succeeded', 'succeeded']);
  const seen = model.scenes.flatMap(({ results }) => results).join('\n');
  expect(seen).toContain('TMPDIR=');
  expect(seen).not.toMatch(/postgres:|TEMPORAL/);
  expect(existsSync(escaped)).toBe(false);
});
