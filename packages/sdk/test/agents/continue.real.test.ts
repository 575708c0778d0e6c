import { git } from '@writ/testbed';
import { expect, test } from 'vitest';
import { GATE, project, RIGHT, stepOf, WRONG } from './project.ts';
import { alsoDo } from './second-day.ts';

const FIX = `${GATE}
steps:
  - {id: fix, agent: claude, lane: work, prompt: Answer, gates: [right]}
  - {land: work, gates: [right]}`;

test('a finished run takes one more task, in its conversation and onto its branch', () => alsoDo(project, 'claude'));

test('work that fails the gates is not landed, and another agent takes it over with the diff and a summary', async () => {
  const { run, writ, cwd, turns } = await project(({ agent, prompt }) => {
    if (agent === 'codex') return [RIGHT, { write: { 'more.txt': 'x' } }];
    return [prompt === 'Answer' ? RIGHT : WRONG, { say: `I did: ${prompt}` }];
  });
  const { id } = (await run(FIX)).data;
  expect((await writ.continue({ run: id, prompt: 'Break it' })).error.code).toBe('gate_failed');
  expect(git(cwd, 'show', `writ/${id}:answer.txt`)).toBe('42');

  await writ.gc({ olderThan: '0s' });
  expect((await writ.continue({ run: id, prompt: 'Put it right', agent: 'codex' })).error).toBeNull();
  expect(turns[2].history).toEqual([]);
  expect(turns[2].prompt).toMatch(/Answer.*Break it.*I did: Break it.*\+41.*# Your task\n\nPut it right$/s);
  expect(git(cwd, 'show', `writ/${id}:more.txt`)).toBe('x');
});

test('after a rejection the agent goes on, and the resumed run asks about the branch as it then is', async () => {
  const { run, writ } = await project(({ history }) =>
    history.length === 0 ? [RIGHT, { say: 'It is 42.' }] : [{ write: { 'more.txt': 'more\n' } }],
  );
  const { id, waiting } = (await run(`${FIX}\n  - {approve: Ship?}`)).data;
  expect(waiting[0].landed).toMatchObject([
    { branch: `writ/${id}`, diff: expect.stringContaining('+42'), summaries: [{ step: 'fix', text: 'It is 42.' }] },
  ]);
  expect((await writ.continue({ run: id, prompt: 'More' })).error).toMatchObject({ code: 'conflict' });
  await writ.reject({ run: id });
  expect((await writ.continue({ run: id, prompt: 'More' })).error).toBeNull();
  expect((await writ.resume({ run: id })).data.waiting[0].landed[0].diff).toMatch(/\+42.*\+more/s);
});

test('a run that failed its gates is put right by one more task, and then resumes with no agent', async () => {
  const { run, writ, cwd, turns } = await project(({ history }) => [history.length === 0 ? WRONG : RIGHT]);
  const { id } = (await run(`${FIX}\n  - {run: git tag done}`)).data;
  expect((await writ.continue({ run: id, prompt: 'It is 42' })).error).toBeNull();
  expect((await writ.resume({ run: id })).error).toBeNull();
  expect(git(cwd, 'show', 'done:answer.txt')).toBe('42');
  expect(turns).toHaveLength(2);
});

test('on a live run it queues the next turn, before the gates judge', async () => {
  const [began, queued] = [Promise.withResolvers(), Promise.withResolvers()];
  const { run, open, turns } = await project(async ({ history }) => {
    began.resolve();
    await queued.promise;
    return [history.length === 0 ? WRONG : RIGHT];
  });
  const running = run(FIX);
  await began.promise;
  expect((await open().continue({ run: 'last', prompt: 'It is 42' })).data.status).toBe('running');
  queued.resolve();
  expect((await running).error).toBeNull();
  expect(turns).toMatchObject([{ prompt: 'Answer' }, { prompt: 'It is 42', history: ['Answer'] }]);
});

test('it says what is wrong with the request, and lets only one run into the worktrees', async () => {
  const { run, writ } = await project(() => []);
  const refusal = async (request) => (await writ.continue({ run: 'last', prompt: 'Go', ...request })).error;
  await run('steps: [{set: {a: 1}}]');
  expect((await refusal()).message).toMatch(/^no agent has begun a step/);
  const { id } = (
    await run('steps: [{id: a, for: [x, y], agent: codex, access: edit, lane: "${item}", prompt: Go}, {run: "false"}]')
  ).data;
  expect((await refusal()).hint).toBe('Name one with --step: a[x], a[y]');
  expect((await refusal({ prompt: ' ' })).message).toBe('the prompt is empty');
  expect((await refusal({ step: 'a[y]', actor: 'agent' })).code).toBe('denied');
  expect((await refusal({ step: 'a[1]', agent: 'clade' })).message).toBe('there is no agent "clade"');
  expect((await refusal({ run: id, step: 'a[1]', agent: 'host' })).code).toBe('waiting');
  expect((await writ.resume({ run: id })).error.message).toContain('works in the same worktrees');
  expect((await writ.gc({ olderThan: '0s' })).data.removed).toEqual([]);
  expect(stepOf(await writ.respond({ run: 'last', text: 'Done' }), 'agent').output.lane).toBe('y');
});

test('an undo says that the commit of a continuation stays on the earlier branch', async () => {
  const { run, writ, cwd } = await project(({ history }) => [
    history.length === 0 ? RIGHT : { write: { 'b.txt': 'b' } },
  ]);
  const { id } = (await run(FIX)).data;
  const more = (await writ.continue({ run: id, prompt: 'More' })).data;
  const { error, data } = await writ.undo({ run: more.id });
  expect(error.code).toBe('not_undone');
  const commit = git(cwd, 'rev-parse', `writ/${id}`).slice(0, 12);
  expect(data.left).toMatchObject([{ subject: `commit ${commit} on writ/${id}` }]);
});

test('a number in --step is the position of an item, even where items are numbers', async () => {
  const { run, writ } = await project(() => []);
  await run('steps: [{id: a, for: [1, 2], agent: codex, access: edit, lane: "l${item}", prompt: Go}]');
  const again = async (step) => (await writ.continue({ run: 'last', prompt: 'Go', step })).error;
  expect((await again()).hint).toBe('Name one with --step: a[0], a[1]');
  expect(await again('a[1]')).toBeNull();
});

test('where one agent has landed and another has failed, it asks which is meant', async () => {
  const { run, writ } = await project(({ prompt }) => [
    { write: { [prompt.includes('bad') ? 'broken' : 'fine']: '1' } },
  ]);
  const edit = (lane) => `{id: ${lane}, agent: codex, access: edit, lane: ${lane}, prompt: ${lane}, gates: [whole]}`;
  await run(`gates: {whole: {run: test ! -e broken}}\nsteps: [${edit('good')}, {land: good}, ${edit('bad')}]`);
  expect((await writ.continue({ run: 'last', prompt: 'Go' })).error.hint).toBe('Name one with --step: good, bad');
});
