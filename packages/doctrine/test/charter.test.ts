import { expect, test } from 'vitest';
import { charterSchema, parseCharter } from '../src/index.ts';

const rule = (text) => `policy: {rules: [{${text}}]}`;
const trigger = (text) => `triggers: {t: {capability: c, ${text}}}`;

test('a charter is read with its defaults, its commands as words and its durations in milliseconds', () => {
  const { value, problems } = parseCharter(
    [
      'secrets: {HOOK: {command: pass show "a b"}}',
      'lanes: {setup: [npm ci], retention: 2d}',
      'sandbox: off',
      'agents: {claude: {hosts: ["*.Example.com"]}}',
      'models: {families: {acme: {fast: 1.10}}}',
      'triggers: {t: {webhook: {verify: github, secret: HOOK}, capability: c, with: {a: "${event.body}"}}}',
      'policy:',
      '  rules:',
      '    - {ask: github  pr merge, resource: acme/*}',
    ].join('\n'),
    'writ.yaml',
  );
  expect(problems).toEqual([]);
  expect(value).toMatchObject({
    secrets: { HOOK: { command: ['pass', 'show', 'a b'] } },
    lanes: { setup: [['npm', 'ci']], retentionMs: 172_800_000 },
    sandbox: 'off',
    agents: { claude: { adapter: 'claude', env: [], hosts: ['*.example.com'] } },
    models: { crossFamilyFallback: false, families: { acme: { fast: '1.10' } } },
    triggers: { t: { overlap: 'queue', with: { a: '${event.body}' }, position: { line: 6 } } },
    policy: {
      rules: [{ decision: 'ask', patterns: ['github pr merge'], resources: ['acme/*'], position: { line: 9 } }],
    },
  });
});

test.each([
  ['polcy: {}', 'Did you mean "policy"?'],
  ['sandbox: false', 'must be required, off or a map'],
  ['sandbox: {hosts: [a/b]}', '"a/b" is not a host'],
  ['env: [A=1]', 'the name of a variable'],
  ['secrets: {A: {env: A, file: a}}', 'exactly one of'],
  ['secrets: {A: {}}', 'exactly one of'],
  ['secrets: {"a b": {env: A}}', 'a name is letters'],
  ['secrets: {A: {command: cat a | head}}', 'shell operator'],
  ['lanes: {retention: 7}', '"7" is not a duration'],
  ['activate: {policy: []}', 'unknown key "policy"'],
  ['policy: {hosts: ["https://example.com"]}', 'no scheme or path'],
  ['policy: {hosts: ["example.com:99999"]}', 'is not a host'],
  ['policy: {hosts: ["a.*.com"]}', 'is not a host'],
  ['policy: {programs: [npm test]}', 'by its name alone'],
  ['policy: {paths: {write: ["docs/**"]}}', 'wildcard'],
  ['policy: {defaults: {agent: {write: denny}}}', 'Did you mean "deny"?'],
  [rule('allow: a, deny: a'), 'exactly one of'],
  [rule('resource: a'), 'exactly one of'],
  [rule('deny: "github issue close|delete"'), 'write a list'],
  [rule('deny: Git push'), 'words in lower case'],
  [rule('deny: git push.'), 'words in lower case'],
  [rule('deny: a, resource: "acme/{a,b}"'), 'write a list'],
  [rule('deny: a, if: parms.force'), 'Did you mean "params"?'],
  [rule('deny: a, if: "actor = 1"'), 'Compare with =='],
  [rule(`deny: a, if: "actor == 'agnet'"`), 'Did you mean "agent"?'],
  [rule(`deny: a, if: "resource.startWith('a')"`), 'startsWith'],
  [rule('deny: a, if: resource'), 'true or false'],
  [trigger('overlap: skip'), 'either "cron" or "webhook"'],
  [trigger('webhook: {verify: github, secret: HOOK}'), 'names no secret'],
  [trigger('cron: "@daily", key: "${inputs.a}"'), 'unknown name "inputs"'],
  [trigger('cron: "@daily", with: {a: ["${secrets.A}"]}'), 'unknown name "secrets"'],
])('%s is one problem, with its place: %s', (text, expected) => {
  const { problems } = parseCharter(`# charter\n${text}`, 'writ.yaml');
  expect(problems.map(({ message, hint }) => `${message} ${hint}`)).toEqual([expect.stringContaining(expected)]);
  expect(problems[0].position).toMatchObject({ file: 'writ.yaml', line: 2 });
});

test('a tab before an item is named, also where YAML blames another line', () => {
  const { problems } = parseCharter(
    'policy:\n  hosts:\n    - a.b\n  rules:\n\t- deny: a\n      resource: b',
    'writ.yaml',
  );
  expect(problems).toMatchObject([{ message: 'a tab is used to indent', position: { line: 5 } }]);
});

test('every problem is reported at once', () => {
  const { problems } = parseCharter(`pakcs: []\nenv: CI\n${rule('deny: a, if: nope')}`, 'writ.yaml');
  expect(problems.map(({ position }) => position.line)).toEqual([1, 2, 3]);
});

test('the editor schema has every key and allows no other', () => {
  const { properties, additionalProperties } = charterSchema();
  const keys =
    'access activate agents commands edition env gates groups lanes models packs plugins policy providers sandbox secrets triggers';
  expect([Object.keys(properties).sort().join(' '), additionalProperties]).toEqual([keys, false]);
});
