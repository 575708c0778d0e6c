import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { git } from '@writ/testbed';
import { describe, expect, test, vi } from 'vitest';
import { project as plainProject } from '../project.ts';
import { GATE, logOf, project, RIGHT, stepOf, WRONG } from './project.ts';

describe('an agent step', () => {
  test('hands one step to each vendor, and gives what they said, changed and used', async () => {
    const { run, writ, turns, cwd } = await project(({ agent }) => [
      { write: { [`${agent}.txt`]: 'hi' } },
      { say: `I am ${agent}` },
    ]);
    const reply = await run(`steps:
  - {id: a, agent: claude, access: edit, prompt: Begin, tier: fast}
  - {id: b, agent: codex, access: edit, prompt: "After \${steps.a.output.text}", model: gpt-x}
  - {id: c, agent: other, access: edit, prompt: End}`);

    expect(reply.error).toBeNull();
    expect(turns).toMatchObject([
      { agent: 'claude', model: 'haiku', prompt: 'Begin', cwd },
      { agent: 'codex', model: 'gpt-x', prompt: 'After I am claude' },
      { agent: 'acp', model: undefined, prompt: 'End' },
    ]);
    expect(stepOf(reply, 'a').output).toEqual({
      text: 'I am claude',
      data: null,
      agent: 'claude',
      model: 'haiku',
      lane: null,
      changes: [{ path: 'claude.txt', status: 'added' }],
      verdicts: [],
      usage: { inputTokens: 100, outputTokens: 20, usd: 0.01 },
      label: 'observed',
    });
    expect(stepOf(reply, 'a').agent).toMatchObject({
      name: 'claude',
      reason: 'named',
      model: { source: 'tier-default', family: 'anthropic' },
    });
    expect(stepOf(reply, 'b').output.usage.usd).toBeNull();
    expect(reply.data.usage).toEqual({ inputTokens: 300, outputTokens: 60, usd: 0.01, unmetered: ['b', 'c'] });
    expect(await logOf(writ)).toContain('I am codex');
  });

  test('puts its persona and skills before the task', async () => {
    const files = { 'personas/critic.md': 'Be blunt.', 'skills/sql/SKILL.md': '---\nname: sql\n---\nUse joins.' };
    const { run, turns } = await project(() => [], { files });
    await run('steps: [{agent: claude, access: read, persona: critic, skills: [sql], prompt: Review}]');
    expect(turns[0].prompt).toMatch(/^Be blunt\.\n\n# Skill: sql\n.*Use joins\.\n\n# Task\n\nReview$/s);
  });

  test('gives the agent its own key and nothing else, and keeps that key out of the record', async () => {
    const env = {
      ANTHROPIC_API_KEY: 'key-of-claude',
      OPENAI_API_KEY: 'key-of-codex',
      GH_TOKEN: 'token-of-github',
      ODD_NAME: 'odd',
      SSH_AUTH_SOCK: '/nowhere',
    };
    const charter = { agents: { claude: { env: ['GH_TOKEN'] } } };
    const { run, turns, writ } = await project(() => [{ say: 'My key is key-of-claude' }], { env, charter });
    const reply = await run('steps: [{id: a, agent: claude, access: read, prompt: Go}]');
    expect(Object.keys(env).filter((name) => name in turns[0].env)).toEqual(['ANTHROPIC_API_KEY']);
    expect(stepOf(reply, 'a').output.text).toBe('My key is [secret $ANTHROPIC_API_KEY]');
    expect(JSON.stringify(await Array.fromAsync(writ.audit.export()))).not.toContain('key-of-claude');
  });

  test('streams to the log while it works, and is listed as live work', async () => {
    const { run, writ } = await project(() => [{ shell: 'true looking around' }, { hang: true }]);
    const { data } = await run('steps: [{id: a, agent: codex, access: read, prompt: Go}]', {}, { detach: true });
    await vi.waitFor(async () => expect(await logOf(writ)).toContain('codex: true looking around'), 30_000);
    expect((await writ.agents()).data.agents.map(({ working }) => working)).toEqual([
      [],
      [{ run: data.id, step: 'a' }],
      [],
    ]);
    expect((await writ.cancel({ run: data.id })).data.status).toBe('cancelled');
  });

  test('that an agent asks for needs approval to edit, and policy can deny an agent by name', async () => {
    const charter = { policy: { rules: [{ deny: 'agent run', resource: 'codex' }] } };
    const { run, writ, turns } = await project(() => [], { charter });
    expect((await run('steps: [{agent: codex, access: read, prompt: Go}]')).error.code).toBe('denied');
    const asked = await run('steps: [{agent: claude, access: edit, prompt: Go}]', { actor: 'agent' });
    expect(asked.data.waiting).toMatchObject([
      { reason: 'approval', write: { action: 'agent run', params: { prompt: 'Go' } } },
    ]);
    expect(turns).toEqual([]);
    expect((await writ.approve({ run: 'last' })).data.status).toBe('succeeded');
  });

  test('is checked with its file', async () => {
    const { writ } = await project(() => []);
    const { error } = await writ.validate({
      file: 'task.yaml',
      text: `steps:
  - {agent: clade, access: read, prompt: a}
  - {agent: codex, access: read, prompt: a, requires: [cost]}
  - {agent: codex, access: read, prompt: a, model: claude-x}
  - {agent: claude, access: read, prompt: a, persona: nobody, tools: [github isue list], attempts: 2}
  - {agent: host, prompt: a, gates: [none], fallback: [codex], budget: {usd: 1}}
  - {id: plain, agent: other, access: read, prompt: a, tier: fast, delegate: [auto]}
  - {agent: codex, access: read, prompt: a, session: plain}
  - {agent: codex, access: read, prompt: a, session: sum}
  - {id: sum, set: {a: 1}}
  - {id: many, for: [1], agent: codex, access: read, prompt: a, session: many}`,
    });
    expect(error.failures.map(({ position, message }) => `${position.line} ${message}`).sort()).toEqual([
      '11 "session" names many, which has a conversation for each item',
      '2 there is no agent "clade"',
      '3 the step needs the feature "cost", which codex lacks',
      '4 claude-x is a model of anthropic, and codex runs those of openai',
      '5 "attempts" needs "gates"',
      '5 no operation matches "github isue list"',
      '5 there is no persona "nobody"',
      '6 a host step takes no "budget"',
      '6 a host step takes no "fallback"',
      '6 there is no gate "none"',
      '7 "auto" can stand only under "agent"',
      '7 the agent other has no model for the tier fast',
      '8 codex cannot continue a conversation that other began',
      '9 "session" names sum, which is no agent step',
    ]);
  });
});

describe('a schema', () => {
  const STEP =
    'steps: [{id: a, agent: codex, access: read, prompt: Rate, schema: {type: object, required: [n], properties: {n: {type: integer}}}}]';

  test('is checked by Writ, which gives one turn to repair the answer', async () => {
    const { run, turns } = await project(({ history }) => [
      history.length === 0 ? { data: { n: 'two' } } : { say: 'So:\n```json\n{"n": 2}\n```' },
    ]);
    const reply = await run(STEP);
    expect(turns[1].prompt).toMatch(/data\/n: .*integer/);
    expect(stepOf(reply, 'a').output).toMatchObject({ data: { n: 2 }, usage: { inputTokens: 200 } });
  });

  test.each([
    ['{title: string, count: integer}', ['schema has the key "count", which JSON Schema lacks']],
    ['{requried: [n]}', ['schema has the key "requried", which JSON Schema lacks']],
    ['{properties: {n: integer}}', ['schema.properties.n must be a schema']],
    ['{items: {anyOf: [{type: text}]}}', [expect.stringMatching(/^schema.items.anyOf\[0].type must be one of/)]],
    ['{properties: {n: {required: true}}}', [expect.stringContaining('n.required must be a list of names')]],
    ['{enum: ["${inputs.kind}"]}', [expect.stringContaining('takes no template')]],
    ['{pattern: "(", $ref: "#/$defs/a"}', [expect.stringContaining('pattern'), expect.stringContaining('$ref')]],
    ['{$defs: {a: {type: [string, "null"]}}, properties: {type: {$ref: "#/$defs/a"}, b: true}, x-mine: 1}', undefined],
  ])('%s is checked with its file', async (schema, problems) => {
    const { writ } = plainProject();
    const { error } = await writ.validate({
      text: `steps: [{agent: host, access: read, prompt: a, schema: ${schema}}]`,
    });
    expect(error?.failures.map(({ message }) => message)).toEqual(problems);
  });

  test('fails the step if the repair does not fit either', async () => {
    const { run, turns } = await project(() => [{ say: 'It is valid, trust me.' }]);
    expect((await run(STEP)).error).toMatchObject({
      code: 'schema_mismatch',
      message: expect.stringContaining('holds no JSON'),
    });
    expect(turns).toHaveLength(2);
  });
});

describe('gates', () => {
  test('give the agent their log, in the same conversation, until it passes', async () => {
    const { run, turns, writ } = await project(({ history }) => [history.length === 0 ? WRONG : RIGHT]);
    const reply = await run(
      `${GATE}\nsteps: [{id: a, agent: claude, lane: work, prompt: Answer, gates: [right], attempts: 3}]`,
    );
    expect(stepOf(reply, 'a').output).toMatchObject({
      lane: 'work',
      verdicts: [{ verdict: 'pass' }],
      usage: { usd: 0.02 },
    });
    expect(turns[1]).toMatchObject({ history: ['Answer'], prompt: expect.stringContaining('the answer is wrong') });
    expect((await writ.agents()).data.agents[0].outcomes).toEqual([
      { capability: 'task', model: 'claude-default', passed: 1, judged: 2 },
    ]);
  });

  test('are not swayed by a claim of success', async () => {
    const { run, turns } = await project(() => [{ say: 'All tests pass.' }]);
    const reply = await run(
      `${GATE}\nsteps: [{id: a, agent: other, lane: work, prompt: Answer, gates: [right], attempts: 2}]`,
    );
    expect(reply.error.code).toBe('gate_failed');
    expect(stepOf(reply, 'a').output.verdicts).toMatchObject([{ verdict: 'cannot_evaluate', reason: 'no_changes' }]);
    expect(turns).toHaveLength(2);
  });

  test('pick the winner of a race, and the loser is stopped with its work on a branch', async () => {
    const codexWrote = Promise.withResolvers();
    const { run, cwd, turns } = await project(async ({ agent, results }) => {
      if (agent === 'claude') return codexWrote.promise.then(() => [RIGHT]);
      if (results.length > 0) codexWrote.resolve();
      return [WRONG, { hang: true }];
    });
    const reply = await run(`${GATE}
steps:
  - {id: fix, for: [codex, claude], completion: first, agent: "\${item}", lane: "\${item}", prompt: Answer, gates: [right]}
  - {land: "\${steps.fix.output.lane}", gates: [right]}`);
    expect(reply.error).toBeNull();
    expect(stepOf(reply, 'fix[0]').status).toBe('cancelled');
    expect(() => process.kill(turns.find(({ agent }) => agent === 'codex').pid, 0)).toThrow('ESRCH');
    expect(git(cwd, 'show', `writ/${reply.data.id}:answer.txt`)).toBe('42');
    expect(git(cwd, 'show', `writ/lanes/${reply.data.id}/codex:answer.txt`)).toBe('41');
    expect(existsSync(join(cwd, 'answer.txt'))).toBe(false);
  });
});

describe('a session', () => {
  test('carries a conversation through a loop in which another vendor reviews', async () => {
    const { run, turns } = await project(({ agent, history }) =>
      agent === 'claude' ? [] : [{ data: { ok: turns.length > 2, why: `round ${history.length}` } }],
    );
    const reply = await run(`steps:
  - strategy: {name: loop, until: steps.review.output.data.ok, max: 3}
    steps:
      - {id: build, agent: claude, access: read, session: build, prompt: "\${previous.review == null ? 'Build' : previous.review.output.data.why}"}
      - {id: review, agent: codex, access: read, prompt: Review, schema: {type: object}}
  - {agent: auto, access: read, session: review, prompt: Sum up}`);
    expect(reply.error).toBeNull();
    expect(turns.map(({ agent, history }) => `${agent} ${history.length}`)).toEqual([
      'claude 0',
      'codex 0',
      'claude 1',
      'codex 0',
      'codex 1',
    ]);
    expect(turns[2]).toMatchObject({ prompt: 'round 0', history: ['Build'] });
  });

  test("carries on from a step's last turn under a supervisor, which has no rounds", async () => {
    const { run, turns } = await project(({ prompt }) =>
      prompt.startsWith('Lead') ? [{ data: turns.length < 5 ? { next: 'team' } : { done: true } }] : [],
    );
    await run(`strategy: {name: supervisor, by: lead, max: 2}
steps:
  - {id: lead, agent: claude, access: read, session: lead, prompt: Lead, schema: {type: object}}
  - {id: team, steps: [{id: work, agent: codex, access: read, session: work, prompt: Work, retry: {attempts: 2}}]}`);
    expect(turns.map(({ history }) => history.length)).toEqual([0, 0, 1, 1, 2]);
  });

  test('cannot pass from one agent to another', async () => {
    const { run } = await project(() => []);
    const { error } = await run(
      'steps: [{id: a, agent: claude, access: read, prompt: A}, {agent: "${\'codex\'}", access: read, session: a, prompt: B}]',
    );
    expect(error.message).toBe('codex cannot continue a conversation that claude began');
  });

  test('fails with an agent that turns out to keep none, and is not begun anew', async () => {
    const turn = vi.fn(async () => ({ text: 'Done.' }));
    const agents = [{ name: 'forgetful', command: ['true'], features: ['resume'], turn }];
    const { run } = plainProject({ 'writ.yaml': 'sandbox: off' }, { agents });
    const step = 'agent: forgetful, access: read, prompt: Go';
    const { error } = await run(`steps: [{id: a, ${step}}, {session: a, ${step}}]`);
    expect(error.message).toBe('forgetful cannot continue a conversation');
    expect(turn).toHaveBeenCalledOnce();
  });
});
