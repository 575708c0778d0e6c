import { Parser } from 'commonmark';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findFences } from '../src/index.ts';

const fence = fc.constantFrom('```', '````', '~~~', '~~~~');
const info = fc.constantFrom('', '', ' ', 'writ', ' writ title', 'yaml', 'a`b');
const indent = fc.constantFrom('', '', '', ' ', '  ', '   ', '    ', '      ', '\t');
const prose = fc.constantFrom(
  '',
  'text',
  '# Title',
  '<!--',
  '-->',
  '<!-- a -->',
  '> ```writ',
  '- item',
  '1. item',
  '- ```writ',
);
const line = fc.oneof(fc.tuple(indent, fence, info), fc.tuple(indent, prose)).map((parts) => parts.join(''));

/** The first line and the language of each fenced block that is not quoted, by the reference implementation. */
function expected(text) {
  const found = [];
  const visit = (node) => {
    if (node.type === 'code_block' && node.info !== null) found.push([node.sourcepos[0][0], node.info.split(' ')[0]]);
    if (node.type !== 'block_quote') for (let child = node.firstChild; child; child = child.next) visit(child);
  };
  visit(new Parser().parse(text));
  return found;
}

test('the blocks that are found are those that a reader of the rendered page sees', () => {
  const property = fc.property(fc.array(line, { maxLength: 12 }), (lines) => {
    const text = `${lines.join('\n')}\n`;
    const found = findFences(text).map(({ start, language }) => [text.slice(0, start).split('\n').length, language]);
    expect(found).toEqual(expected(text));
  });
  fc.assert(property, { seed: 2, numRuns: 3000 });
});
