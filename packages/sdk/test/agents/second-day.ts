import { git } from '@writ/testbed';
import { expect } from 'vitest';
import { GATE, stepOf } from './project.ts';

/* Three jobs that the scripted programs and the real ones must both get through. `open` makes the project. */

export const CLASH = (onConflict, gates = '') => `${GATE}
steps:
  - {lane: one, script: echo one > list.txt}
  - {lane: two, script: 'echo two > list.txt; echo 42 > answer.txt'}
  - {land: one}
  - {id: merge, land: two, onConflict: ${onConflict}${gates}}`;

export async function alsoDo(open, agent) {
  const scenes = [];
  const { run, writ, cwd } = await open((scene) => {
    if (scene.results.length === 0) scenes.push(scene);
    return [{ shell: scene.prompt.startsWith('Also') ? 'echo more >> notes.txt' : 'echo 42 >> answer.txt' }];
  });
  const first = await run(`${GATE}
steps:
  - {id: fix, agent: ${agent}, lane: work, prompt: Answer, gates: [right], attempts: 2}
  - {land: work, gates: [right]}`);
  const next = await writ.continue({ run: first.data.id, prompt: 'Also leave a ${note}' });
  expect(next.error).toBeNull();
  const branch = `writ/${first.data.id}`;
  expect(next.data).toMatchObject({ continues: first.data.id, branches: [{ surface: 'primary', branch }] });
  expect(stepOf(next, 'land').output.verdicts).toMatchObject([{ gate: 'right', verdict: 'pass' }]);
  expect((await writ.diff({ run: next.data.id })).data.patches[0].diff).toMatch(/\+42.*\+more/s);
  expect(scenes).toMatchObject([{ history: [] }, { agent, history: [expect.stringMatching(/^Answer/)] }]);
  expect(git(cwd, 'log', '--format=%s', `HEAD..${branch}`)).toBe('Also leave a ${note}\nAnswer');
  expect(git(cwd, 'show', `${branch}:answer.txt`, `${branch}:notes.txt`)).toBe('42\nmore');
}

export async function mendConflict(open, agent) {
  const mend = "grep -q '^<<<<<<<' list.txt && printf 'one\\ntwo\\n' > list.txt";
  const { run, cwd } = await open(({ prompt }) => (prompt.includes('- list.txt') ? [{ shell: mend }] : []));
  const reply = await run(CLASH(`{agent: ${agent}}`, ', gates: [right]'));
  expect(reply.error).toBeNull();
  const branch = `writ/${reply.data.id}`;
  expect(git(cwd, 'show', `${branch}:list.txt`)).toBe('one\ntwo');
  expect(git(cwd, 'log', '-1', '--format=%p', branch).split(' ')).toHaveLength(2);
  expect(git(cwd, 'log', '--format=%h', '-S<<<<<<<', '-m', branch)).toBe('');
  expect(stepOf(reply, 'merge').output.verdicts).toMatchObject([{ verdict: 'pass', surface: 'candidate' }]);
  expect(stepOf(reply, 'merge/1')).toMatchObject({ status: 'succeeded', agent: { name: agent } });
}

export async function askAndHear(open, agent) {
  const { run, writ, cwd } = await open(({ prompt, history }) =>
    history.length === 0
      ? [
          { shell: 'echo once >> log.txt' },
          { tool: 'ask_person', args: { question: 'Which number?' } },
          { say: 'I wait.' },
        ]
      : [{ shell: `echo ${/The answer: (\d+)/.exec(prompt)[1]} > answer.txt` }],
  );
  const asked = await run(`${GATE}
steps: [{id: a, agent: ${agent}, lane: work, prompt: Answer, questions: true, gates: [right]}, {land: work}]`);
  expect(asked.data.waiting).toMatchObject([{ step: 'a', reason: 'question', message: 'Which number?' }]);
  expect(stepOf(asked, 'a').agent.lastMessage).toBe('I wait.');
  expect((await writ.respond({ run: 'last', text: '41', actor: 'agent' })).error.code).toBe('denied');
  const reply = await writ.respond({ run: 'last', text: '42' });
  expect(reply.error).toBeNull();
  const branch = `writ/${reply.data.id}`;
  expect(git(cwd, 'show', `${branch}:answer.txt`, `${branch}:log.txt`)).toBe('42\nonce');
}
