import { standInIssuer } from '@writ/testbed/issuers';
import { expect, test } from 'vitest';
import { client, served } from './served.ts';

const JOB = { sub: 'repo:acme/shop:ref:refs/heads/main', aud: 'writ', repository: 'acme/shop', ref: 'refs/heads/main' };

async function withJobs(own = {}) {
  const issuer = await standInIssuer();
  const claims = { repository: 'acme/*', ref: ['refs/heads/main', 'refs/tags/v*'] };
  const workloads = [{ issuer: issuer.url, audience: 'writ', claims, ...own }];
  const server = await served({ 'writ.yaml': JSON.stringify({ access: { workloads } }) });
  const job = async (changes = {}, signing = {}) =>
    client(server.url, await issuer.sign({ ...JOB, ...changes }, signing));
  return { ...server, issuer, job };
}

test('a job whose token has the claims starts runs under its subject', async () => {
  const { job } = await withJobs();
  const { by } = await (await job({ ref: 'refs/tags/v1' })).start({ capability: 'quick' }, 'succeeded');
  expect(by).toBe(`workload:${JOB.sub}`);
});

test('any other token is refused with its reason, and no other issuer is asked for keys', async () => {
  const { job, url } = await withJobs();
  const unlisted = await standInIssuer();
  const [, payload] = (await unlisted.sign(JOB)).split('.');
  const cases = [
    [await job({ exp: 1000 }), 401, /^the identity token expired at 1970-/],
    [await job({ exp: undefined }), 401, /is not valid: missing required "exp"/],
    [await job({}, { wrongKey: true }), 401, /^the identity token was not signed by http/],
    [await job({ aud: 'cloud' }), 401, /^the identity token is for the audience "cloud"$/],
    [await job({ ref: 'refs/pull/7/merge' }), 403, /^no workload admits a job with ref "refs\/pull\/7\/merge"$/],
    [await job({ repository: undefined }), 403, /with repository null$/],
    [client(url, await unlisted.sign(JOB)), 401, /admits no job of the issuer/],
    [client(url, `not.${payload.slice(9)}.one`), 401, /^the token is unknown or revoked$/],
  ] as const;
  for (const [{ get }, status, message] of cases)
    expect(await get('/api/me')).toMatchObject({ status, error: { message: expect.stringMatching(message) } });
  expect(unlisted.requests).toEqual([]);
});

test('a token without a signature is refused', async () => {
  const { issuer, url } = await withJobs();
  const [, payload] = (await issuer.sign(JOB)).split('.');
  const unsigned = `${Buffer.from('{"alg":"none"}').toString('base64url')}.${payload}.`;
  expect((await client(url, unsigned).get('/api/me')).error.message).toMatch(/was not signed by/);
});

test('an issuer that is down refuses jobs only until it is back', async () => {
  const { job, issuer } = await withJobs();
  const { get } = await job();
  issuer.state.isDown = true;
  expect(await get('/api/me')).toMatchObject({
    status: 503,
    error: { message: expect.stringMatching(/cannot be reached/) },
  });
  issuer.state.isDown = false;
  expect((await get('/api/me')).data.role).toBe('operator');
});

test('a job runs under the name of its starter, and answers nothing in that name', async () => {
  const { job } = await withJobs({ role: 'approver', person: 'actor', people: { 'ops-1': 'ops-1@example.com' } });
  const { start, post } = await job({ actor: 'Ops-1' });
  const { id, by } = await start({ capability: 'asks' }, 'waiting');
  expect(by).toBe('ops-1@example.com');
  expect((await post(`/api/runs/${id}/approve`)).error.message).toBe(`the job ${JOB.sub} cannot approve`);
  expect((await post('/api/runs', { capability: 'quick', override: 'now' })).status).toBe(403);
  expect((await (await job({ actor: 'ops-9' })).get('/api/me')).error.message).toMatch(
    /"ops-9", who is not known here/,
  );
  expect((await (await job()).get('/api/me')).error.message).toBe('the identity token has no claim "actor"');
});

test.each([
  [{ claims: {} }, /needs a claim/],
  [{ claims: { repository: '*', aud: 'writ' } }, /needs a claim/],
  [{ audience: undefined }, /audience/],
  [{ issuer: 'http://ci.invalid' }, /an issuer is an https URL/],
  [{ people: {} }, /"people" needs "person"/],
])('a workload with %j is invalid', async (own, message) => {
  await expect(withJobs(own)).rejects.toThrow(message);
});
