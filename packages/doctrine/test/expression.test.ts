import { markCut } from '@writ/kernel';
import { describe, expect, test } from 'vitest';
import { evaluate, namesInExpression } from '../src/index.ts';

const names = {
  n: 7,
  half: 0.5,
  issue: { title: 'Bug', body: null, labels: [{ name: 'b' }, { name: 'a' }] },
  odd: JSON.parse('{"__proto__": 1, "constructor": 2}'),
  cut: markCut('[1', 5),
};

describe('evaluate', () => {
  test.each([
    ['n / 2', 3],
    ['${ n + half }', 7.5],
    ['[1, 2].map(x, double(x)).map(x, x / 4)', [0.25, 0.5]],
    ['n == 7.0 && half < n && 7.0 in [n]', true],
    ["issue.?body.orValue('none') + issue.?a.b.orValue('!')", 'none!'],
    ["has(issue['labels'][0].name) && !has(issue.toString)", true],
    ['issue.labels.sortBy(l, l.name).map(l, l.name).join("+")', 'a+b'],
    ['[[3, 1], [3], 2].flatten().distinct().sort().slice(1, 9)', [2, 3]],
    ["lines('a\\r\\nb\\n') + 'a,b,c'.split(',', 2)", ['a', 'b', 'a', 'b,c']],
    ["' Éa '.trim().upperAscii().lowerAscii().replace('a', '$&')", 'É$&'],
    ["'😀ab'.substring(1, 2)", 'a'],
    ['toJson(fromJson(\'{"a": [1, 2.5]}\'))', '{"a":[1,2.5]}'],
    ["odd['__proto__'] + odd.constructor + size(odd)", 5],
    [
      "cel.bind(s, '😀a😀a', [s.indexOf('a'), s.indexOf('a', 2), s.lastIndexOf('a'), s.lastIndexOf('a', 2), s.indexOf('z')])",
      [1, 3, 3, 1, -1],
    ],
    ["'😀a'.replace('', '-')", '-😀-a-'],
    [
      "string(timestamp('2026-01-01T02:00:00.123456789+02:00')) + string(duration('90s'))",
      '2026-01-01T00:00:00.123Z90s',
    ],
    ["timestamp('2028-02-29T00:00:00Z')", '2028-02-29T00:00:00.000Z'],
    ["int(timestamp('1970-01-01T00:01:00.9Z')) + int('-7')", 53],
    ["[duration('1m'), duration('1.5s'), duration('1.2s')].sort()", ['1.2s', '1.5s', '60s']],
    ['issue.missing || true', true],
    ['cel.bind(x, n * 2, x + 1)', 15],
    ["timestamp('2026-01-01T00:00:00Z') + duration('36h')", '2026-01-02T12:00:00.000Z'],
    ['type(issue) == map && type(n) == int', true],
    ['[1, 2, 3].exists_one(x, x > 2) && issue.all(key, size(key) > 3)', true],
    [`'${'a'.repeat(60)}!'.matches('^(a+)+$')`, false],
  ])('%s', (expression, value) => {
    expect(evaluate(expression, names)).toEqual(value);
  });

  test.each([
    ['issue.titel', 'missing_key', 'issue has no key "titel"'],
    ['issue.labels[2]', 'missing_key', 'has no item 2'],
    ['issue.body.text', 'missing_key', 'issue.body is null'],
    ['issue.constructor', 'missing_key', 'no key "constructor"'],
    ["int('')", 'expression', 'is empty'],
    ["int('7\\n')", 'expression', 'trim() it first'],
    ["timestamp('2026-02-29T00:00:00Z')", 'expression', 'no day 2026-02-29'],
    ['n / 0', 'expression', 'division by zero'],
    ['n + issue.title', 'expression', 'int + string'],
    ['n ? 1 : 2', 'expression', 'not true or false'],
    ['9007199254740991 + 2', 'expression', 'too large to keep exactly'],
    ['fromJson(cut)', 'expression', 'was cut'],
    ['lines(cut)', 'expression', 'was cut'],
    ["cut.split(',')", 'expression', 'was cut'],
    ['n +', 'expression', 'ends too early'],
    [`${'!'.repeat(9000)}true`, 'expression', 'too large'],
    [`[[1]]${'.map(x, x + x)'.repeat(40)}`, 'expression', 'more than the limit'],
    [`['ab']${'.map(x, x + x)'.repeat(40)}`, 'expression', 'more than the limit'],
    [`['${'a'.repeat(1000)}']${'.map(x, [x, x])'.repeat(40)}`, 'expression', 'more than the limit'],
  ])('fault %# has its code and cause', (expression, code, cause) => {
    expect(() => evaluate(expression, names)).toThrow(
      expect.objectContaining({ code, message: expect.stringContaining(cause) }),
    );
  });

  test('a text that has grown too long is refused, with its length and the limit', () => {
    expect(() => evaluate('text + text', { text: 'x'.repeat(100_000_000) })).toThrow(
      'a text of 100000000 characters is over the limit of 80000000',
    );
  });

  test('a value that is only passed on is not copied', () => {
    expect(evaluate('issue.labels', names)).toBe(names.issue.labels);
  });
});

test.each([
  ["steps.a.output.x + steps['b'].?error", ['steps.a.output', 'steps.b.error']],
  ['has(vars.a) && vars[item]', ['vars.a', 'vars', 'item']],
  ['x.map(x, x.a + y).all(z, type(z) == int)', ['x', 'y']],
])('%s reads only its free names', (expression, paths) => {
  expect(namesInExpression(expression).map((path) => path.join('.'))).toEqual(paths);
});
