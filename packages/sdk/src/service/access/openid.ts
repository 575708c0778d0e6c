import { sha256, WritError } from '@writ/kernel';
import * as oidc from 'openid-client';
import { discover, reasonOf, unreachable } from './discovery.ts';
import { nameOf, type SignedIn } from './roles.ts';
import type { IssuerSettings } from './settings.ts';

// An attempt is a PKCE verifier, which only the browser keeps. The state and the nonce follow from it. So beginning
// stores nothing, and the issuer's reply is of use only in the browser that asked for it.
const stateOf = (attempt: string) => sha256(`state ${attempt}`);
const nonceOf = (attempt: string) => sha256(`nonce ${attempt}`);

/** Where to send a browser that wants to sign in. */
export async function beginAttempt(settings: IssuerSettings, callback: string) {
  const config = await configure(settings);
  const attempt = oidc.randomPKCECodeVerifier();
  // Some issuers refuse a scope that they do not know.
  const hasGroups = config.serverMetadata().scopes_supported?.includes('groups');
  const url = oidc.buildAuthorizationUrl(config, {
    redirect_uri: callback,
    scope: settings.scopes ?? `openid email profile${hasGroups ? ' groups' : ''}`,
    state: stateOf(attempt),
    nonce: nonceOf(attempt),
    code_challenge: await oidc.calculatePKCECodeChallenge(attempt),
    code_challenge_method: 'S256',
  });
  return { url: url.href, attempt };
}

/** Who the issuer says has signed in. */
export async function finishAttempt(settings: IssuerSettings, returnedTo: URL, attempt: string): Promise<SignedIn> {
  if (returnedTo.searchParams.get('state') !== stateOf(attempt))
    throw new WritError('unauthorized', 'this sign-in was not begun in this browser tab', { hint: 'Sign in again.' });
  const claims = await claimsOf(settings, await configure(settings), returnedTo, attempt).catch((error) => {
    throw refusalOf(settings.issuer, error);
  });
  const { email, email_verified: verified, [settings.groupsClaim]: groups = [] } = claims;
  if (typeof email !== 'string' || !/^[^\s@:\p{C}]+@[^\s@:\p{C}]+$/u.test(email) || String(verified) !== 'true') {
    throw new WritError('forbidden', 'the issuer gave no verified email address for you', {
      hint: 'Verify your address there. The issuer must send the claims "email" and "email_verified".',
    });
  }
  return { name: nameOf(email), groups: [groups].flat().filter((group) => typeof group === 'string') };
}

function configure({ issuer, clientId, clientSecret }: IssuerSettings) {
  const auth: oidc.ClientAuth = (server, ...rest) => {
    const takesPost = server.token_endpoint_auth_methods_supported?.includes('client_secret_post') ?? true;
    return (takesPost ? oidc.ClientSecretPost : oidc.ClientSecretBasic)(clientSecret)(server, ...rest);
  };
  return discover(issuer, clientId, auth);
}

/** Some issuers leave the address or the groups out of the ID token, and give them only when asked. */
async function claimsOf({ groupsClaim }: IssuerSettings, config: oidc.Configuration, returnedTo: URL, attempt: string) {
  const checks = { pkceCodeVerifier: attempt, expectedState: stateOf(attempt), expectedNonce: nonceOf(attempt) };
  const tokens = await oidc.authorizationCodeGrant(config, returnedTo, checks);
  const claims = tokens.claims() as oidc.IDToken;
  const isWhole = ['email', 'email_verified', groupsClaim].every((name) => name in claims);
  if (isWhole || !config.serverMetadata().userinfo_endpoint) return claims;
  return { ...claims, ...(await oidc.fetchUserInfo(config, tokens.access_token, claims.sub)) };
}

function refusalOf(issuer: string, error: unknown): WritError {
  if (error instanceof oidc.AuthorizationResponseError || error instanceof oidc.ResponseBodyError) {
    return new WritError('unauthorized', `the issuer refused the sign-in: ${error.error_description ?? error.error}`, {
      hint: /client/.test(error.error) ? CHECK_CLIENT : 'Sign in again.',
    });
  }
  if (error instanceof oidc.WWWAuthenticateChallengeError)
    return new WritError('unauthorized', 'the issuer does not accept this server as its client', {
      hint: CHECK_CLIENT,
    });
  const isDown =
    !(error instanceof oidc.ClientError) || error.code === 'OAUTH_TIMEOUT' || error.cause instanceof Response;
  if (isDown) return unreachable(issuer, error);
  return new WritError('unauthorized', `the issuer's reply cannot be trusted: ${reasonOf(error)}`, {
    hint: "Sign in again. If it lasts, check the server's clock and its WRIT_OIDC_ variables.",
  });
}

const CHECK_CLIENT = "Sign in again. If it lasts, check the server's WRIT_OIDC_CLIENT_ID and WRIT_OIDC_CLIENT_SECRET.";
