import { generateKeyPairSync, verify } from 'node:crypto';
import { loopback } from '@writ/testbed';
import { describe, expect, test } from 'vitest';
import { githubProvider } from '../src/index.ts';
import { client } from './support/client.ts';
import { repo, served } from './support/world.ts';

const tokenOf = async ({ rest }) => (await rest.headers()).authorization.replace('Bearer ', '');

// These tests only work out addresses. They send nothing.
test.each(
  [
    [{}, 'https://api.github.com', 'https://api.github.com/graphql', 'github.com', 1000],
    [{ GH_HOST: 'acme.ghe.com' }, 'https://api.acme.ghe.com', 'https://api.acme.ghe.com/graphql', 'acme.ghe.com', 1000],
    [{ GH_HOST: 'git.test' }, 'https://git.test/api/v3', 'https://git.test/api/graphql', 'git.test'],
    [
      { GITHUB_API_URL: 'https://a.test/api/v3/', GH_HOST: 'b.test' },
      'https://a.test/api/v3',
      'https://a.test/api/graphql',
      'a.test',
    ],
    [
      { GITHUB_API_URL: 'http://a.test:81', GITHUB_GRAPHQL_URL: 'http://a.test:81/q' },
      'http://a.test:81',
      'http://a.test:81/q',
      'a.test:81',
    ],
  ].map(([env, rest, graphql, host, interval]) => ({ env, rest, graphql, host, interval })),
)('$env leads REST, GraphQL and gh to $host', async ({ env, ...expected }) => {
  const { rest, graphql, env: gh } = await client({ GH_TOKEN: 'token', ...env }).connect();
  expect({ rest: rest.url, graphql: graphql.url, host: gh.GH_HOST, interval: rest.limits.writeIntervalMs }).toEqual(
    expected,
  );
});

test.each([
  ['github.com', 'https://uploads.github.com'],
  ['acme.ghe.com', 'https://uploads.acme.ghe.com'],
  ['git.test', 'https://git.test/api/uploads'],
])('%s takes uploads at %s', async (GH_HOST, uploads) => {
  expect((await client({ GH_TOKEN: 'token', GH_HOST }).connect()).rest.servers).toEqual({ uploads });
});

test.each([
  [{ GH_TOKEN: 'first', GITHUB_TOKEN: 'second' }, 'first'],
  [{ GH_TOKEN: '', GITHUB_TOKEN: 'second\n', GH_ENTERPRISE_TOKEN: 'server' }, 'second'],
  [{ GH_HOST: 'git.test', GH_TOKEN: 'first', GH_ENTERPRISE_TOKEN: 'server' }, 'server'],
])('%j gives the token %s, marked as secret', async (env, token) => {
  const github = client(env);
  expect(await tokenOf(await github.connect())).toBe(token);
  expect(Object.values(github.secrets)).toEqual([token]);
  expect(githubProvider.secretVariables).toEqual(expect.arrayContaining(Object.keys(github.secrets)));
});

test.each([
  [{}, 'credential_missing', /for github.com/],
  [{ GITHUB_APP_ID: '1' }, 'credential_missing', /no private key/],
  [{ GITHUB_APP_ID: '1', GITHUB_APP_PRIVATE_KEY: 'junk' }, 'invalid', /PEM/],
  [{ GH_TOKEN: 'two words' }, 'invalid', /^GH_TOKEN holds/],
  [{ GITHUB_API_URL: 'https://me:pw@a.test' }, 'invalid', /^GITHUB_API_URL is not a plain http or https address$/],
  [{ GH_HOST: 'https://a.test' }, 'invalid', /GH_HOST/],
])('%j is refused as %s', async (env, code, message) => {
  await expect(client(env).connect()).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
});

test("gh's login and an app's key are hidden from sandboxed programs", () => {
  const paths = githubProvider.secretPaths({ HOME: '/home/a', GITHUB_APP_PRIVATE_KEY_FILE: '/keys/app.pem' });
  expect(paths).toEqual(['/home/a/.config/gh', '/keys/app.pem']);
});

test("an app's key is exchanged for one token, which is renewed before it expires", async () => {
  const { publicKey, privateKey } = generateKeyPairSync('rsa', { modulusLength: 1024 });
  let [now, issued] = [0, 0];
  const server = await loopback(({ path, headers }) => {
    if (!path.startsWith('/app/')) return { body: { seen: headers.authorization } };
    const [head, claims, signature] = headers.authorization.slice(7).split('.');
    const signed = verify('sha256', Buffer.from(`${head}.${claims}`), publicKey, Buffer.from(signature, 'base64url'));
    if (!signed || JSON.parse(Buffer.from(claims, 'base64url')).iss !== '12') return { status: 401 };
    if (path === '/app/installations') return { body: [{ id: 5 }] };
    return { body: { token: `token-${++issued}`, expires_at: new Date(now + 3_600_000).toISOString() } };
  });
  const github = client(
    { GITHUB_API_URL: server.url, GITHUB_APP_ID: '12', GITHUB_APP_PRIVATE_KEY_FILE: 'app.pem' },
    { now: () => now, readFile: async () => privateKey.export({ type: 'pkcs1', format: 'pem' }) },
  );
  const seen = async () => (await github.run('repo view', { repo })).seen;
  expect([await seen(), await seen()]).toEqual(['Bearer token-1', 'Bearer token-1']);
  now = 56 * 60_000;
  expect(await Promise.all([seen(), seen()])).toEqual(['Bearer token-2', 'Bearer token-2']);
  expect(github.secrets.GITHUB_APP_TOKEN).toBe('token-2');
});

describe('a reply that is not a success', () => {
  const comment = ['issue comment', { repo, number: 1, body: 'Hello' }];

  test('403 with Retry-After, then 201, is one comment', async () => {
    const replies = [
      { status: 403, headers: { 'retry-after': '0' } },
      { status: 201, body: { id: 1 } },
    ];
    const github = await served(() => replies.shift());
    expect(await github.run(...comment)).toEqual({ id: 1 });
    expect(github.requests).toHaveLength(2);
  });

  test.each([
    [403, { message: 'Resource not accessible' }, 'forbidden', 'Resource not accessible'],
    [
      422,
      { message: 'Validation Failed', errors: [{ field: 'body', code: 'too_long' }] },
      'unprocessable',
      'Validation Failed: body too long',
    ],
    [404, { message: 'Not Found' }, 'not_found', 'may not see it'],
    [502, {}, 'server_error', '502'],
  ])("%i fails in GitHub's words, and is not sent again", async (status, body, code, words) => {
    const github = await served(() => ({ status, body }));
    await expect(github.run(...comment)).rejects.toMatchObject({ code, message: expect.stringContaining(words) });
    expect(github.requests).toHaveLength(1);
  });

  test('a GraphQL 200 with errors fails', async () => {
    const errors = [{ type: 'NOT_FOUND', message: 'Could not resolve' }];
    const github = await served(() => ({ body: { data: { repository: null }, errors } }));
    await expect(github.run('repo summary', { repo })).rejects.toMatchObject({ code: 'not_found' });
  });

  const spent = { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': '100' };
  test.each([
    ['the primary limit', 403, spent, {}, 61_000],
    ['the GraphQL limit', 200, spent, { errors: [{ type: 'RATE_LIMITED' }] }, 61_000],
    ['a secondary limit', 403, {}, { message: 'You have exceeded a secondary rate limit.' }, 60_000],
    [
      'a secondary limit in a 200',
      200,
      {},
      { errors: [{ message: 'You have exceeded a secondary rate limit' }] },
      60_000,
    ],
    ['a mistake in a query of the limit', 200, {}, { errors: [{ message: 'No field x on RateLimit' }] }, undefined],
    ['a secondary limit with a time', 429, { 'retry-after': '7' }, {}, 7000],
    ['a plain refusal', 403, { 'x-ratelimit-remaining': '9' }, { message: 'Forbidden' }, undefined],
    ['the last success before the limit', 201, spent, {}, undefined],
  ])('pauses for as long as %s asks', async (_, status, headers, body, pause) => {
    const { rest } = await client({ GH_TOKEN: 'token' }).connect();
    expect(rest.limits.pauseMs({ status, headers, body }, 40_000)).toBe(pause);
  });

  test('the pause doubles while a secondary limit keeps coming back', async () => {
    const { rest } = await client({ GH_TOKEN: 'token' }).connect();
    const pauseAt = (minute) => rest.limits.pauseMs({ status: 429, headers: {}, body: {} }, minute * 60_000) / 60_000;
    expect([0, 0.1, 1, 3, 30].map(pauseAt)).toEqual([1, 1, 2, 4, 1]);
  });
});

test("GitHub's words for a time-out say that it broke down, and a refusal's do not", async () => {
  const { graphql } = await client({ GH_TOKEN: 'token' }).connect();
  const messages = [
    'Something went wrong while executing your query.',
    "We couldn't respond to your request in time.",
    'No such field',
  ];
  expect(messages.map(graphql.brokeDown)).toEqual([true, true, false]);
});
