import { expect, test } from 'vitest';
import {
  canonicalJson,
  digest,
  formatDuration,
  isCut,
  markCut,
  nearest,
  parseDuration,
  systemClock,
} from '../src/index.ts';

test('equal values have one text and one digest, whatever the key order', () => {
  expect(canonicalJson({ b: [1, { d: null, c: 'é' }], a: true, z: undefined })).toBe(
    '{"a":true,"b":[1,{"c":"é","d":null}]}',
  );
  expect(digest({ a: 1, b: 2 })).toBe(digest({ b: 2, a: 1 }));
  expect(digest({ a: 1 })).not.toBe(digest({ a: '1' }));
});

test.each([
  ['500ms', 500],
  ['1.5s', 1500],
  ['1h30m', 5_400_000],
  ['1d', 86_400_000],
  ['30', undefined],
  ['5 minutes', undefined],
  ['-1s', undefined],
])('the duration %s is %s', (text, ms) => expect(parseDuration(text)).toBe(ms));

test('durations are shown in their largest unit', () => {
  expect([0, 450, 1500, 7_200_000].map(formatDuration)).toEqual(['0ms', '450ms', '1.5s', '2h']);
});

test('a sleep of forty days does not end at once', async () => {
  await expect(systemClock.sleep(40 * 86_400_000, AbortSignal.timeout(20))).rejects.toThrow('timeout');
});

test('a slip finds its word, and a stranger finds none', () => {
  const known = ['issue create', 'issue close', 'if'];
  expect(['issue craete', 'IF', 'deploy'].map((word) => nearest(word, known))).toEqual([
    'issue create',
    'if',
    undefined,
  ]);
});

test('cut text is recognized', () => {
  expect([markCut('abc', 9), 'abc'].map(isCut)).toEqual([true, false]);
});
