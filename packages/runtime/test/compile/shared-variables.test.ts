import { expect, test } from 'vitest';
import { project } from '../project.ts';

const set = { id: 'own', set: { v: '${item}' } };
const pause = { wait: '5ms' };
const read = { set: { seen: '${vars.v}' } };
const each = (steps, keys = {}) => ({ for: ['a', 'b', 'c'], steps, ...keys });
const callee = (keys) => JSON.stringify({ inputs: { x: {} }, ...keys });
const echo = { steps: [{ set: { v: '${inputs.x}' } }, pause], outputs: { v: '${vars.v}' } };
const FILES = {
  'capabilities/echo.yaml': callee(echo),
  'capabilities/locked.yaml': callee({ ...echo, lock: 'one' }),
  'capabilities/store.yaml': callee({ steps: [{ set: { v: '${inputs.x}' } }] }),
  'capabilities/loop.yaml': callee({ steps: [each([set, read])] }),
  'capabilities/again.yaml': callee({ steps: [{ if: 'false', uses: 'again', with: { x: 'x' } }, ...echo.steps, read] }),
};
const uses = (name) => ({ uses: name, with: { x: '${item}' } });

async function warnings(...steps) {
  return (await project(FILES).compile(JSON.stringify({ steps }))).warnings;
}

test('an item that reads a variable it has set is pointed to the output of the step', async () => {
  const text = `steps:
  - for: [a, b, c]
    steps:
      - {id: own, set: {v: "\${item}"}}
      - wait: 5ms
    output: \${vars.v}`;
  expect((await project().compile(text)).warnings).toMatchObject([
    {
      code: 'shared_variable',
      message: expect.stringContaining('the "for" on line 2'),
      hint: expect.stringContaining('steps.own.output.v'),
      position: { line: 6 },
    },
  ]);
});

test.each([
  ['in a later step', each([set, pause, read])],
  ['as part of all vars', each([set, { set: { all: '${toJson(vars)}' } }])],
  ['in a step that is written first and runs last', each([{ ...read, needs: ['own'] }, set], { strategy: 'graph' })],
  ['in a handler of the item', each([set], { finally: [{ set: { seen: '${item + vars.v}' } }] })],
  ['within a called capability', { for: ['a', 'b'], ...uses('echo') }],
  ['after a called capability set it', each([uses('store'), read])],
  ['in a loop of a called capability', { uses: 'loop', with: { x: 'x' } }],
  ['in a capability that calls itself', each([uses('again')])],
  ['in a loop within a loop', each([each([set, read])])],
  ['in a one-by-one loop within a loop', each([each([set, read], { concurrency: 1 })])],
  ['where "sequential" orders only the steps', each([set, read], { strategy: 'sequential' })],
])('a variable that is read %s gets one warning', async (_, step) => {
  expect(await warnings(step)).toMatchObject([{ code: 'shared_variable' }]);
});

test.each([
  ['the items go one by one', [each([set, read], { concurrency: 1 })]],
  ['the calls go one by one', [{ for: ['a', 'b'], strategy: 'sequential', ...uses('echo') }]],
  ['there is one item', [each([set, read], { for: ['a'] })]],
  ['the output of the step is read', [each([set, { set: { seen: '${steps.own.output.v}' } }])]],
  ['the variable is set before the loop', [{ set: { v: 1 } }, each([read])]],
  ['the variable is read after the loop', [each([set], { finally: [read] }), read]],
  ['every item sets the same value', [each([{ set: { v: 1 } }, read])]],
  ['one step adds to a total', [{ set: { n: 0 } }, each([{ set: { n: '${vars.n + 1}' } }])]],
])('there is no warning where %s', async (_, steps) => {
  expect(await warnings(...steps)).toEqual([]);
});

test('calls under one lock read what they set, and get no warning', async () => {
  const step = { id: 'each', for: ['a', 'b', 'c'], ...uses('locked') };
  const reply = await project(FILES).run(JSON.stringify({ steps: [step], outputs: { all: '${steps.each.output}' } }));
  expect(reply.outputs.all).toEqual([{ v: 'a' }, { v: 'b' }, { v: 'c' }]);
  expect(await warnings(step)).toEqual([]);
});
