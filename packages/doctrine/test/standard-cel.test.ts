import { expect, test } from 'vitest';
import { evaluate } from '../src/index.ts';

test.each([
  ["string(timestamp('2009-02-13T23:31:30Z'))", '2009-02-13T23:31:30Z'],
  ["string(timestamp('2026-03-01T10:20:00.250+01:00'))", '2026-03-01T09:20:00.25Z'],
  ["string(timestamp(timestamp(60))) + ' ' + string(duration(duration('10s')))", '1970-01-01T00:01:00Z 10s'],
  ["[duration('3ns'), duration('0s'), duration('1s') - duration('1.5s')]", ['0.000000003s', '0s', '-0.5s']],
  ["string(duration('2000h') + duration('1ns'))", '7200000.000000001s'],
  ['int(7u) + 1', 8],
  ["[size(b'é😀'), string(b'é\\x21')]", [6, 'é!']],
])('%s', (expression, value) => {
  expect(evaluate(expression, {})).toEqual(value);
});

test.each([
  ["timestamp('9999-06-01T00:00:00Z') + duration('9000h')", 'years 1 to 9999'],
  ["duration('2000000h') + duration('2000000h')", 'under 292 years'],
  ['int(18446744073709551615u)', 'too large'],
  ["string(b'\\xfe')", 'not UTF-8'],
])('%s is an error', (expression, cause) => {
  expect(() => evaluate(expression, {})).toThrow(cause);
});
