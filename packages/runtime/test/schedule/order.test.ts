import { writeFiles } from '@writ/testbed';
import { expect, test } from 'vitest';
import { project, statuses } from '../project.ts';

const log = (name) => `set: {log: "\${vars.?log.orValue([]) + ['${name}']}"}`;
const FAIL = 'set: {x: 1}, expect: "false"';

test('a sequence stops at a failure, and goes on past one that may fail', async () => {
  const reply = await project().run(`
steps:
  - {id: a, ${FAIL}, continueOnError: true}
  - {id: b, if: "steps.a.status == 'succeeded'", set: {x: 2}}
  - {id: c, ${FAIL}}
  - {id: d, set: {x: 3}}`);
  expect(statuses(reply)).toEqual({ a: 'failed', b: 'skipped', c: 'failed', d: 'skipped' });
  expect(reply.error).toMatchObject({ code: 'expectation_failed', step: 'c', position: { line: 5 } });
});

test('a graph orders by declared needs and by what steps read', async () => {
  const reply = await project().run(`
strategy: graph
steps:
  - {id: last, needs: [sum], set: {done: true}}
  - {id: sum, set: {sum: "\${steps.left.output.l + steps.inner.output.r}"}}
  - {id: left, set: {l: 1}}
  - id: right
    steps: [{wait: 10ms}, {id: inner, set: {r: 2}}]
outputs: {sum: "\${vars.sum}"}`);
  expect(reply.outputs).toEqual({ sum: 3 });
  expect(reply.steps.map(({ needs }) => needs).filter(Boolean)).toEqual([['sum'], ['left', 'right']]);
});

test('a skipped need is met, a failed one blocks, and join: any takes either', async () => {
  const reply = await project().run(`
strategy: graph
steps:
  - {id: skipped, if: "false", set: {x: 1}}
  - {id: broken, ${FAIL}}
  - {id: afterSkipped, needs: [skipped], set: {x: 1}}
  - {id: afterBroken, needs: [broken], set: {x: 1}}
  - {id: further, needs: [afterBroken], set: {x: 1}}
  - {id: either, needs: [broken, afterSkipped], join: any, set: {x: 1}}`);
  expect(statuses(reply)).toMatchObject({
    afterSkipped: 'succeeded',
    afterBroken: 'skipped',
    further: 'skipped',
    either: 'succeeded',
  });
  expect(reply.error.step).toBe('broken');
});

test('choreographed steps start when their condition holds, and are skipped once nothing can change', async () => {
  const reply = await project().run(`
strategy: choreography
steps:
  - {id: second, startWhen: "'first' in vars.log", ${log('second')}}
  - {id: never, startWhen: "vars.absent", ${log('never')}}
  - {id: mop, startWhen: "steps.never.status == 'skipped'", ${log('mop')}}
  - {id: first, ${log('first')}}
outputs: {log: "\${vars.log}"}`);
  expect(reply.outputs.log.slice(0, 2)).toEqual(['first', 'second']);
  expect(statuses(reply).never).toBe('skipped');
});

test('a choreographed step sees a change made deep inside another branch', async () => {
  const reply = await project().run(`
strategy: graph
steps:
  - steps: [{id: watcher, startWhen: "vars.go", set: {seen: true}}]
  - steps: [{wait: 10ms}, {set: {go: true}}, {wait: 10ms}]`);
  expect(statuses(reply)['1/watcher']).toBe('succeeded');
});

test('a hybrid step starts once, at its condition or at its turn, whichever is first', async () => {
  const reply = await project().run(`
steps:
  - {${log('a')}}
  - {wait: 20ms}
  - {${log('b')}}
  - {dispatch: hybrid, startWhen: "'a' in vars.log", ${log('early')}}
  - {dispatch: hybrid, startWhen: "false", ${log('inTurn')}}
outputs: {log: "\${vars.log}"}`);
  expect(reply.outputs.log).toEqual(['a', 'early', 'b', 'inTurn']);
});

test('on a blackboard a child fires again when what it reads has changed', async () => {
  const board = (max) => `
steps:
  - set: {n: 0}
  - strategy: {name: choreography, repeat: true, until: "vars.?half.orValue(0) == 2", max: ${max}}
    steps:
      - {startWhen: "vars.n < 4", set: {n: "\${vars.n + 1}"}}
      - {set: {half: "\${vars.n / 2}"}}
outputs: {n: "\${vars.n}"}`;
  expect((await project().run(board(10))).outputs).toEqual({ n: 4 });
  expect((await project().run(board(2))).error.code).toBe('limit_reached');
});

test('a loop sees its last round as previous, and fails at max', async () => {
  const loop = (max) => `
steps:
  - id: count
    strategy: {name: loop, until: "steps.next.output.n == 3", max: ${max}}
    steps:
      - {id: next, set: {n: "\${previous.next == null ? 1 : previous.next.output.n + 1}"}}
outputs: {n: "\${steps.count.output.n}"}`;
  const reply = await project().run(loop(3));
  expect(reply.outputs).toEqual({ n: 3 });
  expect(Object.keys(statuses(reply))).toEqual(['count', 'count/next', 'count/next@2', 'count/next@3']);
  expect((await project().run(loop(2))).error).toMatchObject({ code: 'limit_reached', step: 'count' });
});

test.each([
  [
    'a cycle',
    'strategy: graph\nsteps: [{id: a, needs: [b], set: {x: 1}}, {id: b, set: {y: "${steps.a.output}"}}]',
    'a → b → a',
  ],
  ['a read of a later step', 'steps: [{set: {x: "${steps.b.output}"}}, {id: b, set: {y: 1}}]', '"b" has not run yet'],
  ['an unknown strategy', 'strategy: grpah\nsteps: [{set: {x: 1}}]', 'unknown strategy "grpah"'],
  ["a strategy that is the compiler's own", 'strategy: retry\nsteps: [{set: {x: 1}}]', 'unknown strategy "retry"'],
  ['a loop without a bound', 'strategy: {name: loop, until: "true"}\nsteps: [{set: {x: 1}}]', 'needs "max"'],
  ['an m above n', 'completion: 3\nsteps: [{set: {x: 1}}, {set: {y: 1}}]', '3 of only 2'],
  ['an m above the items', 'steps: [{for: [1, 2], completion: 3, set: {x: 1}}]', '3 of only 2'],
  [
    'until on a write',
    'steps: [{provider: files, args: append a content=x, until: "true", timeout: 1s}]',
    'files append writes',
  ],
])('%s is a validation error', async (_, text, message) => {
  expect(await project().problems(text)).toEqual([expect.stringContaining(message)]);
});

test('a resumed blackboard tries each failed step again, whichever step began last', async () => {
  const { run, resume, dir, read } = project();
  const failed = await run(`
strategy: {name: choreography, repeat: true, max: 1}
steps:
  - {provider: files, args: read ready}
  - {provider: files, args: read ready}
  - {provider: files, args: append log once}`);
  expect(failed.error.code).toBe('not_found');
  writeFiles(dir, { ready: '' });
  expect([(await resume(failed)).status, read('log')]).toEqual(['succeeded', 'once']);
});
