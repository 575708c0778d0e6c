import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { project as withAgents } from '../agents/project.ts';
import { project } from './project.ts';

const TOKEN = 'a-made-up-token-for-this-test';
const FILES = {
  'writ.yaml': 'secrets: {TOKEN: {env: TOKEN}}',
  'token.txt': TOKEN,
  'capabilities/leak.yaml': 'steps: [{provider: files, args: write out.txt, with: {content: "${secrets.TOKEN}"}}]',
  'capabilities/other.yaml': 'steps: [{wait: 1ms}]',
};

const TASK = `
inputs: {steps: {type: list}}
gates: {tests: {run: "false"}}
steps:
  - {id: token, provider: files, args: read token.txt}
  - {if: 1 > 2, uses: leak}
  - id: task
    strategy: {name: htn, expand: inputs.steps}
    steps: [{id: first, set: {n: 1}}]
outputs: {result: "\${steps.task.output}"}`;

function propose(steps, more = {}) {
  const site = project(FILES, { TOKEN });
  return site.run(TASK, { inputs: { steps }, ...more }).then((result) => ({ ...site, ...result }));
}

test('proposed steps run after the written ones, and can read them', async () => {
  const { data } = await propose([
    { id: 'a', set: { n: '${steps.first.output.n + 1}' } },
    { set: { n: '${steps.a.output.n * 5}' } },
  ]);
  expect(data?.outputs).toEqual({ result: { n: 10 } });
  expect(data?.steps.find(({ id }) => id === 'task')?.decisions).toEqual(['inputs.steps gives 2 steps']);
});

test('an empty proposal ends the task', async () => {
  expect((await propose([])).data?.outputs).toEqual({ result: { n: 1 } });
});

test('a proposed write waits for a person, and goes on once approved', async () => {
  const { data, writ, cwd } = await propose([{ provider: 'files', args: 'write out.txt hello' }]);
  expect(data?.waiting).toMatchObject([{ reason: 'approval', write: { actor: 'agent' } }]);
  await writ.approve({ run: 'last' });
  expect(readFileSync(join(cwd, 'out.txt'), 'utf8')).toBe('hello');
});

const writeOut = (content) => ({ provider: 'files', args: 'write out.txt', with: { content } });

test.each([
  ['an unknown key', { wait: '1s', retyr: 2 }, 'invalid', 'retyr'],
  ['an id that is taken', { id: 'first', wait: '1s' }, 'invalid', 'duplicate id'],
  ['a gate of its own', { steps: [{ gate: 'tests' }], gates: { tests: { run: 'true' } } }, 'invalid', 'gates'],
  ['a command for a gate', { gate: 'tests', run: 'true' }, 'invalid', '"run"'],
  ['an unknown gate', { gate: 'mine' }, 'invalid', 'no gate "mine"'],
  ['a secret', writeOut('${secrets.TOKEN}'), 'invalid', '"secrets" cannot be read here'],
  ['an output that holds a secret', writeOut('${steps.token.output.content.substring(1)}'), 'denied', 'holds a secret'],
  ['all outputs', writeOut('${toJson(steps)}'), 'denied', 'holds a secret'],
  ['a capability that reads a secret', { uses: 'leak' }, 'denied', 'cannot read secrets'],
  ['a capability that the plan does not call', { uses: 'other' }, 'invalid', 'already calls'],
  ["the user's checkout", { ...writeOut('x'), executionTarget: 'repo_root' }, 'invalid', 'repo_root'],
  ['a program that is not listed', { run: 'touch out.txt' }, 'denied', 'touch'],
  [
    'itself',
    { strategy: { name: 'htn', expand: 'inputs.steps' }, steps: [{ set: { n: 1 } }] },
    'limit_reached',
    '4 deep',
  ],
])('a proposal cannot use %s, even with yes', async (_, step, code, part) => {
  const { error, cwd } = await propose([step], { yes: true });
  expect(error).toMatchObject({ code, message: expect.stringContaining(part) });
  expect(existsSync(join(cwd, 'out.txt'))).toBe(false);
});

test('within a called capability, a proposal has the inputs and gates of that capability', async () => {
  const { run } = project({
    'capabilities/inner.yaml': `
inputs: {word: {}}
gates: {own: {run: "true"}}
strategy: {name: htn, expand: "[{'if': '1 > 2', 'gate': 'own'}, {'set': {'said': '$' + '{inputs.word}'}}]"}
steps: [{wait: 1ms}]`,
  });
  const { data, error } = await run('{steps: [{uses: inner, with: {word: hello}}], outputs: {said: "${vars.said}"}}');
  expect([error, data?.outputs]).toEqual([null, { said: 'hello' }]);
});

const PLANNED = `
topology: lanes
gates: {tests: {run: test -f a.txt, protect: [guarded.txt]}}
strategy: {name: htn, expand: steps.split.output.data.steps}
steps: [{id: split, agent: claude, access: read, prompt: Split it, schema: {type: object}}]
outputs: {branch: "\${run.branch}"}`;

const planning = (steps) => {
  const script = ({ prompt }) =>
    prompt.includes('Split it') ? [{ data: { steps } }] : [{ write: { [/\w+\.txt/.exec(prompt)?.[0] ?? '']: 'x' } }];
  return withAgents(script, { charter: { policy: { programs: ['test', 'git'] } } });
};

test.each([[{ provider: 'git', args: 'push origin main force=true' }], [{ run: 'git push --force origin main' }]])(
  "an agent's forced push is denied, even with yes: %j",
  async (step) => {
    const { run, cwd, env } = await planning([step]);
    const git = (...args) => execFileSync('git', args, { cwd, env, encoding: 'utf8' });
    git('init', '--quiet', '--bare', join(env.HOME, 'origin'));
    git('remote', 'add', 'origin', join(env.HOME, 'origin'));
    const { error, data } = await run(PLANNED, { yes: true });
    expect(error?.code).toBe('denied');
    expect(data.steps.at(-1).action).toMatchObject({ name: 'git push', effect: 'destroy', verdict: 'deny' });
    expect(git('ls-remote', 'origin')).toBe('');
  },
);

test("an agent's work packages run in lanes, and land under the plan's gates", async () => {
  const work = (lane) => ({ lane, agent: 'claude', access: 'edit', prompt: `Write ${lane}.txt` });
  const lanes = ['a', 'b', 'guarded'];
  const { run, cwd, env } = await planning([
    { strategy: 'graph', steps: lanes.map(work) },
    ...lanes.map((land) => ({ land, gates: ['tests'] })),
  ]);
  const { error, data } = await run(PLANNED, { yes: true });
  expect(error?.message).toMatch(/guarded.txt, which the gate protects/);
  const files = execFileSync('git', ['ls-tree', '--name-only', data.branches[0].branch], {
    cwd,
    env,
    encoding: 'utf8',
  });
  expect(files).toBe('a.txt\nb.txt\nwrit.yaml\n');
});
