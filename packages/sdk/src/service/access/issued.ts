import { randomBytes } from 'node:crypto';
import { sha256 } from '@writ/kernel';
import { isoTime } from '@writ/runtime';
import type { TokenListing } from '../../api/access.ts';

/** A new token, and what is stored of it. It has 256 random bits, so a fast hash hides it as well as a slow one. */
export function issue(prefix: string, lifetimeMs: number | undefined) {
  const token = prefix + randomBytes(32).toString('base64url');
  const now = Date.now();
  const expiry = lifetimeMs !== undefined && { expiresAt: isoTime(now + lifetimeMs) };
  return { token, hash: sha256(token), createdAt: isoTime(now), ...expiry };
}

export const hasExpired = ({ expiresAt }: Pick<TokenListing, 'expiresAt'>): boolean =>
  expiresAt !== undefined && Date.parse(expiresAt) <= Date.now();

export const listing = ({ name, role, createdAt, expiresAt }: TokenListing): TokenListing => ({
  name,
  role,
  createdAt,
  expiresAt,
});
