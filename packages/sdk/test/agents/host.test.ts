import { writeFiles } from '@writ/testbed';
import { expect, test } from 'vitest';
import { project as plainProject } from '../project.ts';
import { GATE, project, stepOf } from './project.ts';

test('a host step waits with a prompt envelope, and Writ still checks the schema and runs the gates', async () => {
  const { run, writ, turns } = await project(() => []);
  const respond = (answer) => writ.respond({ run: 'last', step: 'a', actor: 'agent', ...answer });
  const asked = await run(`${GATE}
steps: [{id: a, agent: host, lane: work, prompt: Answer, gates: [right], attempts: 2, schema: {type: object, required: [sure]}}]`);
  const [{ reason, envelope, digest }] = asked.data.waiting;
  expect(reason).toBe('host');
  expect(envelope).toMatchObject({
    prompt: expect.stringMatching(/^Answer/),
    access: 'edit',
    schema: { required: ['sure'] },
  });
  expect((await writ.approve({ run: 'last' })).error.code).toBe('invalid');

  writeFiles(envelope.cwd, { 'answer.txt': '41\n' });
  expect((await respond({ data: {} })).data.waiting[0].envelope.prompt).toContain('does not fit the schema');
  expect((await respond({ data: { sure: true }, digest })).error.code).toBe('conflict');
  expect((await respond({ data: { sure: true } })).data.waiting[0].envelope.prompt).toContain('the answer is wrong');

  writeFiles(envelope.cwd, { 'answer.txt': '42\n' });
  const reply = await respond({ text: '{"sure": true}', model: 'mine' });
  expect(stepOf(reply, 'a').output).toMatchObject({
    agent: 'host',
    model: 'mine',
    label: 'reported',
    data: { sure: true },
    verdicts: [{ verdict: 'pass' }],
    usage: { usd: null },
  });
  expect(turns).toEqual([]);
});

test('a failed host step asks again when the run is resumed', async () => {
  const { run, writ } = await project(() => []);
  await run('steps: [{agent: host, access: read, prompt: Say yes, expect: output.text == "yes"}]');
  expect((await writ.respond({ run: 'last', text: 'no' })).data.status).toBe('failed');
  expect((await writ.resume({ run: 'last' })).data.waiting).toMatchObject([{ reason: 'host' }]);
  expect((await writ.respond({ run: 'last', text: 'yes' })).data.status).toBe('succeeded');
});

test.each([
  ['with no schema', '', { n: 1 }],
  ['given as JSON text', ', schema: {type: object}', '{"n": 1}'],
])("a host's data is kept %s", async (_, schema, data) => {
  const { run, writ } = plainProject();
  await run(`steps: [{id: a, agent: host, access: read, prompt: Count${schema}}]`);
  expect(stepOf(await writ.respond({ run: 'last', data }), 'a').output.data).toEqual({ n: 1 });
});
