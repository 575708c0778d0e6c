import { execFileSync } from 'node:child_process';
import { WritError } from '@writ/kernel';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { escapeTemplate, isTemplated, namesInTemplate, render, renderText } from '../src/index.ts';
import { scanWords } from '../src/template/words.ts';

const SEEDED = { seed: 2, numRuns: 1000 };
const tricky = fc.string({ unit: fc.constantFrom('$', '${', '{', '}', '"', "'", '\\', ' ', '\n', 'n', '|', '.') });
const splitWords = (line) => scanWords(line).map(({ text }) => text);
const names = { n: 1, list: [1, 'a'], none: null, text: '${n}' };

test.each([
  ['${n}', 1],
  [{ a: ['${list}', '${none}'] }, { a: [[1, 'a'], null] }],
  ['is ${list}', 'is [1,"a"]'],
  ['$${n} ${{ github.sha }} ${n}', '${n} ${{ github.sha }} 1'],
  ['${ {"}": \'{\'}["}"] }!', '{!'],
  ['a ${text}', 'a ${n}'],
])('%j renders as %j', (template, value) => {
  expect(render(template, names)).toEqual(value);
});

test('null is refused in text, and so is an unclosed template', () => {
  expect(() => renderText('${none}', names)).toThrow('none is null');
  expect(() => render('${n', names)).toThrow('never closed');
});

test('the names of a template come from all its strings', () => {
  expect(namesInTemplate({ a: '${x.y} $${z}', b: ['${x.y}${w}'] })).toEqual([['x', 'y'], ['w']]);
});

test('an escaped value is not templated, and renders as itself', () => {
  const property = fc.property(tricky, (text) => {
    expect(isTemplated(escapeTemplate([text]))).toBe(false);
    expect(render(escapeTemplate([text]), {})).toEqual([text]);
  });
  fc.assert(property, SEEDED);
});

test.each([
  ['commit message="Release ${a + " b"}"', ['commit', 'message=Release ${a + " b"}']],
  ["a\\ b '' 'c\\d' \\\n e", ['a b', '', 'c\\d', 'e']],
  ['echo \\${a}', ['echo', '$${a}']],
])('%j splits into %j', (line, words) => {
  expect(splitWords(line)).toEqual(words);
});

test('quoted words come back as they were', () => {
  const words = fc.array(tricky.map((text) => text.replaceAll('$', '')));
  const quote = (word) => `'${word.replaceAll("'", "'\\''")}'`;
  fc.assert(
    fc.property(words, (list) => void expect(splitWords(list.map(quote).join(' '))).toEqual(list)),
    SEEDED,
  );
});

test('a line that holds no template or operator splits as sh splits it', () => {
  const piece = fc.constantFrom('a', '=', ' ', '\t', '\\ ', '\\\\', '\\"', "\\'", '\\a', '\\\n', '""', "''");
  const inner = fc.array(piece).map((pieces) => pieces.join(''));
  const part = fc.oneof(
    piece,
    inner.map((text) => `"${text}"`),
    inner.map((text) => `'${text.replaceAll("'", '')}'`),
  );
  const lines = fc.sample(fc.array(part), SEEDED).map((parts) => `first ${parts.join('')}`);
  const script = lines.map((line) => `printf '%s|' ${line}\nprintf '#'`).join('\n');
  const printed = execFileSync('sh', { input: script, encoding: 'utf8' }).split('#');
  expect(lines.map((line) => [line, `${splitWords(line).join('|')}|`])).toEqual(
    lines.map((line, at) => [line, printed[at]]),
  );
});

test.each([splitWords, (text) => render(text, names)])('any text gives a result or a WritError (%#)', (read) => {
  const property = fc.property(tricky, (text) => {
    try {
      return read(text) !== undefined;
    } catch (error) {
      return error instanceof WritError;
    }
  });
  fc.assert(property, SEEDED);
});
