import { expect, test } from 'vitest';
import { renderChanges } from '../src/render/changes.ts';
import { renderError } from '../src/render/error.ts';
import { filledLabel } from '../src/render/label.ts';
import { renderMermaid } from '../src/render/mermaid.ts';
import { branches } from '../src/render/tree.ts';
import { renderResult } from '../src/render/value.ts';
import { printable } from '../src/terminal/style.ts';

const plain = (text) => printable(text, false);

test('an error shows its place, the text at fault and the fix', () => {
  const position = { file: 'triage.md', line: 14, column: 11, length: 12, excerpt: '    args: issue craete a/b' };
  expect(plain(renderError({ code: 'invalid', message: 'no such operation', position, hint: 'Try again.' }))).toBe(
    [
      'error: no such operation',
      '  triage.md:14:11',
      '  14 |     args: issue craete a/b',
      '     |           ^^^^^^^^^^^^',
      '  Try again.',
    ].join('\n'),
  );
});

test('an excerpt of a very long line keeps to the part at fault', () => {
  const excerpt = `${'a'.repeat(5000)}BAD${'b'.repeat(5000)}`;
  const position = { file: 'x', line: 1, column: 5001, length: 3, excerpt };
  const [, , text, marks] = plain(renderError({ code: 'invalid', message: 'bad', position })).split('\n');
  expect(text.length).toBeLessThan(140);
  expect(marks.indexOf('^^^')).toBe(text.indexOf('BAD'));
});

test('an error with several causes lists each with its step', () => {
  const failures = ['a', 'b'].map((step) => ({ code: 'not_found', message: `no ${step}`, step }));
  expect(plain(renderError({ code: 'not_found', message: '2 steps failed', failures }))).toBe(
    'error: 2 steps failed\n  ✗ no a\n    in step a\n  ✗ no b\n    in step b',
  );
});

test('changes are unified diffs, and a rewrite too large to compare is still shown whole', () => {
  const changes = [
    { subject: 'a.txt', before: 'one\ntwo\n', after: 'one\n2\n' },
    { subject: 'label', before: null, after: 'red' },
  ];
  expect(plain(renderChanges(changes))).toBe(
    'a.txt\n@@ -1,2 +1,2 @@\n one\n-two\n+2\nlabel (new)\n@@ -0,0 +1,1 @@\n+red',
  );
  const text = (word) => Array.from({ length: 1100 }, (_, line) => `${word}${line}\n`).join('');
  expect(renderChanges([{ subject: 'big', before: text('a'), after: text('b') }]).split('\n')).toHaveLength(2202);
});

test('a tree draws a rail only where a sibling follows', () => {
  const drawn = branches([0, 1, 2, 2, 1, 2, 0].map((depth) => ({ depth })));
  expect(drawn.map(({ lead }) => plain(lead))).toEqual(['', '├ ', '│ ├ ', '│ └ ', '└ ', '  └ ', '']);
});

test('a label stays text in a Mermaid chart', () => {
  const chart = renderMermaid({ steps: [{ path: '1', label: '"]\nclick <b>`x`', depth: 0 }] });
  expect(chart).toContain('  s0["#34;#93; click #60;b#62;#96;x#96;"]\n');
});

test('a list of records is a table of the telling fields that fit', () => {
  const issues = [{ url: 'u'.repeat(40), user: { login: 'a' }, title: 'Two\nlines', number: 7 }];
  expect(plain(renderResult(issues, 30))).toBe(
    'NUMBER  TITLE\n7       Two lines\n1 item; a pipe or --json gets every field',
  );
});

test.for([
  ['git tag v${inputs.version}', { operation: 'git tag', resource: 'v1.1.0' }, 'git tag v1.1.0'],
  ['npm install ${item}', { operation: 'command run', params: { argv: ['npm', 'install', 'zod'] } }, 'npm install zod'],
  ['git log ${inputs.range}', { operation: 'git log' }, 'git log ${inputs.range}'],
  ['git log ${inputs.range}', { operation: 'git log', params: { range: 'a..b' } }, 'git log a..b'],
  ['land ${item}', { operation: 'command run', params: { argv: ['npm', 'test'] } }, 'land ${item}'],
  ['git push origin main', { operation: 'git push', resource: 'origin/main' }, 'git push origin main'],
])('the label %s is shown with what its own action acts on', ([label, action, shown]) => {
  expect(filledLabel(label, action)).toBe(shown);
});

test('an error that is its own only cause is shown once', () => {
  const cause = { code: 'invalid', message: 'no such owner', hint: 'Check it.' };
  expect(plain(renderError({ ...cause, step: 'repos', failures: [cause] }))).toBe(
    'error: no such owner\n  in step repos\n  Check it.',
  );
});
