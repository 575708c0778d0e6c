import { git } from '@writ/testbed';
import { expect, test } from 'vitest';
import { fixIssue, upgradeFleet } from './examples.ts';
import { GATE, stepOf } from './project.ts';
import { sandboxed } from './sandboxed.ts';

test('fix-issue.md opens one pull request, with the work of the agent that passed', () => fixIssue(sandboxed));

test('fix-issue.md does the same with an ACP bridge as the agent that wins', () =>
  fixIssue((script, options) => sandboxed(script, { ...options, bridgeAs: 'codex' })));

test('upgrade-fleet.yaml pushes what passes or is mended, and reports the rest', () => upgradeFleet(sandboxed));

test('claude implements and codex reviews, in a loop, until the review passes', async () => {
  const { run, cwd, model } = await sandboxed(({ agent, history, results }) =>
    agent === 'claude'
      ? [{ shell: `echo ${41 + history.length} > answer.txt` }]
      : [
          { shell: 'echo "says $(cat answer.txt)"; echo meddled > answer.txt' },
          { data: { ok: /says 42/.test(results[0]) } },
        ],
  );
  const reply = await run(`${GATE}
steps:
  - lane: work
    strategy: {name: loop, until: steps.review.output.data.ok, max: 3}
    steps:
      - {id: build, agent: claude, access: edit, session: build, prompt: Get it right}
      - {id: review, agent: codex, access: read, prompt: Review, schema: {type: object, required: [ok]}}
  - {land: work, gates: [right]}`);
  expect(reply.error).toBeNull();
  expect(model.scenes.filter(({ results }) => results.length === 0).map(({ agent }) => agent)).toEqual([
    'claude',
    'codex',
    'claude',
    'codex',
  ]);
  expect(git(cwd, 'show', `writ/${reply.data.id}:answer.txt`)).toBe('42');
});

test('claude delegates to codex mid-task, and goes on with what codex wrote', async () => {
  const { run } = await sandboxed(({ agent, results }) =>
    agent === 'codex'
      ? [{ write: { 'part.txt': '42\n' } }, { say: 'It is in part.txt.' }]
      : [
          { tool: 'delegate', args: { agent: 'codex', prompt: 'Work it out' } },
          { shell: 'mv part.txt answer.txt' },
          { say: results[0] },
        ],
  );
  const reply = await run(
    `${GATE}\nsteps: [{id: a, agent: claude, lane: work, prompt: Answer, delegate: [codex], gates: [right]}]`,
  );
  expect(reply.error).toBeNull();
  expect(stepOf(reply, 'a').output.text).toContain('It is in part.txt.');
  expect(stepOf(reply, 'a/1')).toMatchObject({ label: 'delegate to codex', status: 'succeeded' });
});

test('build-feature builds each package on those that it needs, with a review by the other vendor', async () => {
  const packages = [
    { name: 'total', task: 'Task: total', needs: ['parts'] },
    { name: 'parts', task: 'Task: parts', needs: [] },
  ];
  const { writ, cwd, model } = await sandboxed(
    ({ agent, prompt, results }) => {
      if (prompt.includes('Plan the feature')) return [{ data: { packages } }];
      if (agent === 'codex')
        return [
          { shell: 'cat parts.txt' },
          { data: { approved: /forty-two/.test(results[0]), notes: 'Spell it out.' } },
        ];
      if (prompt.includes('Task: total')) return [{ shell: 'cp parts.txt total.txt' }];
      return [{ shell: `echo ${prompt.includes('Spell it out.') ? 'forty-two' : 42} > parts.txt` }];
    },
    // The scripted model plays only this one of Codex's.
    {
      charter: {
        gates: { tests: { run: 'test -s parts.txt' } },
        models: { families: { openai: { reasoning: 'gpt-5.5' } } },
      },
    },
  );
  const waiting = await writ.run({ capability: 'build-feature', inputs: { feature: 'Add it up' } });
  expect(waiting.error.message).toContain('- total (after parts): Task: total');
  const { data, error } = await writ.approve({ run: 'last' });
  expect(error).toBeNull();
  expect(git(cwd, 'show', `${data.outputs.branch}:total.txt`)).toBe('forty-two');
  const turns = model.scenes.filter(({ results }) => results.length === 0).map(({ agent }) => agent);
  expect(turns).toEqual(['claude', 'claude', 'codex', 'claude', 'codex', 'claude', 'codex']);
});
