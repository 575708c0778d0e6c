import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { capabilitySchema, parseCapability, parseSteps } from '../src/index.ts';

const strategy = (name, { until }) => ({
  expressions: until ? [until] : [],
  binds: name === 'debate' ? ['transcript'] : [],
});
const parse = (text, file = 'a.yaml') => parseCapability(text, { file, strategy });
const said = ({ problems }) => problems.map(({ message, hint = '' }) => `${message} | ${hint}`);
const INPUTS = 'inputs: {n: {type: integer}, dry: {type: boolean}, my-name: {}}\n';
const file = (...lines) => `${INPUTS}steps:\n${lines.map((line) => `  ${line}\n`).join('')}`;

function stepsOf(...lines) {
  const { capability, problems } = parse(file(...lines));
  expect(problems).toEqual([]);
  return capability.body.steps;
}

describe('one mistake gives one problem, which names its cause', () => {
  test.each([
    [['- run: a', '  timeuot: 1s'], 'Did you mean "timeout"?'],
    [['- rnu: a'], 'Did you mean "run"?'],
    [['- {provider: git, args: status, transport: rest}'], 'the provider decides'],
    [['- {run: a, prompt: b}'], 'only on a step with "agent"'],
    [['- {run: a, script: b}'], 'does one thing'],
    [['- npm test'], 'a step must be a map'],
    [['- {id: a, run: a}', '- {id: a, run: b}'], 'duplicate id "a" | It is first on line 3'],
    [['- {run: a, timeout: 30}'], '"30" is not a duration'],
    [['- {run: a, retry: {attempts: 2, dleay: 1s}}'], 'Did you mean "delay"?'],
    [['- {run: a, expect: [{message: b}]}'], '"expect[0].that" is missing'],
    [['- {run: a, for: [1], completion: frist}'], 'Did you mean "first"?'],
    [['- {run: a, continueOnError: yes}'], 'must be true or false'],
    [['- {run: a, until: output.ok}'], 'needs a "timeout"'],
    [['- {agent: claude, prompt: b}'], 'needs "access"'],
    [['- {run: a, for: inputs.n}'], 'one whole template'],
    [['- {run: a, needs: [b]}'], 'no step has the id "b"'],
    [['- run: a && b'], 'Use `script`'],
    [['- run: a > b'], 'shell operator'],
    [['- run: CI=1 a'], 'Use `env`'],
    [['- run: |', '    a', '    b'], 'several lines'],
    [['- run: env bash -euo pipefail -c "echo ${inputs.n}"'], "shell's -c text"],
    [['- script: echo ${inputs.n}'], 'never templated'],
    [['- run: a ${inputs.dyr}'], 'Did you mean "dry"?'],
    [['- run: a ${inputs.my-name}'], "inputs['my-name']"],
    [['- run: a ${n}'], 'Did you mean "inputs.n"?'],
    [['- run: a ${run.brnach}'], 'Did you mean "branch"?'],
    [['- {id: a, run: a}', '- run: a ${steps.a.outputs}'], 'Did you mean "output"?'],
    [['- {id: a, run: a}', "- {run: a, if: steps.a.status == 'success'}"], 'is never "success"'],
    [['- {for: [1], steps: [{id: a, run: a}]}', '- run: a ${steps.a.output}'], 'visible only there'],
    ...['item', 'output', 'error', 'previous', 'secrets.A'].map((name) => [
      [`- run: a \${${name}}`],
      'cannot be read here',
    ]),
    [['- {run: a, if: inputs.n}'], 'true or false is needed'],
    [["- {run: a, if: inputs.dry == 'true'}"], 'never equal'],
    [["- run: a ${'v' + inputs.n}"], '"+" does not take text and an integer'],
    [['- run: a ${len(vars.a)}'], 'Did you mean "size"?'],
    [['- {run: a, if: inputs.dry and true}'], 'Write && for and'],
    [['- {strategy: {name: loop, until: steps.b.output}, steps: [{id: a, run: a}]}'], 'no step has the id "b"'],
    [['- run: a', '  if: !inputs.dry'], 'YAML tag'],
    [['- run: a', '  if: !(inputs.dry && true)'], 'YAML tag'],
    [['- approve: Fix #${inputs.n}'], 'read as a comment'],
    [['- set:', '    color: #ff0000'], 'read as a comment'],
    [['- run: a', '\ttimeout: 1s'], 'a tab is used'],
    [['- run: a', '  run: b'], 'duplicate key "run"'],
    [['- approve: “Ship it?”'], 'curly quotes'],
    [['- run: [echo, ${inputs.n}]'], 'is not quoted'],
    [['- run: git commit -m "fix: it"'], 'a colon inside'],
    [['- set: {a: one, two}'], 'a key with no value'],
    [['- run: [ls, *.js]'], 'YAML alias'],
  ])('%j', (lines, cause) => {
    expect(said(parse(file(...lines)))).toEqual([expect.stringContaining(cause)]);
  });
});

test('every problem is reported at once, in order, and broken steps keep their ids', () => {
  const { capability, problems } = parse(file('- run: a ${inputs.x} ${steps.b.status}', '- {id: b, rn: a}'));
  expect(problems.map(({ position }) => position)).toEqual([
    { file: 'a.yaml', line: 3, column: 14, length: 8, excerpt: '  - run: a ${inputs.x} ${steps.b.status}' },
    { file: 'a.yaml', line: 4, column: 13, length: 2, excerpt: '  - {id: b, rn: a}' },
  ]);
  expect(capability.body.steps[1]).toMatchObject({ kind: 'broken', id: 'b' });
});

test.each([
  ['../writ.yaml', 'policy: {}', 'is a charter'],
  ['a.test.yaml', 'cases: []', 'writ test'],
])('%s is told from a capability', (name, text, cause) => {
  expect(said(parse(text, name))).toEqual([expect.stringContaining(cause)]);
});

test('spelling is kept where text is expected, and in untyped places', () => {
  const long = '1'.repeat(30);
  const [run, set, call] = stepsOf(
    `- {run: [a, 1.10, 007, no], env: {A: ${long}, B: on, C: true}}`,
    `- {set: {a: [1.10, 007, ${long}, 1.5, 7, true], __proto__: 1}}`,
    '- {provider: a, args: b "c=d", with: {v: 1.10, w: 007}}',
  );
  expect(run.argv.map(({ text }) => text)).toEqual(['a', '1.10', '007', 'no']);
  expect(run.env).toEqual({ A: long, B: 'on', C: 'true' });
  expect(Object.entries(set.values)).toEqual([
    ['a', ['1.10', '007', long, 1.5, 7, true]],
    ['__proto__', 1],
  ]);
  expect(call).toMatchObject({
    args: [{ text: 'b' }, { text: 'c=d', quoted: true }],
    with: { v: { value: 1.1, spelled: '1.10' }, w: { value: '007' } },
  });
});

test('names are readable where they exist, and each reading is recorded with its key', () => {
  const [step] = stepsOf(
    '- for: [1]',
    '  as: x',
    '  if: ${x > index}',
    '  strategy: {name: debate, until: steps.a.output.done}',
    '  steps:',
    '    - {id: a, run: [sh, -c, echo $1, sh, "${transcript}${previous.a}"], env: {T: "${secrets.T}"}, expect: output.ok}',
    '  finally: [{run: "a ${error.code}"}]',
  );
  expect(step.if).toBe('x > index');
  expect(step.references.map(({ key, path }) => `${key} ${path.join('.')}`)).toEqual([
    'if x',
    'if index',
    'strategy steps.a.output',
  ]);
});

test('gates, lanes, budgets, agents and merge keys take their internal form', () => {
  const { capability, problems } = parse(`
gates: {t: {script: a | b, timeout: 1m}}
lanes: {setup: [npm ci]}
budget: {usd: 1.50, duration: 1s}
steps:
  - &base {agent: auto, prompt: p, gates: [t], repo: u, retry: {attempts: 2, delay: 1s}}
  - {<<: *base, prompt: q}`);
  expect(problems).toEqual([]);
  expect(capability).toMatchObject({
    gates: { t: { argv: ['sh', '-c', 'a | b'], timeoutMs: 60_000, severity: 'blocking' } },
    lanes: { setup: [['npm', 'ci']] },
    budget: { usd: 1.5, durationMs: 1000 },
    body: { steps: [{ prompt: 'p' }, { prompt: 'q', access: 'edit', repo: { url: 'u' }, retry: { delayMs: 1000 } }] },
  });
});

describe('Markdown', () => {
  const text = '# Title\n\nDoes é.\n\n```writ\nsteps:\n  - run: a\n```\n';
  const utf16 = Buffer.from(`\uFEFF${text}`, 'utf16le');

  test.each([
    ['CRLF and a BOM', `\uFEFF${text.replaceAll('\n', '\r\n')}`],
    ['UTF-16LE', utf16],
    ['UTF-16BE', Buffer.from(utf16).swap16()],
    ['UTF-16LE with no BOM', utf16.subarray(2)],
    ['UTF-16BE with no BOM', Buffer.from(text, 'utf16le').swap16()],
    ['tildes', text.replaceAll('```', '~~~')],
    ['a capital', text.replace('writ', 'Writ')],
  ])('%s changes nothing', (_, variant) => {
    expect(parse(variant, 'a.md')).toEqual(parse(text, 'a.md'));
  });

  test('examples and comments are not the block, also when the file has no ending', () => {
    const { capability, problems } = parse(`${text}\n\`\`\`\`md\n${text}\`\`\`\`\n<!--\n${text}-->\n`, '-');
    expect(problems).toEqual([]);
    expect(capability).toMatchObject({
      description: 'Does é.',
      body: { steps: [{ position: { line: 7, column: 5 } }] },
    });
  });

  test.each([
    [text.replace('writ', 'runtime'), 'writ import a.md'],
    [text.replace('writ', 'yaml'), 'open it with ```writ'],
    [text + text, 'this is a second'],
    [text.slice(0, -4), 'never closed'],
    [Buffer.from(text, 'latin1'), 'not UTF-8'],
  ])('a fault in the file is named (%#)', (variant, cause) => {
    expect(said(parse(variant, 'a.md'))).toEqual([expect.stringContaining(cause)]);
  });

  test('no damage to a file makes the parser throw', () => {
    const whole = `Text\n\n\`\`\`writ\n${file('- &a {id: a, for: [1], run: "a ${item + 1}", expect: [{that: output.ok}]}', '- set:', '    ? a', '    : [b: *a]')}\`\`\`\n`;
    const edit = fc.tuple(fc.nat(whole.length), fc.nat(4), fc.constantFrom('', '```', '\n', ...'\t-:{}[]"\'!&*#$?,|'));
    const property = fc.property(fc.array(edit, { maxLength: 3 }), (edits) => {
      const damaged = edits.reduce((all, [at, cut, put]) => all.slice(0, at) + put + all.slice(at + cut), whole);
      const { capability, problems } = parse(damaged, 'a.md');
      expect(capability !== undefined || problems.length > 0).toBe(true);
      for (const { position } of problems) expect(position.excerpt).toBe(damaged.split('\n')[position.line - 1]);
    });
    fc.assert(property, { seed: 2, numRuns: 600 });
  });
});

test.each([
  ['size', '#'.repeat(5_000_000)],
  ['nesting', `steps: ${'['.repeat(100_000)}`],
  [
    'aliases',
    `a0: &a0 [x]\n${Array.from({ length: 40 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]\n`).join('')}`,
  ],
])('the limit on %s refuses', (_, text) => {
  expect(said(parse(text))).toEqual([expect.stringContaining('the limit')]);
});

test('proposed steps read visible ids, and can neither take one nor read a secret', () => {
  const options = { file: 'proposal', inputs: {}, visible: ['plan'] };
  expect(parseSteps([{ run: 'a ${steps.plan.output}' }], options)).toMatchObject({
    steps: [{ kind: 'run' }],
    problems: [],
  });
  expect(said(parseSteps([{ id: 'plan', run: 'a', env: { A: '${secrets.A}' } }], options))).toEqual([
    expect.stringContaining('duplicate id'),
    expect.stringContaining('"secrets" cannot be read'),
  ]);
  expect(said(parseSteps({ run: 'a' }, options))).toEqual([expect.stringContaining('must be a list')]);
});

test('the editor schema describes every key', () => {
  const { properties, definitions } = capabilitySchema();
  expect(properties.steps.items).toEqual({ $ref: '#/definitions/step' });
  expect(definitions.step.properties.access.enum).toEqual(['read', 'edit']);
  expect(Object.values({ ...properties, ...definitions.step.properties }).filter((key) => !key.description)).toEqual(
    [],
  );
});
