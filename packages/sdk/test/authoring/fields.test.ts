import { expect, test } from 'vitest';
import { project } from '../project.ts';

const log = { id: 'log', provider: 'git', args: 'log' };
const status = { id: 's', provider: 'git', args: 'status' };
const issue = { id: 'i', provider: 'github', args: 'issue view acme/web 1' };
const schema = { type: 'object', properties: { risk: { type: 'string' } }, additionalProperties: false };
const FILES = {
  'capabilities/head.yaml': JSON.stringify({ steps: [log], outputs: { head: '${steps.log.output[0]}' } }),
  'capabilities/again.yaml': JSON.stringify({
    steps: [{ id: 'a', if: 'false', uses: 'again' }],
    outputs: { inner: '${steps.a.output.?inner.orValue(1)}' },
  }),
};
const reading = (expression) => ({ set: { read: `\${${expression}}` } });

async function warnings(steps, files = FILES) {
  const { data, error } = await project(files).writ.validate({ text: JSON.stringify({ steps }) });
  expect(error).toBeNull();
  return data.warnings;
}

// Each reads one field, which stands as FIELD, and is tried with its name and with a slip.
test.for([
  ['an output', 'branch', [status, reading('steps.s.output.FIELD')]],
  ['a key in brackets', 'branch', [status, reading("steps.s.output['FIELD']")]],
  ['an optional read', 'branch', [status, reading("steps.s.output.?FIELD.orValue('')")]],
  ['has', 'branch', [status, reading('has(steps.s.output.FIELD)')]],
  ['expect', 'clean', [{ ...status, expect: 'output.FIELD' }]],
  ['an open shape', 'html_url', [issue, reading('steps.i.output.FIELD')]],
  ['the catalogue', 'login', [{ ...issue, args: 'issues get acme/web 1' }, reading('steps.i.output.user.FIELD')]],
  ['macros', 'subject', [log, reading('steps.log.output.filter(c, true).map(c, {"c": c}).exists(x, x.c.FIELD == "")')]],
  ['cel.bind', 'subject', [log, reading('cel.bind(c, steps.log.output.slice(0, 1)[0], c.FIELD)')]],
  ['an item', 'subject', [log, { for: '${steps.log.output}', as: 'c', ...reading('c.FIELD') }]],
  ['an outer item', 'name', [{ for: [{ name: 'a' }], steps: [{ for: [1], as: 'n', ...reading('item.FIELD') }] }]],
  ['the outputs of a for', 'branch', [{ ...status, for: [1] }, reading('steps.s.output[0].FIELD')]],
  ['the items of a for', 'branch', [{ ...status, for: [1] }, reading('steps.s.items[0].output.FIELD')]],
  ['the first to end', 'branch', [{ ...status, for: [1, 2], completion: 'first' }, reading('steps.s.output.FIELD')]],
  ['a variable', 'subject', [log, { set: { top: '${steps.log.output[0]}' } }, reading('vars.top.FIELD')]],
  ["a variable's name", 'total', [{ set: { total: 1 } }, reading('vars.FIELD')]],
  ['a compound', 'branch', [{ id: 'c', steps: [log, status] }, reading('steps.c.output.FIELD')]],
  ['uses', 'subject', [{ id: 'u', uses: 'head' }, reading('steps.u.output.head.FIELD')]],
  ['recursion', 'inner', [{ id: 'u', uses: 'again' }, reading('steps.u.output.FIELD')]],
  [
    'an answer',
    'risk',
    [{ id: 'a', agent: 'host', access: 'read', prompt: 'Rate it', schema }, reading('steps.a.output.data.FIELD')],
  ],
  ['an error', 'message', [{ steps: [status], onFailure: [reading('error.failures[0].FIELD')] }]],
])('a slip is named in %s', async ([, name, steps]) => {
  const spelled = (field) => JSON.parse(JSON.stringify(steps).replace('FIELD', field));
  const slip = name.replace(/(.)(.)$/, '$2$1');
  expect(await warnings(spelled(name))).toEqual([]);
  expect(await warnings(spelled(slip))).toMatchObject([
    {
      code: 'unknown_field',
      message: expect.stringContaining(`"${slip}"`),
      hint: expect.stringContaining(`"${name}"`),
    },
  ]);
});

test.for([
  ['a field that an open shape does not list', [issue, reading('steps.i.output.comments_url')]],
  [
    'a real name that is close to a listed one',
    [{ ...issue, args: 'pr view a/b 1' }, reading('steps.i.output.merged_by')],
  ],
  ['a value in dyn()', [status, reading('dyn(steps.s.output).brnach')]],
  ['asking for a field that no item has yet', [{ for: [{ name: 'a' }], ...reading("item.?ref.orValue('main')") }]],
  ['a field of either branch', [log, status, reading('(true ? steps.s.output : steps.log.output[0]).subject')]],
  ['parsed text', [{ id: 'r', run: 'git status' }, reading('fromJson(steps.r.output.stdout).any.thing')]],
  ['a variable that grows', [{ set: { all: "${vars.?all.orValue([]) + [{'n': 1}]}" } }, reading('vars.all[0].n')]],
])('nothing is said of %s', async ([, steps]) => {
  expect(await warnings(steps)).toEqual([]);
});

test('a field of a list or of text comes with the way to read it', async () => {
  const steps = [log, reading('steps.log.output.subject'), reading('steps.log.output[0].subject.length')];
  expect((await warnings(steps)).map(({ hint }) => hint)).toEqual([
    expect.stringContaining('steps.log.output[0].subject'),
    'Write size(steps.log.output[0].subject).',
  ]);
});

const FOLDED = `steps:
  - {provider: files, args: write made.txt content=x}
  - {id: s, provider: files, args: read made.txt}
outputs:
  text: >-
    \${steps.s.output.path +
      steps.s.output.contnet}
`;

test('the position is that of the field, also in a folded expression with CRLF', async () => {
  const { data } = await project().writ.validate({ text: `\uFEFF${FOLDED.replaceAll('\n', '\r\n')}` });
  expect(data.warnings).toMatchObject([{ position: { line: 7, column: 22, length: 7 } }]);
});

test('edition 2 refuses the run before its first write, and only warns of an open shape', async () => {
  const files = { 'writ.yaml': 'edition: 2\n' };
  const strict = project(files);
  expect((await strict.run(FOLDED)).error).toMatchObject({ code: 'invalid', hint: 'Did you mean "content"?' });
  expect(() => strict.read('made.txt')).toThrow('ENOENT');
  expect(await warnings([issue, reading('steps.i.output.html_ulr')], files)).toHaveLength(1);

  const released = project();
  expect((await released.run(FOLDED)).error.code).toBe('missing_key');
  expect(released.read('made.txt')).toBe('x');
});

test('a long chain of variables is checked without overflowing the stack', async () => {
  const chain = Array.from({ length: 900 }, (_, n) => ({ set: { [`v${n + 1}`]: `\${vars.v${n}}` } }));
  expect(await warnings([{ set: { v0: 1 } }, { if: 'false', ...reading('vars.v900') }, ...chain])).toEqual([]);
});

test('a key of set that reads its sibling is warned of, unless it keeps the old value', async () => {
  expect(await warnings([{ set: { base: 'a', full: '${vars.base}/b' } }])).toMatchObject([
    { message: '"full" reads vars.base as it was before this step, and not the "base" beside it' },
  ]);
  expect(await warnings([{ set: { full: '${vars.base}/b', base: 'a' } }])).toHaveLength(1);
  expect(await warnings([{ set: { now: 1 } }, { set: { before: '${vars.now}', now: '${vars.now + 1}' } }])).toEqual([]);
});

test('a script that reads ${item} is warned of, unless it or its env sets that', async () => {
  const each = (keys) => warnings([{ for: ['a'], script: 'rm -r out/${item}', ...keys }]);
  expect(await each({})).toMatchObject([{ message: expect.stringContaining('never templated') }]);
  expect(await each({ env: { item: '${item}' } })).toEqual([]);
  expect(await each({ script: 'for item in a b; do echo ${item}; done' })).toEqual([]);
});

test.for([
  ['deny: git push', 'main', 'origin/main'],
  ['deny: github pr merge', 'web', 'Acme/Web'],
  ['ask: github *', 'https://github.com/acme/web', 'acme'],
  ['ask: github *', 'acme/web/*', '"**/acme/web"'],
  ['allow: github issue create', 'Acme/*', 'acme/*'],
  ['ask: kubernetes apply', 'prod/web', 'prod/*'],
  ['deny: http post', 'https://example.com/*', 'example.com/*'],
])('"%s" never matches the resource %s, and may match %s', async ([rule, dead, live]) => {
  const charter = (resource) => ({ 'writ.yaml': `policy:\n  rules:\n    - {${rule}, resource: ${resource}}\n` });
  expect(await warnings([status], charter(live))).toEqual([]);
  expect(await warnings([status], charter(dead))).toMatchObject([
    { message: expect.stringContaining(`"${dead}" never matches`), position: { line: 3 } },
  ]);
});

test('a resource that fits one action of its rule is let be, and the check of the charter lists one that fits none', async () => {
  const rules = [
    { deny: ['git push', 'git tag'], resource: 'main' },
    { deny: 'git push', resource: 'main' },
  ];
  const { data } = await project({ 'writ.yaml': JSON.stringify({ policy: { rules } }) }).writ.checkConfig();
  expect(data.checks.filter(({ kind }) => kind === 'rule')).toMatchObject([{ status: 'warning' }]);
});

test("the declared outputs of Writ's own kinds of step have every field of the real ones", async () => {
  const gates = { ok: { run: 'git status', allowEmpty: true } };
  const steps = [
    { id: 'agent', agent: 'host', prompt: 'Go', lane: 'work', gates: ['ok'] },
    { id: 'gate', gate: 'ok', lane: 'work' },
    { id: 'land', land: 'work' },
  ];
  const { writ } = project();
  const outputs = Object.fromEntries(steps.map(({ id }) => [id, `\${steps.${id}.output}`]));
  const { data } = await writ.simulate({ text: JSON.stringify({ gates, steps, outputs }) }, async () => ({
    output: {},
  }));
  const reads = Object.entries(data.outputs).flatMap(([id, output]) =>
    Object.keys(output).map((field) => reading(`steps.${id}.output.${field}`)),
  );
  expect(reads.length).toBeGreaterThan(20);
  expect((await writ.validate({ text: JSON.stringify({ gates, steps: [...steps, ...reads] }) })).data.warnings).toEqual(
    [],
  );
});
