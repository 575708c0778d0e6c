import { expect, test, vi } from 'vitest';
import { project } from '../project.ts';

const FACTORIAL = `
inputs: {n: {type: integer}}
steps:
  - {id: less, if: "inputs.n > 1", uses: factorial, with: {n: "\${inputs.n - 1}"}}
outputs: {value: "\${inputs.n > 1 ? inputs.n * steps.less.output.value : 1}"}`;

test('uses calls a capability with its own inputs and ids, and may recur behind an if', async () => {
  const { writ } = project({ 'capabilities/factorial.yaml': FACTORIAL });
  expect((await writ.run({ capability: 'factorial', inputs: { n: '5' } })).data.outputs).toEqual({ value: 120 });
  expect((await writ.run({ capability: 'factorial', inputs: { n: '50' } })).error.code).toBe('limit_reached');
  expect((await writ.describe({ name: 'factorial' })).data.steps.map(({ path }) => path)).toEqual([
    'less',
    'less/less',
  ]);
});

test('a call is checked with its caller', async () => {
  const { problems } = project({
    'capabilities/factorial.yaml': FACTORIAL,
    'capabilities/ping.yaml': 'steps: [{uses: pong}]',
    'capabilities/pong.yaml': 'steps: [{uses: ping}]',
  });
  expect(
    await problems(
      'steps:\n  - uses: factorial\n  - {uses: factorial, with: {n: many}}\n  - uses: nothing\n  - uses: ping',
    ),
  ).toEqual([
    'factorial needs the input "n"',
    expect.stringContaining('many'),
    'there is no capability "nothing"',
    '"ping" calls itself without a bound',
  ]);
});

test('under graph, a step waits for the one whose conversation it continues', async () => {
  const text = `strategy: graph
steps:
  - {id: second, agent: claude, access: read, prompt: Go on, session: first}
  - {id: first, agent: claude, access: read, prompt: Begin}`;
  const { data } = await project({}, { env: { PATH: '' } }).writ.plan({ text });
  expect(data.steps.map(({ needs }) => needs)).toEqual([['first'], undefined]);
});

test('a plan says that a loop may go on, and a listener that throws does not stop the run', async () => {
  const { writ } = project();
  const text = `steps:
  - strategy: {name: loop, until: steps.add.output.bytes > 0, max: 2}
    steps: [{id: add, provider: files, args: append log content=x}]`;
  expect((await writ.plan({ text })).data.warnings).toMatchObject([{ message: expect.stringContaining('round 1') }]);
  const warned = vi.spyOn(process, 'emitWarning').mockImplementationOnce(() => {});
  expect((await writ.run({ text }, { onEvent: () => JSON.parse('{') })).data.status).toBe('succeeded');
  expect(warned).toHaveBeenCalledOnce();
});
