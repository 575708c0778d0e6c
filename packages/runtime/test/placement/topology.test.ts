import { SELECTORS } from '@writ/doctrine';
import { expect, test } from 'vitest';
import { SURFACES } from '../../src/model/topology.ts';
import { protectedAmong } from '../../src/workers/gates/protect.ts';

test('the resolver knows exactly the selectors that can be written down', () => {
  expect(Object.keys(SURFACES)).toEqual([...SELECTORS]);
});

test.each([
  ['test/**', ['test/a', 'test/.hidden/b', 'test/line\nbreak']],
  ['./test/', ['test/a', 'test/.hidden/b', 'test/line\nbreak']],
  ['package.json', ['package.json']],
  ['**/package.json', ['package.json', 'lib/package.json']],
  ['../shared', ['../shared/c']],
])('protect: %s covers %j', async (pattern, covered) => {
  const paths = [
    'test/a',
    'test/.hidden/b',
    'test/line\nbreak',
    'tests',
    'package.json',
    'lib/package.json',
    '../shared/c',
  ];
  expect(await protectedAmong(paths, [pattern])).toEqual(covered);
});
