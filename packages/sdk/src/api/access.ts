export const ROLES = ['viewer', 'agent', 'operator', 'approver'] as const;

export type Role = (typeof ROLES)[number];

/** Who holds a token. The name is what the record shows. */
export type Identity = { readonly name: string; readonly role: Role };

export type TokenListing = Identity & { readonly createdAt: string };
