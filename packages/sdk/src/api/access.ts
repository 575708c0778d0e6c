import type { Envelope } from './replies.ts';

export const ROLES = ['viewer', 'agent', 'operator', 'approver'] as const;

export type Role = (typeof ROLES)[number];

/** Who holds a token. The name is what the record shows. */
export type Identity = {
  readonly name: string;
  readonly role: Role;
  /** Present for a person who has signed in: the groups that the issuer gave them. */
  readonly groups?: readonly string[];
  /** Present for a CI job: the subject of its identity token, and the repositories that it may run on. */
  readonly workload?: { readonly subject: string; readonly repos?: readonly string[] };
};

export type TokenListing = Pick<Identity, 'name' | 'role'> & {
  readonly createdAt: string;
  readonly expiresAt?: string;
};

/** Signing in with OpenID Connect. Any server of the project can finish what another began. */
export interface SignIn {
  readonly issuer: string;
  /** The browser goes to `url`, and keeps `attempt` to itself until the issuer sends it back to `callback`. */
  begin(request: { readonly callback: string }): Promise<Envelope<{ readonly url: string; readonly attempt: string }>>;
  /** `returnedTo` is `callback` with the issuer's query. The token is the session's. */
  finish(request: {
    readonly returnedTo: string;
    readonly attempt: string;
  }): Promise<Envelope<TokenListing & { readonly token: string }>>;
}
