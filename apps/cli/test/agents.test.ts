import { scriptedAgents } from '@writ/testbed/agents';
import { expect, test, vi } from 'vitest';
import { project } from './writ.ts';

async function withClaude(script, task, options = {}) {
  const { bin, turns } = await scriptedAgents(script, options);
  const agents = { claude: { command: [`${bin}/claude`] }, codex: { command: [`${bin}/absent`] } };
  return { turns, ...project({ 'writ.yaml': JSON.stringify({ sandbox: 'off', agents }), 'task.yaml': task }) };
}

test('a budget carries over a kill and a resume, and raising it repeats no finished turn', async () => {
  const task = `budget: {usd: 1}
steps:
  - {agent: claude, access: read, prompt: one}
  - {id: two, agent: claude, access: read, prompt: two, schema: {type: object}}
  - {agent: claude, access: read, prompt: three}`;
  // The second step needs its repair turn, and the run is killed during that.
  const script = ({ history }) =>
    history.length === 0 ? [] : turns.length === 3 ? [{ shell: 'true thinking' }, { hang: true }] : [{ data: {} }];
  const { start, json, writ, turns } = await withClaude(script, task, { usd: 0.4 });

  const runner = start('run', 'task.yaml');
  await vi.waitFor(() => expect(turns).toHaveLength(3), 30_000);
  const follower = start('logs', 'last', '-f');
  await vi.waitFor(() => expect(follower.output.stdout).toContain('two │ claude: true thinking'), 30_000);
  runner.child.kill('SIGKILL');
  await Promise.all([runner.ended, follower.ended]);

  const waiting = await writ('resume', 'last');
  expect(waiting.status).toBe(4);
  expect(waiting.stderr).toMatch(
    /the run has used \$1\.20 of its budget of \$1\.00\. To go on: writ resume \w+ --budget usd=2\.40/,
  );
  expect(waiting.stderr).toContain('Unmetered, with no cost reported: two');
  // The orphan is dead at once, and gone when the system has reaped it.
  await vi.waitFor(() => expect(() => process.kill(turns[2].pid, 0)).toThrow('ESRCH'), 30_000);

  expect((await writ('resume', 'last', '--budget', 'dollars=2')).status).toBe(2);
  expect(await json('resume', 'last', '--budget', 'usd=2')).toMatchObject({ status: 0, data: { usage: { usd: 1.6 } } });
  expect(turns.map(({ prompt }) => prompt.split(/\s/)[0])).toEqual(['one', 'two', 'Your', 'Your', 'three']);
});

test('writ respond answers a host step, and writ agents lists what is installed', async () => {
  const task =
    'steps: [{id: ask, agent: host, access: read, prompt: Pick one, schema: {type: object}}]\noutputs: {got: "${steps.ask.output.data.n}"}';
  const { writ, json } = await withClaude(() => [], task);
  const asked = await writ('run', 'task.yaml');
  expect(asked).toMatchObject({ status: 4, stderr: expect.stringMatching(/Pick one.*writ respond \w+ ask/s) });
  expect((await writ('respond', 'last', 'ask', '--data', '{n')).status).toBe(2);
  expect((await json('respond', 'last', 'ask', '--data', '{"n": 1}')).data.outputs).toEqual({ got: 1 });
  expect((await writ('agents')).stdout).toMatch(/^claude +installed +anthropic.*\ncodex +not installed/m);
});

test("a question and the agent's last message are printed, and writ continue goes on in the conversation", async () => {
  const script = ({ history }) => [
    ...(history.length === 0 ? [{ tool: 'ask_person', args: { question: 'Tabs?' } }] : []),
    { say: `Turn ${history.length + 1}` },
  ];
  const { writ } = await withClaude(
    script,
    'steps: [{id: a, agent: claude, access: read, prompt: Go, questions: true}]',
  );
  const asked = await writ('run', 'task.yaml');
  expect(asked).toMatchObject({
    status: 4,
    stderr: expect.stringMatching(/Turn 1.*has a question\s+Tabs\?.*writ respond/s),
  });
  expect((await writ('respond', 'last', '--text', 'Spaces')).status).toBe(0);
  const next = await writ('continue', 'last', 'More');
  expect(next).toMatchObject({ status: 0, stderr: expect.stringMatching(/claude said +step agent\s+Turn 3/) });
});

test('after a wait, progress names an agent step by its task and its item, and not by its gate', async () => {
  const step = '{agent: host, prompt: Tidy up, gates: [fine]}';
  const { writ } = project({
    'tidy.yaml': `gates: {fine: {run: 'true'}}\nsteps: [{id: svc, for: [web], steps: [${step}]}]`,
  });
  expect((await writ('run', 'tidy.yaml')).status).toBe(4);
  expect((await writ('respond', 'last', '--text', 'Done')).stderr).toContain('agent host: Tidy up  step svc[web]/1');
});
