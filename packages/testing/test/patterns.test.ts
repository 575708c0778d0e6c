import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { project } from './project.ts';

const FOLDER = join(import.meta.dirname, '../../../examples/patterns');

test('every pattern has cases, and passes them', async () => {
  const cases = await project({}).results(FOLDER);
  expect(cases.filter(({ failures }) => failures.length > 0)).toEqual([]);
  const patterns = readdirSync(FOLDER).filter((name) => !name.includes('.test.'));
  expect(new Set(cases.map(({ file }) => basename(file).replace('.test', '')))).toEqual(new Set(patterns));
});
