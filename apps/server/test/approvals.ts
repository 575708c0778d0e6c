// Named approvers, a plan's approval and an override, as callers of a server meet them. A cluster's tests run it too.
import { loopback } from '@writ/testbed';
import { expect } from 'vitest';
import { client } from './served.ts';

export const FROZEN = `
groups: {sre: [ops-1, ops-2, ops-3], oncall: [ops-1]}
policy:
  rules:
    - {ask: http put, approvers: [sre], approvals: 2}
    - {deny: http put, override: [oncall], reason: Frozen}
`;

/** `writ` makes tokens for a project whose charter is `FROZEN`. The two approvals are given at `first` and `second`. */
export async function deployDuringFreeze(writ, first: string, second = first) {
  const as = async (name, url = first) =>
    client(url, (await writ.tokens.create({ name, role: 'approver' })).data.token);
  const [developer, oncall, one, two] = [
    await as('dev-1'),
    await as('ops-1'),
    await as('ops-2'),
    await as('ops-3', second),
  ];
  const platform = await loopback(() => ({ status: 200 }));
  const text = `steps: [{provider: http, args: put ${platform.url}/a}, {provider: http, args: put ${platform.url}/b}]`;
  const override = 'checkout is down';

  const denied = await developer.start({ text, override, yes: true }, 'failed');
  expect(denied.error).toMatchObject({ code: 'denied', hint: expect.stringContaining('dev-1 is not among them') });
  await oncall.post(`/api/runs/${denied.id}/resume`, { override });
  await oncall.reaches(denied.id, 'waiting');

  const { id, ahead } = await oncall.start({ text, override, yes: true }, 'waiting');
  const approve = (person, more = {}) =>
    person.post(`/api/runs/${id}/approve`, { plan: true, digest: ahead.digest, ...more });
  expect(await approve(oncall)).toMatchObject({
    status: 403,
    error: { message: expect.stringContaining('they started the run') },
  });
  expect(await approve(developer)).toMatchObject({
    status: 403,
    error: { message: expect.stringContaining('its approvers are sre') },
  });
  expect((await approve(developer, { by: 'ops-2', groups: ['sre'] })).status).toBe(400);
  expect((await approve(one, { digest: 'another' })).status).toBe(409);

  const half = { status: 'waiting', waiting: [{ approvers: [{ approvedBy: ['ops-2'], missing: 1 }] }] };
  for (const _ of ['counts', 'counts no more']) {
    // A quick worker has the run waiting again by the time of the reply.
    expect([undefined, 'waiting']).toContain((await approve(one)).error?.code);
    await expect.poll(async () => (await two.get(`/api/runs/${id}`)).data, { timeout: 50_000 }).toMatchObject(half);
  }
  expect(platform.requests).toEqual([]);

  await approve(two);
  await two.reaches(id, 'succeeded');
  expect(platform.requests.map(({ path }) => path)).toEqual(['/a', '/b']);
  const began = (await Array.fromAsync(writ.events({ run: id }))).filter(({ type }) => type === 'action.began');
  const recorded = { approvedBy: 'ops-2, ops-3', overridden: [{ by: 'ops-1', reason: override }] };
  expect(began).toMatchObject([recorded, recorded]);
}
