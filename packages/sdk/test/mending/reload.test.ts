import { writeFiles } from '@writ/testbed';
import { describe, expect, test } from 'vitest';
import { last, site, statuses, tracker } from '../durability/site.ts';

const reload = { ...last, reload: true };
const issue = (title, more = '') => `{provider: github, args: "issue create a/b title=${title}"${more}}`;
const append = (word) => `{id: ${word}, provider: files, args: append log ${word}.}`;
const TYPO = '{id: notes, provider: files, args: read notse.md}';
const MENDED = '{id: notes, provider: files, args: read notes.md}';

async function job(steps, rest = '') {
  const world = await tracker({ 'notes.md': 'Notes' });
  const save = (list, more = rest) =>
    writeFiles(world.dir, {
      'capabilities/job.yaml': `steps:\n${list.map((step) => `  - ${step}\n`).join('')}${more}`,
    });
  save(steps);
  const first = await world.writ.run({ capability: 'job' });
  return { ...world, save, first };
}

describe('resume with reload', () => {
  test('goes past a typo at step 14 of 15, and posts nothing twice', async () => {
    const before = [issue('Started'), ...Array.from({ length: 12 }, (_, index) => append(`s${index}`))];
    const { writ, save, first, titles, read } = await job([...before, TYPO, issue('Done')]);
    expect(first.error.code).toBe('not_found');
    const log = read('log');
    expect((await writ.resume(last)).data.capabilityChanged).toBeUndefined();

    save([...before, MENDED, issue('Done')]);
    expect(await writ.resume(last)).toMatchObject({ error: { code: 'not_found' }, data: { capabilityChanged: true } });
    expect(await writ.resume(reload)).toMatchObject({ ok: true, data: { id: first.data.id, status: 'succeeded' } });
    expect(titles()).toEqual(['Started', 'Done']);
    expect(read('log')).toBe(log);
    expect((await writ.resume(reload)).ok).toBe(true);
    expect(titles()).toHaveLength(2);
    expect((await writ.audit.verify()).data.problems).toEqual([]);
  });

  test('gives a moved write its earlier output, once', async () => {
    const { writ, save, titles } = await job([issue('A', ', id: a'), TYPO]);
    save([MENDED, issue('A', ', id: b'), issue('A', ', id: c')], 'outputs: {b: "${steps.b.output.number}"}');
    expect((await writ.resume(reload)).data.outputs).toEqual({ b: 1 });
    expect(titles()).toEqual(['A', 'A']);
  });

  test('keeps a write that one reload dropped for the next that brings it back', async () => {
    const { writ, save, titles } = await job([issue('A'), TYPO]);
    save([TYPO]);
    await writ.resume({ ...reload, yes: true });
    save([issue('A'), MENDED]);
    expect((await writ.resume(reload)).ok).toBe(true);
    expect(titles()).toEqual(['A']);
  });

  test('lists what would be done again, and changes nothing until a person agrees', async () => {
    const { writ, save, titles, read } = await job([issue('A'), append('one'), TYPO]);
    save([issue('B'), append('one'), MENDED]);
    const { error } = await writ.resume(reload);
    expect(error).toMatchObject({ code: 'needs_confirmation', hint: expect.stringMatching(/--reload --yes$/) });
    expect(error.message).toMatch(
      /step "1" has changed.*github issue create on a\/b.*\n.*step "one" runs files append/,
    );
    expect((await writ.resume({ ...reload, yes: true, actor: 'agent' })).error.code).toBe('denied');
    expect([titles(), read('log')]).toEqual([['A'], 'one.']);
    expect((await writ.resume({ ...reload, yes: true })).ok).toBe(true);
    expect([titles(), read('log')]).toEqual([['A', 'B'], 'one.one.']);
  });

  test('asks before an unchanged step writes again with other values', async () => {
    const steps = (title, end) => [`{set: {title: ${title}}}`, issue('${vars.title}'), end];
    const { writ, save, titles } = await job(steps('A', TYPO));
    save(steps('B', MENDED));
    expect((await writ.resume(reload)).error).toMatchObject({
      code: 'waiting',
      message: expect.stringContaining('before'),
    });
    expect(titles()).toEqual(['A']);
    expect((await writ.approve(last)).ok).toBe(true);
    expect(titles()).toEqual(['A', 'B']);
  });

  test('forgets the variables of a step that is gone', async () => {
    const { writ, save } = await job(['{set: {a: 1}}', '{set: {a: 2, b: 2}}', TYPO], 'outputs: {all: "${vars}"}');
    save(['{set: {a: 1}}', MENDED]);
    expect((await writ.resume(reload)).data.outputs).toEqual({ all: { a: 1 } });
  });

  test('asks an earlier approve step again, and nothing moves until it has its yes', async () => {
    const steps = (end) => ['{approve: Go?}', `{id: work, steps: [${issue('A')}, ${end}, ${issue('B')}]}`];
    const { writ, save, titles } = await job(steps(TYPO));
    await writ.approve(last);
    save(steps(MENDED));
    expect((await writ.resume(reload)).data.waiting).toMatchObject([{ step: '1', message: 'Go?' }]);
    expect((await writ.reject(last)).error.code).toBe('rejected');
    expect((await writ.resume(last)).data.waiting).toMatchObject([{ step: '1' }]);
    expect(titles()).toEqual(['A']);
    expect((await writ.approve(last)).ok).toBe(true);
    expect(titles()).toEqual(['A', 'B']);
  });

  test('does not count a comment or a moved line as a change', async () => {
    const { writ, save, dir } = await job(['{approve: Go?}', TYPO]);
    await writ.approve(last);
    save(['{approve: Go?} # first\n', TYPO]);
    writeFiles(dir, { 'notse.md': '' });
    expect((await writ.resume(reload)).ok).toBe(true);
  });

  test('mends a step within the items of a for, in a called capability', async () => {
    const callee = (end) => ({
      'capabilities/one.yaml': `inputs: {name: {type: string}}\nsteps: [${issue('${inputs.name}')}, ${end}]`,
    });
    const { writ, dir, titles } = await tracker({ 'notes.md': '', ...callee(TYPO) });
    const text = 'steps: [{for: [a, b], concurrency: 1, uses: one, with: {name: "${item}"}}]';
    await writ.run({ text });
    writeFiles(dir, callee(MENDED));
    expect((await writ.resume(reload)).error.message).toContain('no capability file');
    expect((await writ.resume({ ...last, text })).ok).toBe(true);
    expect(titles()).toEqual(['a', 'b']);
  });

  test('starts a compound again whose onFailure has written, if a person agrees', async () => {
    const { writ, save, titles } = await job([issue('A'), TYPO], `onFailure: [${append('tidy')}]`);
    save([issue('A'), MENDED]);
    expect((await writ.resume(reload)).error.message).toContain('the whole capability starts again');
    expect((await writ.resume({ ...reload, yes: true })).ok).toBe(true);
    expect(titles()).toEqual(['A', 'A']);
  });

  test('asks before it goes on under a weaker gate', async () => {
    const gates = (program) => `gates: {tests: {run: ["${program}"]}}`;
    const { writ, save } = await job(['{gate: tests}'], gates('false'));
    save(['{gate: tests}'], gates('true'));
    expect((await writ.resume(reload)).error.message).toContain('the gate "tests" has changed');
    expect((await writ.resume({ ...reload, yes: true })).ok).toBe(true);
  });

  test.each([
    ['does not compile', ['{provider: files, args: raed x}'], '', 'raed'],
    ['needs a new input', [MENDED], 'inputs: {name: {type: string}}', '"name" is required'],
  ])('leaves the run as it was if the file %s', async (_, steps, rest, message) => {
    const { writ, save } = await job([TYPO]);
    save(steps, rest);
    expect((await writ.resume(reload)).error.message).toContain(message);
    save([MENDED]);
    expect((await writ.resume(reload)).ok).toBe(true);
  });
});

describe('resume from a step', () => {
  test('reads the new commit after a red check, and opens nothing twice', async () => {
    const { writ, dir, titles } = await tracker({ head: 'red' });
    const text = `steps:
  - ${issue('Ready')}
  - {id: head, provider: files, args: read head}
  - {id: check, set: {head: "\${steps.head.output.content}"}, expect: ["output.head == 'green'"]}`;
    await writ.run({ text });
    writeFiles(dir, { head: 'green' });
    expect((await writ.resume(last)).ok).toBe(false);
    expect((await writ.resume({ ...last, from: 'haed' })).error.hint).toContain('"head"');
    expect((await writ.resume({ ...last, from: 'head' })).ok).toBe(true);
    expect((await writ.resume({ ...last, from: '1' })).ok).toBe(true);
    expect(titles()).toEqual(['Ready']);
  });

  test('frees the lock of a step that it takes back', async () => {
    const { writ } = site({ 'capabilities/locked.yaml': 'lock: one\nsteps: [{approve: Go?}]' });
    await writ.run({ text: 'steps: [{id: first, set: {a: 1}}, {uses: locked}]' });
    const text = 'steps: [{id: first, set: {a: 1}}, {set: {b: 1}}, {uses: locked}]';
    expect((await writ.resume({ ...last, text }, { sitOutMs: 0 })).data.waiting).toMatchObject([
      { reason: 'approval' },
    ]);
  });

  test.each([{ from: '1' }, { failed: true }, { text: 'steps: [{set: {a: 1}}]' }])(
    'is refused while a write is in doubt: %o',
    async (flag) => {
      const { writ, failingAt, read } = site();
      await failingAt(({ type }) => type === 'action.ended').run({ text: 'steps: [{script: "echo x >> log"}]' });
      expect((await writ.resume({ ...last, ...flag, yes: true })).error.code).toBe('conflict');
      expect(read('log')).toBe('x\n');
    },
  );
});

describe('resume with failed', () => {
  test.each([
    ['an item', `continueOnError: true, steps: [${issue('${item}')}, {provider: files, args: "read \${item}"}]`],
    [
      'a step of an item',
      `steps: [${issue('${item}')}, {provider: files, args: "read \${item}", continueOnError: true}]`,
    ],
  ])('tries %s again in a run that succeeded, and nothing else', async (_, body) => {
    const { writ, dir, titles } = await tracker({ a: '' });
    const text = `steps: [{id: each, for: [a, b, c], concurrency: 1, ${body}}, ${issue('Summary')}]`;
    expect((await writ.run({ text })).data).toMatchObject({ status: 'succeeded', failedSteps: 2 });
    writeFiles(dir, { b: '' });
    expect((await writ.resume({ ...last, failed: true })).data).toMatchObject({ status: 'succeeded', failedSteps: 1 });
    writeFiles(dir, { c: '' });
    const reply = await writ.resume({ ...last, failed: true });
    expect(new Set(Object.values(statuses(reply)))).toEqual(new Set(['succeeded']));
    expect((await writ.runs()).data.runs[0].failedSteps).toBeFalsy();
    expect(titles()).toEqual(['a', 'b', 'c', 'Summary']);
  });
});
