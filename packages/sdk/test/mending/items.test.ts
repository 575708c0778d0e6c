import { writeFiles } from '@writ/testbed';
import { describe, expect, test } from 'vitest';
import { project, statuses, stepAt } from '../project.ts';

const PARTS = `inputs: {parts: {type: list}}
steps:
  - id: build
    for: \${inputs.parts}
    as: part
    key: \${part.title}
    after: \${part.needs}
    continueOnError: true
    steps:
      - {provider: files, args: "read \${part.title}"}
      - {provider: files, args: "append log \${part.title}."}`;

const part = (title, ...needs) => ({ title, needs });

describe('key and after', () => {
  test('start each item once those that it names have succeeded', async () => {
    const { run, read } = project({ ui: '', api: '', db: '' });
    const reply = await run(PARTS, { parts: [part('ui', 'api', 'db'), part('api', 'db'), part('db')] });
    expect(read('log')).toBe('db.api.ui.');
    expect(stepAt(reply, 'build[0]')).toMatchObject({ name: 'ui', needs: ['build[1]', 'build[2]'] });
    expect(stepAt(reply, 'build[1]/2')).toMatchObject({ stepName: 'build[api]/2', label: 'files append log api.' });
  });

  test('leave out what builds on a failure, until that is mended', async () => {
    const { run, read, writ, dir } = project({ ui: '', docs: '' });
    const reply = await run(PARTS, { parts: [part('ui', 'api'), part('api'), part('docs')] });
    expect(statuses(reply)).toMatchObject({ 'build[0]': 'skipped', 'build[1]': 'failed', 'build[2]': 'succeeded' });
    expect(stepAt(reply, 'build[1]').error).toMatchObject({ step: 'build[1]/1', stepName: 'build[api]/1' });
    writeFiles(dir, { api: '' });
    await writ.resume({ run: 'last', failed: true });
    expect(read('log')).toBe('docs.api.ui.');
  });

  test('name a step in a plan to approve, and in each call that takes a step', async () => {
    const { run, writ } = project({ 'writ.yaml': 'policy: {rules: [{ask: files write}]}' });
    const steps =
      '[{run: "echo ${item}"}, {provider: files, args: "write ${item} 1"}, {provider: files, args: "write ${item} 2"}]';
    const { ahead } = (await run(`steps: [{id: svc, for: [web, db], concurrency: 2, steps: ${steps}}]`)).data;
    expect(ahead.writes.map(({ stepName }) => stepName)).toEqual(['svc[web]/3', 'svc[db]/3']);
    expect((await writ.logs({ run: 'last', step: 'svc[db]' })).data.lines).toMatchObject([{ text: 'db\n' }]);
    const approved = await writ.approve({ run: 'last', step: 'svc[db]/2' });
    expect(statuses(approved)).toMatchObject({ 'svc[0]/2': 'waiting', 'svc[1]/2': 'succeeded' });
    const again = await writ.resume({ run: 'last', from: 'svc[db]/3', yes: true });
    expect(statuses(again)).toMatchObject({ 'svc[1]/3': 'succeeded' });
  });

  test('name the items of a step that has not begun', async () => {
    const { run } = project();
    const each = '{id: svc, for: [{n: web}], key: "${item.n}", provider: files, args: write a 1}';
    const { ahead } = (await run(`steps: [{approve: Go?}, ${each}]`)).data;
    expect(ahead.writes).toMatchObject([{ step: 'svc[0]', stepName: 'svc[web]' }]);
  });

  test("are not shown in a script's label, since the script does not get them", async () => {
    const reply = await project().run('steps: [{id: svc, for: [web], script: "echo ${item}"}]');
    expect(stepAt(reply, 'svc[0]').label).toBe('script echo ${item}');
  });

  test.each([
    [[part('a'), part('a')], 'two items are called "a"'],
    [[part('api', 'dbb'), part('db')], '"api" is to come after "dbb", which is not an item'],
    [[part('a', 'b'), part('b', 'a')], 'these items wait for each other: a → b → a'],
    [[part('two\nlines')], 'cannot be the name of an item'],
  ])('refuse an order that cannot be kept, before any item starts: %#', async (parts, message) => {
    const reply = await project().run(PARTS, { parts });
    expect(stepAt(reply, 'build').error.message).toContain(message);
    expect(reply.data.steps.filter(({ startedAt }) => startedAt)).toHaveLength(1);
  });

  test('need a for', async () => {
    expect(await project().problems('steps: [{set: {a: 1}, key: x}]')).toEqual([
      '"key" belongs only on a step with "for"',
    ]);
  });
});

test('a short item is its own name, also within another item', async () => {
  const text = `steps: [{id: fleet, for: [acme/api, "${'x'.repeat(81)}"], as: repo, steps: [{for: [1], approve: "Go \${repo}?"}]}]`;
  const reply = await project().run(text);
  expect(stepAt(reply, 'fleet[0]/1[0]')).toMatchObject({
    stepName: 'fleet[acme/api]/1[1]',
    label: 'approve Go acme/api?',
  });
  expect(stepAt(reply, 'fleet[1]').name).toBeUndefined();
});
