import { scratch } from '@writ/testbed';
import { describe, expect, test } from 'vitest';
import { judge, loadCharter, ruleNames, stricter } from '../src/index.ts';

async function policyOf(policy, packPolicy?) {
  const cwd = scratch({
    'writ.yaml': JSON.stringify({ packs: ['./team'], policy }),
    'team/pack.yaml': JSON.stringify({ policy: packPolicy ?? {} }),
  });
  return (await loadCharter({ cwd })).policy;
}

const ACTION = { name: 'github pr merge', effect: 'write', actor: 'person', capability: 'ship' };
const decide = async (policy, action) => judge(await policyOf(policy), { ...ACTION, ...action }).decision;

describe('with no matching rule', () => {
  const lists = { programs: ['npm'], hosts: ['example.com'] };
  test.each([
    ['person', {}, {}, 'allow allow ask'],
    ['agent', {}, {}, 'allow ask deny'],
    ['person', {}, { raw: true }, 'allow allow ask'],
    ['agent', {}, { raw: true }, 'allow deny deny'],
    ['person', {}, { program: 'npm', host: 'example.com' }, 'allow allow ask'],
    ['agent', {}, { program: 'npm' }, 'deny deny deny'],
    ['agent', {}, { host: 'example.com' }, 'deny deny deny'],
    ['person', { programs: [] }, { program: 'npm' }, 'deny deny deny'],
    ['person', lists, { program: 'make' }, 'deny deny deny'],
    ['person', lists, { host: 'example.org' }, 'deny deny deny'],
    ['agent', lists, { program: 'npm', host: 'example.com' }, 'allow ask deny'],
    ['person', { defaults: { person: { destroy: 'deny' }, agent: { read: 'deny' } } }, {}, 'allow allow deny'],
    ['agent', { defaults: { agent: { write: 'allow' } } }, {}, 'allow allow deny'],
    ['agent', { defaults: { agent: { write: 'allow', read: 'ask' } } }, { raw: true }, 'ask deny deny'],
  ])('%s under %j doing %j gets %s to read, write and destroy', async (actor, text, action, expected) => {
    const policy = await policyOf(text);
    const verdicts = ['read', 'write', 'destroy'].map((effect) =>
      judge(policy, { ...ACTION, actor, effect, ...action }),
    );
    expect(verdicts.map(({ decision }) => decision).join(' ')).toBe(expected);
  });

  test.each(['./npm', '/tmp/x/npm', 'NPM', 'npm2'])('%s is not npm', async (program) => {
    expect(await decide(lists, { program })).toBe('deny');
  });

  test.each([
    ['Example.com', ['example.com', 'example.com.'], ['example.com:8443', 'a.example.com', 'example.com.example.org']],
    ['example.com:443', ['example.com'], ['example.com:4430']],
    ['*.example.com', ['a.example.com', 'a.b.example.com'], ['example.com', 'badexample.com']],
    ['localhost:3000', ['localhost:3000'], ['localhost', 'localhost:3001']],
    ['[::1]:*', ['[::1]', '[::1]:9'], ['[::2]:9']],
    ['bücher.example', ['xn--bcher-kva.example'], ['bucher.example']],
  ])('the host entry %s admits %j and not %j', async (entry, admitted, refused) => {
    const policy = await policyOf({ hosts: [entry] });
    const allowed = [...admitted, ...refused].filter((host) => judge(policy, { ...ACTION, host }).decision === 'allow');
    expect(allowed).toEqual(admitted);
  });

  test('following a hint allows the action', async () => {
    const action = { ...ACTION, actor: 'agent', effect: 'destroy', resource: 'a: b, #c' };
    const [rule] = /\{.*\}/.exec(judge(await policyOf({}), action).hint);
    const { policy } = await loadCharter({ cwd: scratch({ 'writ.yaml': `policy: {rules: [${rule}]}` }) });
    expect(judge(policy, action).decision).toBe('allow');
  });
});

describe('rules', () => {
  test.each([
    [{ deny: 'github pr merge' }, {}, true],
    [{ deny: 'github pr' }, {}, false],
    [{ deny: 'github *' }, {}, true],
    [{ deny: 'git *' }, {}, false],
    [{ deny: '* merge' }, {}, true],
    [{ deny: 'github  pr merge *' }, {}, true],
    [{ deny: ['git push', 'github pr *'] }, {}, true],
    [{ deny: 'git merge' }, { aliases: ['git merge'] }, true],
    [{ deny: 'command run' }, { spelled: 'command run' }, true],
    [{ deny: '*', actor: 'agent' }, {}, false],
    [{ deny: '*', resource: 'acme/prod-*' }, { resource: 'ACME/Prod-web' }, true],
    [{ deny: '*', resource: 'acme/prod-*' }, { resource: 'acme/dev' }, false],
    [{ deny: '*', resource: 'prod/*' }, { resource: 'prod/default/Pod/web' }, true],
    [{ deny: '*', resource: ['a', '**/.env'] }, { resource: '.env' }, true],
    [{ deny: '*', resource: 'ab*ba' }, { resource: 'aba' }, false],
    [{ deny: '*', if: "capability == 'ship' && action == 'github pr merge' && effect == 'write'" }, {}, true],
    [{ deny: '*', if: 'params.number > 5' }, { params: { number: 3 } }, false],
  ])('%j meeting %j matches: %s', async (rule, action, matches) => {
    expect(await decide({ rules: [rule] }, action)).toBe(matches ? 'deny' : 'allow');
  });

  test('the strictest matching rule wins, in any order and from any file', async () => {
    const order = ['allow', 'ask', 'deny'];
    for (const [a, b] of order.flatMap((first) => order.map((second) => [first, second]))) {
      const policy = await policyOf({ rules: [{ [a]: 'github *' }] }, { rules: [{ [b]: '*' }] });
      expect(judge(policy, ACTION).decision).toBe(order[Math.max(order.indexOf(a), order.indexOf(b))]);
    }
  });

  test('a rule that names the action replaces the table, and one that names its spelling only tightens', async () => {
    const action = { actor: 'agent', effect: 'destroy', program: 'gh', spelled: 'command run' };
    expect(await decide({ rules: [{ allow: 'github pr merge' }] }, action)).toBe('allow');
    expect(await decide({ rules: [{ ask: 'github pr merge' }] }, action)).toBe('ask');
    expect(await decide({ rules: [{ allow: 'command run' }] }, action)).toBe('deny');
    expect(await decide({ rules: [{ ask: 'command run' }] }, action)).toBe('deny');
    expect(await decide({ rules: [{ ask: 'command run' }, { allow: 'github *' }] }, action)).toBe('ask');
  });

  test.each([
    [{ resource: 'docs/*' }, {}],
    [{ resource: 'docs/*' }, { resource: 'docs/../src' }],
    [{ if: "resource == 'a'" }, {}],
    [{ if: 'params.force' }, { params: {} }],
    [{ if: 'params.force' }, { params: { force: 'yes' } }],
  ])('%j in doubt about %j fails safe, but not before the run', async (condition, facts) => {
    const outcomes = async (decision, effect) => {
      const policy = await policyOf({ rules: [{ [decision]: '*', ...condition }] });
      const action = { ...ACTION, actor: 'agent', effect, ...facts };
      return [false, true].map((partial) => judge(policy, { ...action, partial }).decision);
    };
    expect(await outcomes('deny', 'read')).toEqual(['deny', 'allow']);
    expect(await outcomes('ask', 'read')).toEqual(['ask', 'allow']);
    expect(await outcomes('ask', 'destroy')).toEqual(['deny', 'ask']);
    expect(await outcomes('allow', 'destroy')).toEqual(['deny', 'allow']);
  });

  test('before the run, a parameter that is not known yet is not taken to be absent', async () => {
    const rules = [{ deny: '*', if: '!has(params.sha)' }];
    expect(await decide({ rules }, { params: {}, partial: true })).toBe('allow');
    expect(await decide({ rules }, { params: {} })).toBe('deny');
    expect(await decide({ rules: [{ deny: '*', if: "capability == 'ship'" }] }, { partial: true })).toBe('deny');
  });

  test('a verdict names its rule, where that is from, and its reason', async () => {
    const policy = await policyOf({}, { rules: [{ deny: ['git push', 'github pr *'], reason: 'Use the queue' }] });
    expect(judge(policy, { ...ACTION, resource: 'a/b' })).toEqual({
      decision: 'deny',
      reason:
        'github pr merge on a/b is denied by the rule "deny: github pr *" (pack team, pack.yaml:1): Use the queue',
      hint: expect.stringContaining('team/pack.yaml'),
    });
    expect(ruleNames(policy)).toMatchObject([
      { pattern: 'git push', position: { line: 1 } },
      { pattern: 'github pr *' },
    ]);
  });
});

test('packs add to the lists, and the strictest stated default holds', async () => {
  const policy = await policyOf(
    { programs: ['make'], defaults: { agent: { write: 'allow', read: 'ask' } } },
    { programs: ['npm', 'make'], hosts: [], defaults: { agent: { write: 'deny', read: 'allow' } } },
  );
  expect(policy).toMatchObject({
    programs: ['npm', 'make'],
    hosts: [],
    defaults: { agent: { write: 'deny', read: 'ask' } },
  });
});

test('stricter keeps the stricter verdict, or the first of two equals', () => {
  const [allow, ask, again] = ['allow', 'ask', 'ask'].map((decision, index) => ({ decision, reason: `${index}` }));
  expect([stricter(allow, ask), stricter(ask, allow), stricter(ask, again)]).toEqual([ask, ask, ask]);
});
