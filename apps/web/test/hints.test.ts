import { expect, test } from 'vitest';
import { forThePage } from '../src/parts/hints.ts';

test.each([
  ['See: writ show 01J', ''],
  ['Did you mean "ship"? See: writ list', 'Did you mean "ship"? Capabilities lists those that there are.'],
  ['Settle that first, with: writ resume 01J', 'Settle that first: choose Resume.'],
  ['Stop it first: writ cancel 01J', 'Stop it first: choose Cancel run, on run 01J.'],
  ['See what it did with: writ logs 01J', 'See what it did: choose the step, and read its log.'],
  ['Its changes are kept, and "writ resume 01J" lets it go on.', 'Its changes are kept, and Resume lets it go on.'],
  [
    '"writ resume 01J" asks the platform. If that cannot tell, say what happened: writ resolve 01J order',
    'Resume asks the platform. If that cannot tell, say what happened, on its card.',
  ],
  ['To check it: writ config validate', 'To check it, on the command line: writ config validate'],
  ['Set GH_TOKEN.', 'Set GH_TOKEN.'],
])('the hint %j names what is on the page', (hint, shown) => {
  expect(forThePage(hint)).toBe(shown);
});
