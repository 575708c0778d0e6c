import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratch } from '@writ/testbed';
import { standInIssuer } from '@writ/testbed/issuers';
import { expect, onTestFinished, test, vi } from 'vitest';
import { client, served } from './served.ts';

const CHARTER = `
groups: {leads: [lead@example.com]}
access: {viewer: staff, operator: [dev@example.com], approver: [leads, sre]}
`;
const person = (name, groups = []) => ({ email: `${name}@example.com`, email_verified: true, groups });

async function withIssuer(variables = {}, files = {}) {
  const issuer = await standInIssuer();
  const env = {
    WRIT_OIDC_ISSUER: issuer.url,
    WRIT_OIDC_CLIENT_ID: 'writ',
    WRIT_OIDC_CLIENT_SECRET: 'dummy',
    ...variables,
  };
  const server = await served({ 'writ.yaml': CHARTER, ...files }, { env });
  const stranger = client(server.url, undefined);
  const comeBack = async (claims, signing = {}) => {
    const { url, attempt } = (await stranger.post('/auth/begin')).data;
    return { attempt, query: await issuer.authorize(url, claims, signing) };
  };
  const finish = (returned) => stranger.post('/auth/finish', returned);
  const signIn = async (claims) => client(server.url, (await finish(await comeBack(claims))).data.token);
  return { ...server, issuer, stranger, comeBack, finish, signIn };
}

const passHours = (hours) => {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + hours * 3_600_000, shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
};

test("a person has the highest role that today's charter gives their address or a group", async () => {
  const { signIn, comeBack, finish, dir } = await withIssuer();
  const people = [person('a', ['staff']), person('DEV', ['staff']), person('lead'), person('b', ['staff', 'sre'])];
  const sessions = await Promise.all(people.map(signIn));
  const roles = () => Promise.all(sessions.map(async ({ get }) => (await get('/api/me')).data?.role));
  expect(await roles()).toEqual(['viewer', 'operator', 'approver', 'approver']);
  expect(await finish(await comeBack(person('outsider', ['sales'])))).toMatchObject({
    status: 403,
    error: { message: 'outsider@example.com has no role on this server', hint: expect.stringContaining('(sales)') },
  });

  writeFileSync(join(dir, 'writ.yaml'), 'access: {viewer: sre}');
  expect(await roles()).toEqual([undefined, undefined, undefined, 'viewer']);
  writeFileSync(join(dir, 'writ.yaml'), 'access: {viewer: sre, private-word: 1}');
  const refusal = await sessions[3].get('/api/me');
  expect(refusal).toMatchObject({
    status: 503,
    error: { message: expect.stringContaining('cannot read its charter') },
  });
  expect(JSON.stringify(refusal)).not.toContain('private-word');
});

test("the issuer's groups count for approvals, and cannot add to a floor's", async () => {
  const floor = join(scratch({ 'floor.yaml': 'groups: {leads: [lead@example.com]}' }), 'floor.yaml');
  const asks = 'steps:\n  - {approve: Go on?, approvers: [sre]}\n';
  const { signIn, comeBack, finish } = await withIssuer({ WRIT_POLICY: floor }, { 'capabilities/asks.yaml': asks });
  expect((await finish(await comeBack(person('founder', ['leads'])))).status).toBe(403);

  const [dev, lead, sre] = await Promise.all([person('dev'), person('lead'), person('ops', ['sre'])].map(signIn));
  const { id, by } = await dev.start({ capability: 'asks' }, 'waiting');
  expect(by).toBe('dev@example.com');
  expect((await dev.post(`/api/runs/${id}/approve`)).error.message).toMatch(/^dev@example.com has the role operator/);
  expect((await lead.post(`/api/runs/${id}/approve`)).error.code).toBe('denied');
  await sre.post(`/api/runs/${id}/approve`);
  await dev.reaches(id, 'succeeded');
});

test('a reply of the issuer that is not to be trusted starts no session, and says why', async () => {
  const { comeBack, finish, writ } = await withIssuer();
  const lead = person('lead');
  const cases = [
    [await comeBack(lead, { wrongKey: true }), 401, /cannot be trusted: .*signature/],
    [await comeBack({ ...lead, aud: 'another' }), 401, /cannot be trusted: .*audience/],
    [await comeBack({ ...lead, exp: 1000 }), 401, /cannot be trusted: .*expiration/],
    [await comeBack({ ...lead, nonce: 'old' }), 401, /cannot be trusted: .*nonce/],
    [await comeBack({ ...lead, email_verified: false }), 403, /no verified email address/],
    [{ ...(await comeBack(lead)), attempt: (await comeBack(lead)).attempt }, 401, /not begun in this browser tab/],
    [{ query: 7 }, 400, /takes "query" and "attempt"/],
  ] as const;
  for (const [returned, status, message] of cases)
    expect(await finish(returned)).toMatchObject({ status, error: { message: expect.stringMatching(message) } });
  const declined = await comeBack(lead);
  declined.query = declined.query.replace(/code=[^&]+/, 'error=access_denied');
  expect((await finish(declined)).error.message).toBe('the issuer refused the sign-in: access_denied');
  expect((await writ.tokens.list()).data.sessions).toBeUndefined();
});

test('a sign-in counts once, even at an issuer that would take its code again', async () => {
  const { comeBack, finish, writ } = await withIssuer();
  const returned = await comeBack(person('lead'));
  const racing = await Promise.all([finish(returned), finish(returned)]);
  expect(racing.map(({ status }) => status).sort()).toEqual([200, 401]);
  expect((await finish(returned)).error.message).toBe('this sign-in has already been used');
  expect((await writ.tokens.list()).data.sessions).toMatchObject([{ name: 'lead@example.com', role: 'approver' }]);
});

test('a session ends by signing out, by revoking its name, and after twelve hours', async () => {
  const { signIn, writ } = await withIssuer();
  const [out, stays, revoked] = await Promise.all([person('lead'), person('lead'), person('dev')].map(signIn));
  await out.post('/auth/sign-out');
  expect((await writ.tokens.revoke({ name: 'Dev@example.com' })).ok).toBe(true);
  for (const { get } of [out, revoked])
    expect(await get('/api/me')).toMatchObject({
      status: 401,
      error: { message: 'the session has ended or was revoked' },
    });
  expect((await stays.get('/api/me')).ok).toBe(true);
  passHours(12.1);
  expect((await stays.get('/api/me')).error.message).toMatch(/^the session expired at /);
});

test('while the issuer is down nobody new gets in, and those who are in stay', async () => {
  const { signIn, issuer, stranger, comeBack, finish } = await withIssuer();
  const [lead, returned] = [await signIn(person('lead')), await comeBack(person('dev'))];
  issuer.state.isDown = true;
  const message = `the issuer ${issuer.url} cannot be reached: it answered with status 503`;
  for (const reply of [await stranger.post('/auth/begin'), await finish(returned)])
    expect(reply).toMatchObject({ status: 503, error: { message, retryable: true } });
  expect((await lead.get('/api/me')).ok).toBe(true);
  issuer.state.isDown = false;
  expect((await finish(returned)).ok).toBe(true);
});

test('a server does not start with half of the settings, or an issuer without TLS', async () => {
  await expect(withIssuer({ WRIT_OIDC_CLIENT_ID: '' })).rejects.toThrow('signing in also needs WRIT_OIDC_CLIENT_ID');
  await expect(withIssuer({ WRIT_OIDC_ISSUER: 'http://login.invalid' })).rejects.toThrow('not the https URL');
});

test('a token that has expired is refused by name', async () => {
  const { writ, url } = await served();
  expect((await writ.tokens.create({ name: 'ci', role: 'viewer', expires: 'soon' })).error.code).toBe('invalid');
  const { token, expiresAt } = (await writ.tokens.create({ name: 'ci', role: 'viewer', expires: '1h' })).data;
  expect((await client(url, token).get('/api/me')).ok).toBe(true);
  passHours(1.1);
  expect(await client(url, token).get('/api/me')).toMatchObject({
    status: 401,
    error: { message: `the token ci expired at ${expiresAt}` },
  });
});
