import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeFiles } from '@writ/testbed';
import { expect, test } from 'vitest';
import { site } from '../audit/site.ts';
import { project, stepAt } from '../project.ts';

const linesOf = (count, length = 200) => Array.from({ length: count }, (_, index) => `${index}`.padEnd(length, '.'));
const exported = (writ) => Array.fromAsync(writ.audit.export());
const storedLength = async (writ) => (await exported(writ)).reduce((sum, { body }) => sum + body.length, 0);
const appending = (after = '', first = '') => `inputs: {lines: {type: list}}
steps:
  - set: {log: "${first}"}
  - id: each
    for: \${inputs.lines}
    concurrency: 1
    steps: [{set: {log: "\${vars.log}\${item}"}}]
${after}
outputs: {log: "\${vars.log}"}`;

async function problemsOf({ writ, dir }) {
  writeFileSync(join(dir, 'export'), (await exported(writ)).map((each) => JSON.stringify(each)).join('\n'));
  return [await writ.audit.verify(), await writ.audit.verifyFile({ file: 'export' })].map(({ data }) => data.problems);
}

test('twice the appends store twice the bytes, and every step still shows its whole output', async () => {
  const sizes = [];
  for (const lines of [linesOf(100, 1000), linesOf(200, 1000)]) {
    const { writ, run } = project();
    const reply = await run(appending(), { lines });
    expect(reply.data.outputs.log === lines.join('')).toBe(true);
    sizes.push(await storedLength(writ));

    const outputAt = (index) => ({ log: lines.slice(0, index + 1).join('') });
    const { outputRef } = stepAt(reply, 'each[90]');
    expect(outputRef).toEqual({ hash: expect.any(String), bytes: JSON.stringify(outputAt(90)).length });
    expect((await writ.value({ run: 'last', hash: outputRef.hash })).data.value).toEqual(outputAt(90));
    expect(stepAt(reply, 'each[40]').output).toEqual(outputAt(40));
    expect((await writ.showStep({ run: 'last', step: 'each[99]' })).data.output).toEqual(outputAt(99));
    const events = await Array.fromAsync(writ.events({ run: 'last' }));
    expect(events.findLast(({ step }) => step === 'each[40]').output).toEqual(outputAt(40));
  }
  expect(sizes[1] / sizes[0]).toBeLessThan(2);
});

test('a variable that holds a secret grows sealed, across an approval and a reload', async () => {
  const secret = 'a-long-and-private-word';
  const charter = 'secrets: {WORD: {env: WORD}}';
  const world = project({ 'writ.yaml': charter, word: secret }, { env: { WORD: secret } });
  const { writ, dir, read } = world;
  const save = (last) => {
    const text = appending(
      `  - approve: Go?\n  - set: {log: "\${vars.log}!"}\n  - ${last}`,
      '${steps.word.output.content}',
    );
    writeFiles(dir, {
      'capabilities/job.yaml': text.replace('steps:', 'steps:\n  - {id: word, provider: files, args: read word}'),
    });
  };
  const lines = linesOf(100, 1000);
  save('{provider: files, args: read absent}');
  expect((await writ.run({ capability: 'job', inputs: { lines } })).data.status).toBe('waiting');
  const before = await storedLength(writ);
  expect(before).toBeLessThan(1_200_000);
  expect((await writ.approve({ run: 'last' })).error.code).toBe('not_found');
  expect((await storedLength(writ)) - before).toBeLessThan(10_000);

  save('{provider: files, args: write out, with: {content: "${vars.log}"}}');
  expect((await writ.resume({ run: 'last', reload: true })).data.status).toBe('waiting');
  const { data } = await writ.approve({ run: 'last' });
  expect(read('out') === `${secret}${lines.join('')}!`).toBe(true);
  expect(data.outputs.log === `[secret WORD]${lines.join('')}!`).toBe(true);
  expect(JSON.stringify(await exported(writ)).includes(secret)).toBe(false);
  expect(await problemsOf(world)).toEqual([[], []]);
});

test('outputs that have left memory are read again, and the list of them is not stored a second time', async () => {
  const contents = linesOf(70, 100_000);
  const { writ, run } = project(Object.fromEntries(contents.map((content, index) => [`${index}`, content])));
  const text = `steps:
  - {id: read, for: [${contents.map((_, index) => `"${index}"`)}], provider: files, args: "read \${item}"}
  - {id: early, set: {start: "\${steps.read.output[69].content.substring(0, 3)}"}}
  - approve: Go?
outputs: {start: "\${vars.start}", all: "\${steps.read.output}"}`;
  const events = [];
  await writ.run({ text }, { onEvent: (event) => events.push(event) });
  const { outputs } = (await writ.approve({ run: 'last' })).data;
  expect(await storedLength(writ)).toBeLessThan(7_500_000);
  expect((await run('steps: [{set: {a: 1}}]')).ok).toBe(true);

  await writ.close();
  const listed = events.findLast(({ step }) => step === 'read').output;
  const isWhole = (files) => files.length === 70 && files.every(({ content }, index) => content === contents[index]);
  expect([outputs.start, isWhole(outputs.all), isWhole(listed)]).toEqual(['69.', true, true]);
});

test('the parts of a very large output are verified, exported, shared and pruned', async () => {
  const large = linesOf(5000, 1000).join('');
  const world = site({ large });
  const { writ, run, tamper } = world;
  const read = '{id: read, provider: files, args: read large}';
  const old = (await run(`steps: [${read}]`)).data;
  const kept = await run(`steps: [${read}, {approve: Go?}]`);
  const prune = async () => (await writ.gc({ runs: true, olderThan: '0s' })).data.pruned;
  expect(await prune()).toMatchObject({ runs: [old.id], values: 0 });
  const { value } = (await writ.value({ run: 'last', hash: stepAt(kept, 'read').outputRef.hash })).data;
  expect([value.content === large, await problemsOf(world)]).toEqual([true, [[], []]]);

  tamper(
    "CREATE TABLE aside AS SELECT * FROM blobs WHERE text LIKE '0...%'; DELETE FROM blobs WHERE text LIKE '0...%'",
  );
  expect((await writ.audit.verify()).data.problems).toEqual([expect.stringContaining('was changed or removed')]);
  expect((await writ.approve({ run: 'last' })).error.code).toBe('journal_invalid');
  tamper('INSERT INTO blobs SELECT * FROM aside; DROP TABLE aside');

  await writ.cancel({ run: 'last' });
  expect((await prune()).bytes).toBeGreaterThan(large.length);
  expect(await problemsOf(world)).toEqual([[], []]);
  expect((await writ.showStep({ run: 'last', step: 'read' })).data.output).toBeNull();
  expect((await writ.audit.receipt({ run: 'last' })).ok).toBe(true);
});

test.each([
  [
    'a list that holds itself twice',
    `"${'x'.repeat(10_000)}"`,
    '[v, v, v, v, v, v, v, v]',
    'over the limit of 256 MiB',
  ],
  ['a list that only gets deeper', '1', `${'['.repeat(50)}v${']'.repeat(50)}`, 'nested more than 1000 levels'],
])('%s stops the run at a limit, and its finally still runs', async (_, first, next, message) => {
  const { run, read } = project();
  const grow = `{set: {v: "\${${next.replaceAll('v', 'vars.v')}}"}}`;
  const { error } = await run(`steps: [{set: {v: ${first}}}, ${Array(30).fill(grow)}]
finally: [{provider: files, args: write done yes}]`);
  expect(error).toMatchObject({ code: 'too_large', message: expect.stringContaining(message) });
  expect(read('done')).toBe('yes');
});
