import { expect, test } from 'vitest';
import { project, step } from './project.ts';

test('sixteen runs that start on one repository at once each get their own worktree', async () => {
  const { run } = await project();
  const replies = await Promise.all(Array.from({ length: 16 }, () => run('steps: [{id: where, lane: a, run: pwd}]')));
  expect(new Set(replies.map((reply) => step(reply, 'where').output.stdout)).size).toBe(16);
});
