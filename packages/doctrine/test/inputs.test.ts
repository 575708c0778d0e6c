import { expect, test } from 'vitest';
import { parseCapability, parseGuidance, parseInputsFile, resolveInputs } from '../src/index.ts';

const parse = (inputs) => parseCapability(`inputs: ${inputs}\nsteps: [{run: a}]`, { file: 'a.yaml' });
const declared = parse(`
  version: {pattern: '^\\d+\\.\\d+$', default: 1.10}
  count: {type: integer}
  dry: {type: boolean, default: null}
  tags: {type: list, enum: [bug, docs], default: []}
  extra: {type: object, default: {color: 000000}}`).capability.inputs;

test('text is converted by declared type, and defaults keep their spelling', () => {
  expect(resolveInputs(declared, { count: '3', tags: 'bug, docs' })).toEqual({
    version: '1.10',
    count: 3,
    dry: null,
    tags: ['bug', 'docs'],
    extra: { color: '000000' },
  });
});

test.each([
  [{}, '"count" is required'],
  [{ count: '1.5' }, 'whole number'],
  [{ count: '' }, 'whole number'],
  [{ count: 1, version: '1.2\nx' }, 'must match'],
  [{ count: 1, tags: '["bgu"]' }, 'one of bug, docs'],
  [{ count: 1, tags: '[bug' }, 'must be a list'],
  [{ count: 1, constructor: 1 }, 'unknown input'],
  [{ cuont: 1, dry: 'maybe' }, '(and 2 more)'],
])('%j is refused', (given, cause) => {
  expect(() => resolveInputs(declared, given)).toThrow(cause);
});

test('a value that misses its pattern is shown what the input is for', () => {
  const { inputs } = parse("{tag: {pattern: '^v', description: 'A tag, such as v1'}}").capability;
  expect(() => resolveInputs(inputs, { tag: '1' })).toThrow(
    expect.objectContaining({ data: expect.objectContaining({ hint: expect.stringContaining('such as v1') }) }),
  );
});

test.each([
  ['{a: {type: integer, default: x}}', 'the default of "a" must be a whole number'],
  ['{a: {pattern: "(?=a)"}}', 'is not valid'],
  ['{a: {type: int}}', 'must be string, integer'],
  ['{a: string}', 'must be a map'],
])('the declaration %s is refused', (inputs, cause) => {
  expect(parse(inputs).problems).toMatchObject([{ message: expect.stringContaining(cause) }]);
});

test('a file of inputs keeps spelling, and places its problems', () => {
  const read = (text) => parseInputsFile(Buffer.from(text, 'utf16le'), { file: 'in', declared });
  expect(read('version: 2.10\ncount: 2')).toEqual({ version: '2.10', count: 2 });
  expect(read('{\n\t"version": 2.10, "extra": {"a": 1.0}\n}')).toEqual({ version: '2.10', extra: { a: 1 } });
  expect(() => read('dry: no\ncount: x')).toThrow(
    expect.objectContaining({ data: expect.objectContaining({ position: expect.objectContaining({ line: 2 }) }) }),
  );
});

test.each([
  ['', 'in is empty'],
  ['\r\n', 'in is empty'],
  ['// exported\n{\n  "count": 1,\n  "dry": true\n}', 'a comment cannot start with'],
  ['{"extra": {\n  "a": "x // y", // how many\n  "b": 1\n}}', 'a comment cannot start with'],
])('the file of inputs %j is refused', (text, cause) => {
  expect(() => parseInputsFile(text, { file: 'in', declared })).toThrow(cause);
});

test('a skill is named by its front matter, or else by its folder', () => {
  const file = 'skills/review/SKILL.md';
  expect(parseGuidance('---\nname: a\ndescription: b\nlicense: MIT\n---\nDo it.\n', { file })).toEqual({
    name: 'a',
    description: 'b',
    text: 'Do it.',
  });
  expect(parseGuidance('Do it.', { file })).toEqual({ name: 'review', text: 'Do it.' });
  expect(() => parseGuidance('---\nname: [a]\n---\nDo it.', { file })).toThrow('must be text');
});

test.each([
  '{"count": 2, "dry": true, "version": 2.5, "extra": {"a b": [1.5, null, "no"]}}',
  '{"extra": {"long": 100000000000000000000}}',
  '{"version": 2.10}',
  '{"extra": {"a": "x \\" // y"}}',
  '{"count": 1, "count": 2}',
  '{"count": "x"}',
  '{"cuont": 1}',
  `{"extra": {"deep": ${'['.repeat(200)}${']'.repeat(200)}}}`,
])('JSON of inputs reads the same with a YAML comment after it: case %#', (json) => {
  const read = (text) => {
    try {
      return parseInputsFile(text, { file: 'in', declared });
    } catch ({ message, data }) {
      return [message, data.position.column];
    }
  };
  expect(read(json)).toEqual(read(`${json}\n# YAML`));
});
