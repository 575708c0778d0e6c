import fc from 'fast-check';
import { expect, test } from 'vitest';
import { judge } from '../src/index.ts';

const ORDER = ['allow', 'ask', 'deny'];
const one = fc.constantFrom;
const some = <T>(...values: T[]) => fc.subarray(values, { minLength: 1 });
const decision = one(...ORDER);
const people = some('sre', 'ops-1', 'dev-1');
const effects = fc.record({ read: decision, write: decision, destroy: decision }, { requiredKeys: [] });
const rule = fc.record(
  {
    decision,
    patterns: some('*', 'git *', 'git push', 'command run', '* delete'),
    origin: fc.constant('floor'),
    position: fc.constant({ file: 'policy.yaml', line: 1, column: 1 }),
    resources: some('prod/*', 'dev/*'),
    actor: one('person', 'agent'),
    if: one("effect != 'read'", 'params.force', "'sre' in groups", "by == 'dev-1'"),
    approvers: people,
    approvals: fc.integer({ min: 1, max: 3 }),
    override: people,
  },
  { requiredKeys: ['decision', 'patterns', 'origin', 'position'] },
);
const rules = fc.record(
  {
    rules: fc.array(rule, { maxLength: 4 }),
    defaults: fc.record({ person: effects, agent: effects }),
    file: fc.constant('policy.yaml'),
    edition: one(1, 2),
    groups: fc.record({ sre: some('ops-1', 'dev-1') }),
    programs: some('npm', 'git'),
    hosts: some('a.example', 'b.example'),
  },
  { requiredKeys: ['rules', 'defaults', 'file'] },
);
const action = fc.record(
  {
    name: one('git push', 'command run', 'github repo delete'),
    effect: one('read', 'write', 'destroy'),
    actor: one('person', 'agent'),
    capability: fc.constant('ship'),
    resource: one('prod/a', 'dev/a'),
    spelled: fc.constant('command run'),
    program: one('npm', 'git', 'sh'),
    host: one('a.example', 'c.example'),
    params: fc.record({ force: fc.boolean() }),
    by: one('ops-1', 'dev-1'),
    overrides: fc.constant([{ by: 'ops-1', reason: 'outage' }]),
    raw: fc.boolean(),
    contained: fc.boolean(),
    partial: fc.boolean(),
    rulesOnly: fc.boolean(),
  },
  { requiredKeys: ['name', 'effect', 'actor', 'capability'] },
);

test('adding a floor never makes a verdict weaker, and drops no approver', () => {
  const seen = new Set<string>();
  const property = fc.property(
    rules,
    fc.array(rules, { maxLength: 2 }),
    rules,
    fc.nat(2),
    action,
    (own, floors, added, at, asked) => {
      const before = judge({ ...own, floors }, asked);
      const after = judge({ ...own, floors: floors.toSpliced(at, 0, added) }, asked);
      const rank = ({ decision }) => ORDER.indexOf(decision);
      expect(rank(after)).toBeGreaterThanOrEqual(rank(before));
      expect(rank(after.atWorst ?? after)).toBeGreaterThanOrEqual(rank(before.atWorst ?? before));
      if (before.decision === 'ask' && after.decision === 'ask')
        expect(after.approvers ?? []).toEqual(expect.arrayContaining([...(before.approvers ?? [])]));
      seen.add(`${before.decision} ${after.decision}`);
    },
  );
  fc.assert(property, { seed: 17, numRuns: 1000 });
  expect(seen.size).toBe(6);
});
