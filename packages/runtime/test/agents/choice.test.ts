import { expect, test } from 'vitest';
import { resolveModel } from '../../src/registry/models.ts';
import { chooseByRecord } from '../../src/workers/agents/choice/auto.ts';

const record = (agent, passed, judged) =>
  Array.from({ length: judged }, (_, index) => ({ agent, passed: index < passed }));

test.each([
  ['a long good record over a short perfect one', [...record('a', 10, 10), ...record('b', 95, 100)], 'b'],
  ['a poor record over too short a one', [...record('a', 9, 9), ...record('b', 2, 10)], 'b'],
  ['the earlier of two equal records', [...record('b', 8, 10), ...record('a', 8, 10)], 'a'],
  ['an eligible agent over a better one that is not', [...record('c', 50, 50), ...record('b', 5, 10)], 'b'],
])('auto prefers %s', (_, outcomes, agent) => {
  expect(chooseByRecord(['a', 'b'], outcomes)).toMatchObject({ agent, reason: 'best_record' });
});

const families = [
  { name: 'red', match: ['red-*'], fast: 'red-small' },
  { name: 'blue', match: ['blue-*'], fast: 'blue-small' },
];

test.each([
  [{ model: 'blue-9', provider: 'red' }, {}, 'host-model', 'blue-9'],
  [{ model: 'odd', provider: 'blue' }, {}, 'same-family-fallback', 'blue-small'],
  [{ model: 'odd' }, {}, 'config-error', null],
  [{ provider: 'green' }, { crossFamilyFallback: true }, 'tier-default', 'red-small'],
  [{}, {}, 'tier-default', 'red-small'],
  [{}, { default: undefined }, 'config-error', null],
])('the wish %j under %j resolves as %s', (wish, settings, source, model) => {
  const catalogue = { families, default: 'red', crossFamilyFallback: false, ...settings };
  expect(resolveModel(catalogue, { ...wish, tier: 'fast' })).toMatchObject({ source, model });
});
