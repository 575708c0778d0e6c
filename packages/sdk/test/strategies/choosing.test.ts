import { writeFiles } from '@writ/testbed';
import { describe, expect, test } from 'vitest';
import { project, statesOf, turnsOf } from './project.ts';

const FAILS = 'provider: files, args: read absent.txt';
const WRITES = 'provider: files, args: write a.txt hello';

describe('htn', () => {
  test('passes over a false guard and a method that fails, and records why', async () => {
    const { run, writ } = project();
    const result = await run(`
strategy: htn
steps: [{id: a, if: 1 > 2, set: {n: 1}}, {id: b, ${FAILS}}, {id: c, if: 2 > 1, set: {n: 3}}, {id: d, set: {n: 4}}]`);
    expect(turnsOf(result)).toEqual(['b:failed', 'c:succeeded']);
    expect((await writ.show({ run: 'last' })).data?.decisions).toEqual([
      'method "a" does not apply; taking method "b"',
      'method "b" failed having written nothing; taking method "c", since 2 > 1',
    ]);
  });

  test('tries no other method after one that has written, and a resume goes on with that one', async () => {
    const { run, writ, cwd } = project();
    const result = await run(
      `{strategy: htn, steps: [{id: a, steps: [{${WRITES}}, {${FAILS}}]}, {id: b, set: {n: 1}}]}`,
    );
    expect(result.error?.code).toBe('not_found');
    writeFiles(cwd, { 'absent.txt': '' });
    expect(turnsOf(await writ.resume({ run: 'last' }))).toEqual(['a:succeeded', 'a/1:succeeded', 'a/2:succeeded']);
  });

  test('tries the next method after one with continueOnError too, and does not fail with the last', async () => {
    const spared = `${FAILS}, continueOnError: true`;
    const result = await project().run(`{strategy: htn, steps: [{id: a, ${spared}}, {id: b, ${spared}}]}`);
    expect(turnsOf(result)).toEqual(['a:failed', 'b:failed']);
    expect(result.error).toBeNull();
  });

  test('fails if no method applies', async () => {
    const { error } = await project().run('{strategy: htn, steps: [{if: 1 > 2, set: {n: 1}}]}');
    expect(error).toMatchObject({ code: 'no_plan', message: 'no method applies' });
  });

  test('recurs through uses, and stops an endless recursion at once', async () => {
    const { writ } = project({
      'capabilities/count.yaml': `
inputs: {n: {type: integer}}
strategy: htn
steps:
  - {if: inputs.n == 0, set: {landed: true}}
  - {uses: count, with: {n: "\${inputs.n - 1}"}}
  - {uses: count, with: {n: "\${inputs.n - 2}"}}
outputs: {landed: "\${vars.landed}"}`,
    });
    expect((await writ.run({ capability: 'count', inputs: { n: 3 } })).data?.outputs).toEqual({ landed: true });
    expect((await writ.run({ capability: 'count', inputs: { n: -1 } })).error).toMatchObject({
      code: 'limit_reached',
      message: expect.stringContaining('32 deep'),
    });
  });

  test('a plan shows the method that would be taken, unless only a run can know', async () => {
    const { plan } = project();
    const known = await plan(`{strategy: htn, steps: [{id: a, ${FAILS}}, {id: b, ${WRITES}}, {id: c, ${WRITES}}]}`);
    expect(statesOf(known)).toEqual({ a: 'failed', b: 'planned', c: 'skipped' });
    const open = await plan(`
steps:
  - {id: w, ${WRITES}}
  - {id: task, strategy: htn, steps: [{id: a, if: steps.w.output.bytes > 1, ${WRITES}}, {id: b, ${WRITES}}]}`);
    expect(statesOf(open)).toMatchObject({ 'task/a': 'later', 'task/b': 'later' });
  });
});

describe('goap', () => {
  const task = (steps, more = '') => `
strategy:
  name: goap
  ${more}
  goal: {shipped: true}
  actions:
    ship: {pre: {built: true, locked: false}, effects: {shipped: true}}
    slow: {effects: {built: true}, cost: 5}
    fast: {effects: {built: true}}
    unlock: {effects: {locked: false}}
steps: ${JSON.stringify(Object.entries({ ship: 'wait: 1ms', slow: 'wait: 1ms', fast: 'wait: 1ms', unlock: 'wait: 1ms', ...steps }).map(([id, keys]) => `{id: ${id}, ${keys}}`)).replaceAll('"', '')}
outputs: {facts: "\${vars}"}`;

  test('takes the cheapest path, and writes its effects to vars', async () => {
    const result = await project().run(task({}));
    expect(turnsOf(result)).toEqual(['fast:succeeded', 'ship:succeeded']);
    expect(result.data?.outputs).toEqual({ facts: { built: true, shipped: true } });
  });

  test('plans again around a failure, and after a fact that an action has changed', async () => {
    const result = await project().run(task({ fast: FAILS, slow: 'set: {locked: true}' }));
    expect(result.data?.decisions).toEqual([
      'the cheapest path is fast → ship, at cost 2',
      '"fast" failed, and without it the cheapest path is slow → ship, at cost 6',
      'the cheapest path is unlock → ship, at cost 2',
      'the cheapest path is ship, at cost 1',
      'the goal holds: shipped=true',
    ]);
  });

  test('names the missing facts, and a resume tries the last failed action again', async () => {
    const { run, writ, cwd } = project();
    const { error } = await run(task({ fast: 'if: 1 > 2, wait: 1ms', slow: FAILS }));
    expect(error).toMatchObject({
      code: 'no_plan',
      message: '"slow" failed, and without it the goal cannot be reached: it lacks shipped=true',
      hint: 'No action that is left brings about built=true.',
      failures: [{ code: 'not_found' }],
    });
    writeFiles(cwd, { 'absent.txt': '' });
    expect(turnsOf(await writ.resume({ run: 'last' }))).toEqual(['fast:skipped', 'slow:succeeded', 'ship:succeeded']);
  });

  test('actions that undo each other are stopped', async () => {
    const { error } = await project().run(
      task({ fast: 'set: {locked: true}', unlock: 'set: {built: false}' }, 'max: 6'),
    );
    expect(error).toMatchObject({ code: 'limit_reached', message: expect.stringContaining('after 6 actions') });
  });

  test('a plan shows the whole path', async () => {
    const planned = await project().plan(task({ fast: WRITES, ship: `${WRITES}-again` }));
    expect(statesOf(planned)).toEqual({ fast: 'planned', ship: 'planned', slow: 'skipped', unlock: 'skipped' });
    expect(planned.data?.decisions?.[0]).toBe('the cheapest path is fast → ship, at cost 2');
  });

  test('a plan does not guess at a fact that only a run can know', async () => {
    const planned = await project().plan(`
steps:
  - {id: w, ${WRITES}}
  - set: {ready: "\${steps.w.output.bytes > 1}"}
  - strategy: {name: goap, goal: {done: true}, actions: {go: {pre: {ready: true}, effects: {done: true}}}}
    steps: [{id: go, ${WRITES}}]
  - {id: after, if: vars.done, ${WRITES}}`);
    expect(planned.data?.error).toBeNull();
    expect(statesOf(planned)).toMatchObject({ '3/go': 'later', after: 'later' });
  });
});

describe('supervisor', () => {
  const task = (ruling, work = 'set: {n: 1}') => `
strategy: {name: supervisor, by: lead, max: 2}
steps: [{id: lead, set: {${ruling}}}, {id: work, ${work}}, {id: rest, wait: 1ms}]`;

  test('hands work out until it is done, and hears of a failure that may go on', async () => {
    const ruling = `next: "\${size(transcript) == 0 ? 'work' : 'rest'}", done: "\${size(transcript) > 2}", reason: "\${transcript[?1].?status.orValue('')}"`;
    const result = await project().run(task(ruling, `${FAILS}, continueOnError: true`));
    expect(result.data?.decisions).toEqual([
      '"lead" hands the work to "work"',
      '"lead" hands the work to "rest": failed',
      '"lead" says that the work is done: failed',
    ]);
  });

  test.each([
    ['next: wrok', { code: 'no_plan', message: expect.stringContaining('names "wrok"'), hint: 'Did you mean "work"?' }],
    ['next: lead', { code: 'no_plan', hint: 'It can name work, rest.' }],
    ['done: false', { code: 'no_plan', message: '"lead" gives neither "next" nor "done: true"' }],
    ['next: work', { code: 'limit_reached', message: '"lead" has handed out work 2 times, and is not done' }],
  ])('%s fails with its cause', async (ruling, error) => {
    expect((await project().run(task(ruling))).error).toMatchObject(error);
  });

  test('a plan leaves open what the supervisor will say', async () => {
    const planned = await project().plan(task('').replace('set: {}', WRITES));
    expect(planned.data?.error).toBeNull();
    expect(statesOf(planned)).toEqual({ lead: 'planned', work: 'later', rest: 'later' });
  });
});

describe('debate', () => {
  const speakers = `{id: a, set: {heard: "\${size(transcript)}"}}, {id: b, set: {done: "\${round == 2}"}}`;

  test.each(['judge: b', 'until: size(transcript) == 4'])(
    'each hears all that was said before, with %s',
    async (ending) => {
      const { data } = await project().run(`{strategy: {name: debate, ${ending}, max: 2}, steps: [${speakers}]}`);
      expect(data?.status).toBe('succeeded');
      expect(data?.steps.map(({ output }) => output)).toEqual([
        { heard: 0 },
        { done: false },
        { heard: 2 },
        { done: true },
      ]);
    },
  );

  test.each([
    [`max: 1}, steps: [${speakers}]`, 'the debate is not settled after 1 round'],
    ['max: 9}, steps: [{id: b, set: {done: maybe}}]', 'the judge "b" gives no "done" that is true or false'],
  ])('an unsettled debate fails (%#)', async (rest, message) => {
    expect((await project().run(`{strategy: {name: debate, judge: b, ${rest}}`)).error?.message).toBe(message);
  });

  test('a resume goes on in the round that failed', async () => {
    const { run, writ, cwd } = project();
    await run(`{strategy: {name: debate, until: round == 1, max: 1}, steps: [{id: a, ${FAILS}}]}`);
    writeFiles(cwd, { 'absent.txt': '' });
    expect((await writ.resume({ run: 'last' })).data?.decisions).toEqual(['round 1: round == 1 holds']);
  });
});

test.each([
  [
    '{name: goap, goal: {x: true}, actions: {a: {effects: {x: true}}, c: {effects: {x: true}}}}',
    ['names "c"', '"b" has no entry', 'has "needs"'],
  ],
  ['{name: goap, goal: {}, actions: {}}', ['must name a fact']],
  ['{name: goap, goal: {x: "${run.id}"}, actions: {}}', ['cannot be a template']],
  ['{name: supervisor, by: c, max: 1}', ['names "c"', 'has "needs"']],
  ['{name: supervisor, by: a}', ['needs "max"']],
  ['{name: debate, max: 1}', ['exactly one of']],
  ['{name: debate, judge: a, max: 1}', ['must be the last step']],
  ['{name: htn, expand: steps.c.output}', ['no step has the id "c"']],
])('the strategy %s is refused when the file is validated', async (strategy, parts) => {
  const problems = await project().problems(
    `{strategy: ${strategy}, steps: [{id: a, wait: 1s}, {id: b, needs: [a], wait: 1s}]}`,
  );
  expect(problems).toEqual(parts.map((part) => expect.stringContaining(part)));
});

test.each(['supervisor, by: a', 'debate, judge: a'])('an agent that rules a %s needs a schema', async (strategy) => {
  const problems = await project().problems(`strategy: {name: ${strategy}, max: 1}
steps: [{id: a, agent: host, access: read, prompt: Rule, retry: {attempts: 2}}]`);
  expect(problems).toEqual([expect.stringContaining('"a" needs a "schema"')]);
});
