import type { Workload } from '@writ/doctrine';
import { isIssuerUrl } from '@writ/doctrine/internal';
import { WritError } from '@writ/kernel';
import { isoTime } from '@writ/runtime';
import { createRemoteJWKSet, decodeJwt, errors, type JWTPayload, type JWTVerifyGetKey, jwtVerify } from 'jose';
import type { Identity } from '../../api/access.ts';
import { discover, TIMEOUT_SECONDS, unreachable } from './discovery.ts';
import { admitJob, SEE_WORKLOADS } from './workloads.ts';

const CLOCK_TOLERANCE_SECONDS = 30;

/** Checks the tokens that CI systems give their jobs. Only an issuer that the charter names is ever asked for keys. */
export function createJobCheck(): (token: string, workloads: readonly Workload[]) => Promise<Identity> {
  const known = new Map<string, Promise<JWTVerifyGetKey>>();
  const keysOf = (issuer: string) => {
    const keys = known.get(issuer) ?? findKeys(issuer);
    known.set(issuer, keys);
    keys.catch(() => known.delete(issuer));
    return keys;
  };

  return async (token, all) => {
    const issuer = claimedIssuer(token);
    const workloads = all.filter((workload) => workload.issuer === issuer);
    if (workloads.length === 0) {
      const message = `this server admits no job of the issuer ${JSON.stringify(issuer.slice(0, 200))}`;
      throw new WritError('unauthorized', message, { hint: SEE_WORKLOADS });
    }
    return admitJob(workloads, await verify(token, issuer, await keysOf(issuer)));
  };
}

function claimedIssuer(token: string): string {
  try {
    return String(decodeJwt(token).iss);
  } catch {
    throw new WritError('unauthorized', 'the token is unknown or revoked', {
      hint: 'Send a token from "writ token create NAME --role viewer", or a job\'s identity token.',
    });
  }
}

async function findKeys(issuer: string): Promise<JWTVerifyGetKey> {
  const url = URL.parse((await discover(issuer, 'writ')).serverMetadata().jwks_uri ?? '');
  if (!url || !isIssuerUrl(url.origin)) throw unreachable(issuer, new Error('it names no https address for its keys'));
  const keys = createRemoteJWKSet(url, { timeoutDuration: TIMEOUT_SECONDS * 1000 });
  const isTokensFault = (error: unknown) =>
    [errors.JWKSNoMatchingKey, errors.JWKSMultipleMatchingKeys, errors.JOSENotSupported].some(
      (kind) => error instanceof kind,
    );
  return (header, token) =>
    keys(header, token).catch((error) => Promise.reject(isTokensFault(error) ? error : unreachable(issuer, error)));
}

async function verify(token: string, issuer: string, keys: JWTVerifyGetKey): Promise<JWTPayload> {
  try {
    const checks = { issuer, requiredClaims: ['exp', 'sub'], clockTolerance: CLOCK_TOLERANCE_SECONDS };
    return (await jwtVerify(token, keys, checks)).payload;
  } catch (error) {
    if (error instanceof WritError) throw error;
    const why =
      error instanceof errors.JWTExpired
        ? `expired at ${isoTime(Number(error.payload.exp) * 1000)}`
        : error instanceof errors.JWTClaimValidationFailed
          ? `is not valid: ${error.message}`
          : `was not signed by ${issuer}`;
    throw new WritError('unauthorized', `the identity token ${why}`, { hint: 'Have the job ask for a new one.' });
  }
}
