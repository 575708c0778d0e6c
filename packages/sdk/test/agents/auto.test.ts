import { expect, test } from 'vitest';
import { project, stepOf } from './project.ts';

test('auto takes the first eligible agent until gates have judged one ten times', async () => {
  const { run, writ } = await project(() => [], { only: ['codex', 'acp-agent'] });
  const auto = async () => stepOf(await run('steps: [{id: a, agent: auto, access: read, prompt: Go}]'), 'a');
  const judged = (count) =>
    run(
      `gates: {fine: {run: "true"}}\nsteps: [{for: [${Array(count).fill(1)}], agent: other, access: read, prompt: Go, gates: [fine]}]`,
    );

  await judged(9);
  expect((await auto()).agent).toMatchObject({ name: 'codex', reason: 'insufficient_signal' });
  await judged(1);
  expect((await auto()).agent).toMatchObject({
    name: 'other',
    reason: 'best_record',
    detail: expect.stringContaining('10 of 10'),
  });
  expect((await run('steps: [{agent: auto, access: read, prompt: Go, requires: [cost]}]')).error.code).toBe(
    'agent_missing',
  );
  expect((await writ.agents()).data.agents).toMatchObject([
    { name: 'claude', installed: false, outcomes: [] },
    { name: 'codex', installed: true, outcomes: [] },
    { name: 'other', adapter: 'acp', outcomes: [{ capability: 'task', passed: 10, judged: 10 }] },
  ]);
});

test('auto passes over an agent that policy denies or that lacks the tier, and a plan says when none is left', async () => {
  const charter = { policy: { rules: [{ deny: 'agent run', resource: 'codex' }] } };
  const { run, writ } = await project(() => [], { charter, only: ['codex', 'acp-agent'] });
  const text = 'steps: [{id: a, agent: auto, access: read, prompt: Go}]';
  expect(stepOf(await run(text), 'a')).toMatchObject({ status: 'succeeded', label: 'agent other: Go' });
  expect((await writ.plan({ text: text.replace('Go', 'Go, tier: fast') })).error.message).toBe(
    'no agent can take the step: claude is not installed; codex is denied by policy; other has no model for the tier fast',
  );
});
