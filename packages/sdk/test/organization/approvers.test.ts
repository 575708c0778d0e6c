import { describe, expect, test } from 'vitest';
import { team, WRITE } from './team.ts';

const GROUPS = 'groups: {sre: [ops-1, ops-2, ops-3], oncall: [ops-1], security: [sec-1]}\n';
const rules = (...each: string[]) => `${GROUPS}policy:\n  rules: [${each.join(', ')}]`;
const TWO = '{ask: files write, resource: prod*, approvers: [sre], approvals: 2}';
const FREEZE = '{deny: files write, override: [oncall]}';
const run = 'last';

describe('named approvers', () => {
  test('two of the group who did not start the run must approve, also across a restart', async () => {
    const { writ, later, has } = team(rules(TWO));
    expect((await writ.run({ text: WRITE, by: 'ops-1', yes: true })).error.code).toBe('waiting');
    for (const answer of [writ.approve, writ.reject]) {
      expect((await answer({ run, by: 'ops-1' })).error.message).toMatch(/they started the run/);
      expect((await answer({ run, by: 'dev-1' })).error.message).toMatch(/its approvers are sre/);
      expect((await answer({ run, by: 'sre' })).error.code).toBe('denied');
    }
    const { data } = await writ.approve({ run, by: 'ops-2' });
    expect(data.waiting[0].approvers).toMatchObject([{ approvedBy: ['ops-2'], missing: 1, awaited: ['ops-3'] }]);
    expect((await writ.approve({ run, by: 'ops-2' })).error.message).toMatch(/already approved/);
    expect((await writ.resume({ run, by: 'ops-3', yes: true })).error.code).toBe('waiting');
    expect(has('prod.txt')).toBe(false);

    await writ.close();
    const next = later();
    expect((await next.approve({ run, by: 'ops-3' })).data.status).toBe('succeeded');
    const began = (await Array.fromAsync(next.events({ run }))).filter(({ type }) => type === 'action.began');
    expect(began).toMatchObject([{ approvedBy: 'ops-2, ops-3' }]);
  });

  test('two approvals at the same moment both count', async () => {
    const { writ, later } = team(rules(TWO));
    await writ.run({ text: WRITE, by: 'dev-1' });
    await Promise.all(['ops-1', 'ops-2'].map((by) => later().approve({ run, by })));
    expect((await writ.resume({ run })).data.status).toBe('succeeded');
  });

  test('every matching rule must be met, and a group may come from a sign-in', async () => {
    const { writ } = team(rules('{ask: files *, approvers: [sre]}', '{ask: files write, approvers: [security]}'));
    await writ.run({ text: WRITE, by: 'dev-1' });
    expect((await writ.approve({ run, by: 'ops-1' })).data.status).toBe('waiting');
    expect((await writ.approve({ run, by: 'sec-9', groups: ['security'] })).data.status).toBe('succeeded');
  });

  test('one rejection rejects, and a retry starts the count again', async () => {
    const { writ } = team(rules(TWO));
    await writ.run({ text: WRITE, by: 'dev-1' });
    await writ.approve({ run, by: 'ops-1' });
    expect((await writ.reject({ run, by: 'ops-2', note: 'not today' })).error.message).toMatch(
      /ops-2 rejected.*not today/,
    );
    expect((await writ.resume({ run })).data.waiting[0].approvers[0]).toMatchObject({ approvedBy: [], missing: 2 });
  });

  test('an approval stops counting when its giver leaves the group', async () => {
    const { writ, setFloor, has } = team(rules(TWO));
    await writ.run({ text: WRITE, by: 'dev-1' });
    await writ.approve({ run, by: 'ops-1' });
    setFloor(rules(TWO).replace('[ops-1, ops-2', '[ops-2'));
    expect((await writ.approve({ run, by: 'ops-2' })).data.status).toBe('waiting');
    expect(has('prod.txt')).toBe(false);
    expect((await writ.approve({ run, by: 'ops-3' })).data.status).toBe('succeeded');
  });

  test('a reload voids overrides, and whoever reloads counts as the starter', async () => {
    const { writ } = team(rules(TWO));
    await writ.run({ text: WRITE, by: 'dev-1', override: 'outage' });
    await writ.approve({ run, by: 'ops-2' });
    const { data } = await writ.resume({ run, by: 'ops-1', text: WRITE.replace('v1', 'v2'), yes: true });
    expect(data.overrides).toBeUndefined();
    expect(data.waiting[0].approvers).toMatchObject([{ approvedBy: [], missing: 2, awaited: ['ops-2', 'ops-3'] }]);
    expect((await writ.approve({ run, by: 'ops-1' })).error.code).toBe('denied');
  });

  test('an approve step takes them too, and steps read run.by', async () => {
    const { writ } = team(GROUPS);
    const text = `steps:
  - {id: ok, approve: "Ship for \${run.by}?", approvers: sre, approvals: 2, selfApprove: true}
outputs: {by: "\${steps.ok.output.by}"}`;
    expect((await writ.run({ text, by: 'ops-1' })).error.message).toBe('Ship for ops-1?');
    expect((await writ.approve({ run, by: 'dev-1' })).error.code).toBe('denied');
    await writ.approve({ run, by: 'ops-1' });
    expect((await writ.approve({ run, by: 'ops-2' })).data.outputs).toEqual({ by: 'ops-1, ops-2' });
  });
});

describe('override', () => {
  test('only those listed pass the rule, and the record says who and why', async () => {
    const { writ } = team(rules(FREEZE));
    const override = 'outage 12';
    expect((await writ.run({ text: WRITE, by: 'ops-1', actor: 'agent', override })).error.message).toMatch(
      /agent cannot/,
    );
    expect((await writ.run({ text: WRITE, by: 'ops-1', override: ' ' })).error.code).toBe('invalid');
    expect((await writ.run({ text: WRITE, by: 'ops-2', override })).error.hint).toMatch(/ops-2 is not among them/);
    expect((await writ.resume({ run, by: 'ops-1' })).error.code).toBe('denied');
    expect((await writ.resume({ run, by: 'ops-1', override })).data.status).toBe('succeeded');
    const began = (await Array.fromAsync(writ.events({ run }))).find(({ type }) => type === 'action.began');
    expect(began.overridden).toMatchObject([{ by: 'ops-1', reason: override, rule: expect.stringContaining('deny') }]);
  });

  test('it lasts through a wait, and passes no other rule', async () => {
    const { writ, later } = team(rules(FREEZE, '{ask: files write, approvers: [sre]}'));
    expect((await writ.run({ text: WRITE, by: 'ops-1', override: 'outage' })).error.code).toBe('waiting');
    expect((await later().approve({ run, by: 'ops-2' })).data.status).toBe('succeeded');
  });
});

test('a simulation takes the starter, the time, approvers and an override', async () => {
  const weekend = `{deny: files write, if: "now.getDayOfWeek('UTC') in [0, 6] && !('security' in groups)", override: [oncall]}`;
  const { writ } = team(rules(TWO, weekend));
  const status = async (more: object) => (await writ.simulate({ text: WRITE, ...more }, () => undefined)).data.status;
  const [saturday, monday] = ['2030-01-05T10:00:00Z', '2030-01-07T10:00:00Z'];
  const approvedBy = ['ops-2', 'ops-3'];
  expect(await status({ at: monday, approvedBy })).toBe('succeeded');
  expect(await status({ at: monday, approvedBy, by: 'ops-2', yes: true })).toBe('waiting');
  expect(await status({ at: saturday, approvedBy })).toBe('failed');
  expect(await status({ at: saturday, approvedBy, by: 'sec-1' })).toBe('succeeded');
  expect(await status({ at: saturday, approvedBy, by: 'ops-1', override: 'outage' })).toBe('succeeded');
});
