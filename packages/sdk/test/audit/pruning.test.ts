import { statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { site, statementOf } from './site.ts';

const NOW = { runs: true, olderThan: '0s' };
const READ = (name) => `{id: ${name}, provider: files, args: read ${name}}`;
const FILES = { own: 'o'.repeat(400_000), shared: 's'.repeat(100_000) };

test('pruning shrinks the store, spares what a kept run uses, and leaves a record that verifies', async () => {
  const { writ, run, env, dir, find } = site(FILES);
  const old = (await run(`steps: [${READ('own')}, ${READ('shared')}, {run: seq 20000}]`)).data;
  const kept = (await run(`steps: [${READ('shared')}, {approve: Go?}]`)).data;
  const outputOf = ({ id, steps }, step) =>
    writ.value({ run: id, hash: steps.find(({ id }) => id === step).outputRef.hash });
  const size = () => ['', '-wal'].reduce((sum, end) => sum + statSync(join(env.WRIT_HOME, `writ.db${end}`)).size, 0);
  const [rows, { head }, before] = [await find(), (await writ.audit.verify()).data, size()];

  expect((await writ.gc({ runs: true, olderThan: '1h' })).data.pruned).toMatchObject({ runs: [], values: 0 });
  const { pruned } = (await writ.gc({ ...NOW, dryRun: true })).data;
  expect([pruned.runs, (await outputOf(old, 'own')).ok]).toEqual([[old.id], true]);
  expect((await writ.gc({ ...NOW, by: 'keeper' })).data.pruned).toEqual(pruned);
  expect(size()).toBeLessThan(before - 400_000);

  expect((await writ.audit.verify({ head })).data.problems).toEqual([]);
  expect(await find({ reindex: true })).toEqual(rows);
  expect((await writ.audit.tail()).data.events.at(-1)).toMatchObject({ type: 'run.pruned', run: old.id, by: 'keeper' });
  expect((await writ.show({ run: old.id })).data).toMatchObject({ status: 'succeeded', prunedAt: expect.any(String) });
  expect((await writ.logs({ run: old.id })).data.lines.map(({ text }) => text)).toContain('[pruned]\n');
  expect((await outputOf(old, 'own')).error.message).toContain('was pruned');
  expect((await outputOf(kept, 'shared')).data.value.content).toBe(FILES.shared);
  const records = await Array.fromAsync(writ.audit.export());
  writeFileSync(join(dir, 'export'), records.map((each) => JSON.stringify(each)).join('\n'));
  expect((await writ.audit.verifyFile({ file: 'export' })).data.problems).toEqual([]);

  expect((await writ.gc(NOW)).data.pruned).toMatchObject({ runs: [], values: 0 });
  await writ.approve({ run: kept.id });
  expect((await writ.gc(NOW)).data.pruned).toMatchObject({ runs: [kept.id], values: 1 });
  expect((await writ.audit.verify()).ok).toBe(true);
});

test('a pruned run cannot go on or be undone, and its receipt keeps its gates and files', async () => {
  const { writ, run } = site();
  const inputs = { text: 'x'.repeat(20_000) };
  await run(
    `inputs: {text: {}}
gates: {loud: {run: seq 20000}}
steps: [{provider: files, args: write big, with: {content: "\${inputs.text}"}}, {gate: loud}, ${READ('missing')}]`,
    inputs,
  );
  const last = { run: 'last' };
  const receipt = async () => statementOf((await writ.audit.receipt(last)).data);
  const { subject, predicate } = await receipt();
  expect([subject[0].name, predicate.gates[0].verdict]).toEqual(['big', 'pass']);
  await writ.gc(NOW);
  expect(await receipt()).toMatchObject({ subject, predicate: { run: { pruned: true }, gates: predicate.gates } });
  for (const reply of [
    await writ.resume(last),
    await writ.undo(last),
    await writ.continue({ ...last, prompt: 'More' }),
  ])
    expect(reply.error.message).toContain('was pruned');
});

test('pruning excuses no damage', async () => {
  const { writ, run, tamper } = site(FILES);
  const { id } = (await run(`steps: [${READ('own')}]`)).data;
  tamper("DELETE FROM blobs; INSERT INTO records SELECT 'pruned', id, 'true' FROM runs");
  expect((await writ.gc(NOW)).data.pruned).toMatchObject({ runs: [], kept: [{ run: id }] });
  expect((await writ.audit.verify()).error.message).toContain('changed or removed');
});

test('it needs an age, and a person', async () => {
  const { writ } = site();
  expect((await writ.gc({ runs: true })).error.code).toBe('invalid');
  expect((await writ.gc({ ...NOW, actor: 'agent' })).error.code).toBe('denied');
});
