import { expect, test } from 'vitest';
import { readFolder } from '../src/files.ts';
import { referencePages } from '../src/reference/pages.ts';

test('docs/reference is current (if not: npm run generate)', async () => {
  expect(readFolder('docs/reference')).toEqual(await referencePages());
});
