import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { GENERATED, generatePack } from '../../sdk/scripts/generate-pack.ts';
import { project } from './project.ts';

const FOLDER = join(import.meta.dirname, '../../sdk/src/pack/capabilities');

test('the embedded pack is current: node packages/sdk/scripts/generate-pack.ts', () => {
  expect(readFileSync(GENERATED, 'utf8')).toBe(generatePack());
});

test('every built-in capability has cases, and passes them', async () => {
  const { writ, results } = project({});
  const cases = await results(FOLDER);
  expect(cases.filter(({ failures }) => failures.length > 0)).toEqual([]);
  const names = (await writ.list()).data.capabilities.map(({ name }) => `${name}.test.yaml`);
  expect([...new Set(cases.map(({ file }) => basename(file)))]).toEqual(names);
});

test("a project's own capability and gate replace the built-in ones, and are listed first", async () => {
  const { writ } = project({
    'writ.yaml': 'gates: {tests: {run: cargo test}}\npolicy: {programs: [cargo]}',
    'capabilities/sync-labels.yaml': 'description: Ours\nsteps: [{set: {n: 1}}]',
  });
  expect((await writ.list()).data.capabilities[0]).toMatchObject({ name: 'sync-labels', description: 'Ours' });
  const request = { capability: 'release', inputs: { repo: 'a/b', version: '1.0.0' } };
  const standIn = ({ step }) => ({
    output: step === 'status' ? { clean: true, upstream: 'x', ahead: 0, commit: 'c' } : null,
  });
  expect((await writ.simulate(request, standIn)).data.steps).toContainEqual(
    expect.objectContaining({ path: 'tests', status: 'succeeded' }),
  );
  const builtIn = project({ 'writ.yaml': 'policy: {programs: [cargo]}' });
  expect((await builtIn.writ.simulate(request, standIn)).data.error).toMatchObject({ code: 'denied', step: 'tests' });
});

test('without its gate, a built-in capability is listed as invalid', async () => {
  const { data } = await project({ 'writ.yaml': 'activate: {gates: []}' }).writ.list();
  expect(data.capabilities.filter(({ valid }) => !valid).map(({ name }) => name)).toEqual([
    'build-feature',
    'fix-issue',
    'release',
  ]);
});
