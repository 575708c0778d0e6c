import { expect, test } from 'vitest';
import { resolveModel } from '../../src/registry/models.ts';
import { chooseByRecord } from '../../src/workers/agents/choice/auto.ts';

const record = (agent, passed, judged, capability = 'fix') =>
  Array.from({ length: judged }, (_, index) => ({ agent, capability, passed: index < passed }));

test.each([
  ['a long good record over a short perfect one', [...record('a', 10, 10), ...record('b', 95, 100)], 'b'],
  ['a good record over too short a one', [...record('a', 9, 9), ...record('b', 19, 20)], 'b'],
  ['the earlier of two equal records', [...record('b', 8, 10), ...record('a', 8, 10)], 'a'],
  [
    'an eligible agent over a better one that is not',
    [...record('c', 50, 50), ...record('a', 1, 10), ...record('b', 5, 10)],
    'b',
  ],
])('auto prefers %s', (_, outcomes, agent) => {
  expect(chooseByRecord(['a', 'b'], outcomes, 'fix')).toMatchObject({ agent, reason: 'best_record' });
});

test.each([
  ['leaves a poor record for an untried agent', record('a', 0, 99), 'b', 'exploring'],
  ['leaves a poor record for a short good one', [...record('a', 9, 9), ...record('b', 2, 10)], 'a', 'exploring'],
  ['moves on after early failures', record('a', 0, 2), 'b', 'insufficient_signal'],
  ['says so when every record is poor', [...record('a', 0, 99), ...record('b', 9, 99)], 'b', 'poor_record'],
  ["reads the project's outcomes when these are few", record('b', 30, 30, 'other'), 'b', 'best_record'],
  [
    "puts the capability's outcomes first once there are enough",
    [...record('a', 300, 300, 'other'), ...record('a', 1, 10), ...record('b', 8, 10)],
    'b',
    'best_record',
  ],
])('auto %s', (_, outcomes, agent, reason) => {
  expect(chooseByRecord(['a', 'b'], outcomes, 'fix')).toMatchObject({ agent, reason });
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
