// A stand-in issuer on loopback: for a CI system's, which cannot run here, and for replies that no real one would give.
import { randomUUID } from 'node:crypto';
import { exportJWK, generateKeyPair, SignJWT } from 'jose';
import { loopback, type Received, type Reply } from '../server.ts';

type Claims = Record<string, unknown>;
type Signing = { /** Signs with a key that the issuer has not published. */ readonly wrongKey?: boolean };

const [own, other] = await Promise.all([generateKeyPair('RS256'), generateKeyPair('RS256')]);
const keys = [{ ...(await exportJWK(own.publicKey)), kid: 'one', alg: 'RS256', use: 'sig' }];

/** It closes when the test ends. */
export async function standInIssuer() {
  const jobs = new Map<string, Claims>();
  const codes = new Map<string, string>();
  const state = { isDown: false };

  const routes: Record<string, (request: Received) => Reply | Promise<Reply>> = {
    '/.well-known/openid-configuration': () => ({
      body: {
        issuer: url,
        jwks_uri: `${url}/keys`,
        authorization_endpoint: `${url}/authorize`,
        token_endpoint: `${url}/token`,
      },
    }),
    '/keys': () => ({ body: { keys } }),
    // It takes a code any number of times, so that refusing a replay is left to the client.
    '/token': ({ body }) => {
      const id_token = codes.get(new URLSearchParams(String(body)).get('code') ?? '');
      if (!id_token) return { status: 400, body: { error: 'invalid_grant' } };
      return { body: { id_token, access_token: 'unused', token_type: 'bearer' } };
    },
    '/job-token': async ({ headers, query }) => {
      const claims = jobs.get(headers.authorization?.replace(/^bearer /i, '') ?? '');
      return claims ? { body: { value: await sign({ aud: query.audience, ...claims }) } } : { status: 401, body: {} };
    },
  };
  const { url, requests } = await loopback((request) =>
    state.isDown ? { status: 503, body: 'down' } : (routes[request.path]?.(request) ?? { status: 404, body: {} }),
  );

  /** A token that lasts five minutes, unless the claims say otherwise. */
  function sign(claims: Claims, { wrongKey }: Signing = {}): Promise<string> {
    const now = Math.floor(Date.now() / 1000);
    return new SignJWT({ iss: url, sub: 'job', iat: now, exp: now + 300, ...claims })
      .setProtectedHeader({ alg: 'RS256', kid: 'one' })
      .sign((wrongKey ? other : own).privateKey);
  }

  return {
    url,
    requests,
    state,
    sign,
    /** The variables by which a GitHub Actions job with `id-token: write` asks for tokens with these claims. */
    jobEnv(claims: Claims) {
      const secret = randomUUID();
      jobs.set(secret, claims);
      return {
        ACTIONS_ID_TOKEN_REQUEST_URL: `${url}/job-token?api-version=2.0`,
        ACTIONS_ID_TOKEN_REQUEST_TOKEN: secret,
      };
    },
    /** The query that a browser comes back with from this authorization URL, once a person with these claims is in. */
    async authorize(address: string, claims: Claims, signing?: Signing) {
      const asked = new URL(address).searchParams;
      const code = randomUUID();
      codes.set(code, await sign({ aud: asked.get('client_id'), nonce: asked.get('nonce'), ...claims }, signing));
      return `?${new URLSearchParams({ code, state: asked.get('state') ?? '' })}`;
    },
  };
}
