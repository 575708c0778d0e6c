import { systemClock } from '@writ/kernel';
import { expect, onTestFinished, test, vi } from 'vitest';
import { project, stepOf } from './project.ts';

const agentStep = (agent) => `{agent: ${agent}, access: read, prompt: Go}`;

test("a run's tokens add up across vendors, and only a person can raise them", async () => {
  const { run, writ, turns } = await project(() => []);
  const reply = await run(`budget: {tokens: 200}\nsteps: [${['codex', 'other', 'claude'].map(agentStep)}]`, {
    actor: 'agent',
  });
  expect(reply.data.waiting).toMatchObject([
    { step: '3', reason: 'budget', message: expect.stringContaining('240 tokens') },
  ]);

  expect((await writ.resume({ run: 'last' })).error.code).toBe('waiting');
  expect((await writ.resume({ run: 'last', actor: 'agent', budget: { tokens: 999 } })).error.code).toBe('denied');
  expect((await writ.resume({ run: 'last', budget: { tokens: -1 } })).error.code).toBe('invalid');
  expect((await writ.resume({ run: 'last', budget: { tokens: 999 } })).data.status).toBe('succeeded');
  expect(turns).toHaveLength(3);
});

test("a run's duration holds back any step once it is used up", async () => {
  const { run, writ } = await project(() => []);
  const waited = await run(
    'budget: {duration: 1h}\nsteps: [{run: sleep 0.05}, {approve: Go on?}, {id: last, set: {x: 1}}]',
  );
  const lowered = await writ.resume({ run: waited.data.id, budget: { duration: '40ms' } });
  expect(lowered.data.waiting).toMatchObject([{ reason: 'budget' }]);
  await writ.resume({ run: 'last', budget: { duration: '1h' } });
  expect((await writ.approve({ run: 'last' })).data.status).toBe('succeeded');
});

test.each([
  ['usd: 0.005', []],
  ['tokens: 100', []],
  ['duration: 300ms', [{ hang: true }]],
])("a step's budget of %s fails that step", async (budget, moves) => {
  const { run } = await project(() => moves);
  const reply = await run(`steps: [{id: a, agent: claude, access: read, prompt: Go, budget: {${budget}}}]`);
  expect(stepOf(reply, 'a').error.code).toBe('budget_exceeded');
  // The cost of a turn that is stopped is unknown, even if it had printed nothing.
  expect(reply.data.usage.unmetered).toEqual(moves.length > 0 ? ['a'] : []);
});

test('a plan starts no agent, and names the steps that dollars cannot bound', async () => {
  const { writ, turns } = await project(() => []);
  const text = 'budget: {usd: 1}\nsteps: [{id: a, for: [claude, codex], agent: "${item}", access: edit, prompt: Go}]';
  const { data } = await writ.plan({ text, file: 'task.yaml' });
  expect(data.steps.slice(1)).toMatchObject([
    { state: 'planned', action: 'agent run', resource: 'claude', effect: 'write', verdict: 'allow' },
    { resource: 'codex', label: 'agent codex: Go' },
  ]);
  expect(data.warnings).toMatchObject([{ step: 'a[1]', message: expect.stringContaining('unmetered') }]);
  expect(turns).toEqual([]);
});

test("a run's duration leaves out waiting", async () => {
  const { run, writ } = await project(() => []);
  const clock = vi.spyOn(systemClock, 'now');
  onTestFinished(() => clock.mockRestore());
  await run('budget: {duration: 1h}\nsteps: [{approve: Go on?}, {set: {x: 1}}]');
  clock.mockImplementation(() => Date.now() + 7_200_000);
  expect((await writ.approve({ run: 'last' })).data.status).toBe('succeeded');
});

test("a hand-off is refused once the run's budget is used up", async () => {
  const handOff = { tool: 'delegate', args: { agent: 'codex', prompt: 'Help' } };
  const { run, turns } = await project(({ agent }) => (agent === 'claude' ? [handOff, handOff] : []));
  await run('budget: {tokens: 100}\nsteps: [{agent: claude, access: read, prompt: Go, delegate: [codex]}]');
  expect(turns[0].results[1]).toMatch(/^budget_exceeded/);
  expect(turns).toHaveLength(2);
});

test('a run at its budget can be cancelled, since clean-up is not held back', async () => {
  const { run, writ, turns } = await project(() => []);
  const step = agentStep('claude');
  const { data } = await run(`budget: {usd: 0.004}\nsteps: [${step}, ${step}]\nfinally: [${step}]`);
  expect(data.waiting[0].message).toContain('$0.01 of its budget of $0.004');
  expect((await writ.cancel({ run: 'last' })).data.status).toBe('cancelled');
  expect(turns).toHaveLength(2);
});
