import { expect, test } from 'vitest';
import { apiReports } from '../src/api/reports.ts';
import { readFolder } from '../src/files.ts';

test('the API reports are current (if the change is meant: npm run generate)', () => {
  expect(readFolder('api')).toEqual(apiReports());
});
