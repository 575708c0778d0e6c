import { expect, test } from 'vitest';
import { reverseKilledAt } from './undo.ts';

// `npm run crash` kills at every point. These are a few of each kind.
test.each([
  ['undo', 'reply 1'],
  ['undo', 'during git push'],
  ['undo', 'after git reset'],
  ['undo', 'after commit 8'],
  ['rollback', 'request 2'],
  ['rollback', 'after git push'],
  ['rollback', 'after git update-ref'],
  ['rollback', 'before commit 10'],
] as const)('each write and each reversal happens once in a killed %s: %s', async (way, point) => {
  expect(await reverseKilledAt(way, point)).toEqual({ killed: true });
});
