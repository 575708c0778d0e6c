import type { Envelope } from '../api.ts';

export const ROLES = ['viewer', 'agent', 'operator', 'approver'] as const;

export type Role = (typeof ROLES)[number];

/** Who holds a token. The name is what the record shows. */
export type Identity = { readonly name: string; readonly role: Role };

export type TokenListing = Identity & { readonly createdAt: string };

/** The tokens that open this project's server. */
export interface Tokens {
  /** The reply is the only place where the token ever appears. */
  create(request: Identity): Promise<Envelope<TokenListing & { readonly token: string }>>;
  list(): Promise<Envelope<{ readonly tokens: readonly TokenListing[] }>>;
  revoke(request: { readonly name: string }): Promise<Envelope<TokenListing>>;
}
