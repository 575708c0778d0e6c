import { git, writeFiles } from '@writ/testbed';
import { describe, expect, test } from 'vitest';
import { GATE, project, RIGHT, stepOf, WRONG } from './project.ts';
import { askAndHear, CLASH, mendConflict } from './second-day.ts';

const BOTH = { write: { 'list.txt': 'both\n' } };
const pathOf = async (writ, lane) => (await writ.lanes()).data.lanes.find((each) => each.lane === lane).path;

describe('onConflict', () => {
  test('has an agent mend the files, and lands a merge that never held a marker', () => mendConflict(project, 'codex'));

  test('tells the agent of markers that it left, and of gates that its merge fails', async () => {
    const { run, turns } = await project(({ history }) => [[], [BOTH, WRONG], [RIGHT]][history.length]);
    expect((await run(CLASH('{agent: claude, attempts: 3}', ', gates: [right]'))).error).toBeNull();
    expect(turns[1].prompt).toContain('still hold conflict markers:\n- list.txt');
    expect(turns[2].prompt).toContain('the answer is wrong');
  });

  test('lands nothing once its attempts are used up, and a person can finish the merge with git', async () => {
    const { run, writ, cwd, turns } = await project(() => [{ say: 'All merged.' }]);
    const { error, data } = await run(CLASH('{agent: claude}'));
    expect(error).toMatchObject({ code: 'conflict', message: 'lane "two" still has conflict markers in list.txt' });
    expect(git(cwd, 'show', `writ/${data.id}:list.txt`)).toBe('one');
    const lane = await pathOf(writ, 'two');
    expect(git(lane, 'status', '--short')).toBe('AA list.txt');
    writeFiles(lane, BOTH.write);
    git(lane, 'commit', '--all', '--no-edit');
    expect((await writ.resume({ run: data.id })).error).toBeNull();
    expect(git(cwd, 'show', `writ/${data.id}:list.txt`)).toBe('both');
    expect(turns).toHaveLength(1);
  });

  test('names a file that one side deleted, and goes on with an unfinished merge after an interruption', async () => {
    const stop = new AbortController();
    const files = { 'old ü.txt': 'old\n' };
    const { run, writ, cwd, turns } = await project(
      () => (stop.signal.aborted ? [{ shell: 'rm old*' }] : [stop.abort() ?? { hang: true }]),
      { files },
    );
    const text = `steps:
  - {lane: one, script: 'rm old*'}
  - {lane: two, script: 'echo new | tee old* new.txt'}
  - {land: one}
  - {land: two, onConflict: {agent: claude}}`;
    const { id, status } = (await run(text, {}, { signal: stop.signal })).data;
    expect(status).toBe('interrupted');
    expect((await writ.resume({ run: id })).error).toBeNull();
    expect(turns.at(-1).prompt).toContain('- old ü.txt');
    expect(git(cwd, 'ls-tree', '--name-only', `writ/${id}`)).toBe('new.txt\nwrit.yaml');
  });

  test('is checked with its file', async () => {
    const { writ } = await project(() => []);
    const { error } = await writ.validate({ text: CLASH('{agent: clade}').replace('land: two', 'land: too') });
    expect(error.failures.map(({ message }) => message).sort()).toEqual([
      'no step works in a lane "too"',
      'there is no agent "clade"',
    ]);
  });
});

test('an agent asks a person, and goes on with the answer', () => askAndHear(project, 'claude'));

test('a lane that was put right by hand passes its gates with no agent, and one that was not gets the agent again', async () => {
  const { run, writ, turns } = await project(() => [WRONG, { say: 'I tried.' }]);
  const failed = await run(
    `${GATE}\nsteps: [{id: a, agent: claude, lane: work, prompt: Answer, gates: [right], attempts: 2}]`,
  );
  expect(stepOf(failed, 'a')).toMatchObject({ tries: 2, agent: { lastMessage: 'I tried.' } });
  const lane = await pathOf(writ, 'work');
  writeFiles(lane, { 'answer.txt': '40\n' });
  expect((await writ.resume({ run: 'last' })).error.code).toBe('gate_failed');
  expect(turns).toHaveLength(4);

  writeFiles(lane, RIGHT.write);
  const { output } = stepOf(await writ.resume({ run: 'last' }), 'a');
  expect(output).toMatchObject({ byHand: true, text: 'I tried.', verdicts: [{ verdict: 'pass' }] });
  expect(turns).toHaveLength(4);
  expect((await writ.agents()).data.agents[0].outcomes).toMatchObject([{ passed: 0, judged: 4 }]);
});

test('an agent that reads a lane is told where the work began', async () => {
  const { run, turns, cwd } = await project(({ prompt }) => [{ shell: /"(git diff .*?)"/.exec(prompt)[1] }]);
  await run(
    'steps: [{lane: work, steps: [{script: echo 42 > new.txt}, {agent: codex, access: read, prompt: Review}]}]',
  );
  expect(turns[0].prompt).toContain(`began from ${git(cwd, 'rev-parse', 'HEAD')}`);
  expect(turns[0].results[0]).toContain('+42');
});

test('one approval covers all attempts, also where lanes share a tree and the step makes them itself', async () => {
  for (const topology of ['lanes', 'single-branch']) {
    const { run, writ, turns } = await project(({ history }) => [history.length === 0 ? WRONG : RIGHT], {
      charter: { policy: { rules: [{ ask: 'agent run' }] } },
    });
    await run(
      `${GATE}\ntopology: ${topology}\nsteps: [{agent: claude, lane: a, prompt: Go, gates: [right], attempts: 2}]`,
    );
    expect((await writ.approve({ run: 'last' })).data.status).toBe('succeeded');
    expect(turns).toHaveLength(2);
  }
});

test("a stand-in answers once for all of a step's attempts", async () => {
  const { writ } = await project(() => []);
  const text = `${GATE}\nsteps: [{agent: claude, prompt: Go, gates: [right], attempts: 3}]`;
  const output = { verdicts: [{ verdict: 'fail', severity: 'blocking', reason: 'exit_status' }] };
  const { data } = await writ.simulate({ text }, () => ({ output, error: { code: 'gate_failed', message: 'No' } }));
  expect(data).toMatchObject({ error: { code: 'gate_failed', message: 'No' }, calls: [{ operation: 'agent' }] });
});
