import { WritError } from '@writ/kernel';
import * as oidc from 'openid-client';

export const TIMEOUT_SECONDS = 10;

/** What an issuer says of itself. Only one on this machine may speak plain HTTP, as `isIssuerUrl` has seen to. */
export async function discover(issuer: string, clientId: string, auth?: oidc.ClientAuth): Promise<oidc.Configuration> {
  const url = new URL(issuer);
  const execute = [oidc.enableNonRepudiationChecks, ...(url.protocol === 'http:' ? [oidc.allowInsecureRequests] : [])];
  try {
    return await oidc.discovery(url, clientId, undefined, auth, { execute, timeout: TIMEOUT_SECONDS });
  } catch (error) {
    throw unreachable(issuer, error);
  }
}

export function unreachable(issuer: string, cause: unknown): WritError {
  return new WritError('unavailable', `the issuer ${issuer} cannot be reached: ${reasonOf(cause)}`, {
    hint: 'Try again. If it lasts, check that the server can fetch /.well-known/openid-configuration below that URL.',
    retryable: true,
    cause,
  });
}

/** The libraries put the telling message innermost. */
export function reasonOf(error: unknown): string {
  const { message, cause } = error as Error;
  if (cause instanceof Response) return `it answered with status ${cause.status}`;
  return (cause instanceof Error && reasonOf(cause)) || message;
}
