import type { Store } from '@writ/engine-api';
import { sha256, WritError } from '@writ/kernel';
import type { TokenListing } from '../../api/access.ts';
import { hasExpired, issue, listing } from './issued.ts';

/** No token of the project's has a dot. */
export const SESSION_PREFIX = 'writ_session.';
/** A person's groups are as the issuer gave them, so this is also how long a change there can go unseen. */
const LIFETIME_MS = 12 * 3_600_000;

/** `role` is the one that they signed in with. What they may do follows today's charter. */
type Session = TokenListing & { readonly groups: readonly string[]; readonly issuer: string };

/** The sessions of a project. They are in the store, so they outlive a server and hold on every other. */
export function sessionsOf(store: Store, project: string) {
  const sessions = store.records(`sessions ${project}`);
  const finished = store.records(`sign-ins ${project}`);
  const all = async () => (await sessions.list()).map(({ key, value }) => ({ key, session: value as Session }));

  async function sweep() {
    for (const records of [sessions, finished])
      for (const { key, value } of await records.list()) if (hasExpired(value as Session)) await records.delete(key);
  }

  return {
    async refuseRepeat(attempt: string) {
      if (await finished.get(sha256(attempt))) throw repeated();
    },

    /** One attempt gives one session, however many servers are asked to finish it. */
    async start(attempt: string, person: Pick<Session, 'name' | 'role' | 'groups' | 'issuer'>) {
      await sweep();
      const { token, hash, ...times } = issue(SESSION_PREFIX, LIFETIME_MS);
      const first = (await finished.putIfAbsent(sha256(attempt), { hash, ...times })) as { hash: string };
      if (first.hash !== hash) throw repeated();
      const session: Session = { ...person, ...times };
      await sessions.put(hash, session);
      return { ...listing(session), token };
    },

    /** A session counts only while the server trusts the issuer that vouched for it. */
    async find(token: string, issuer: string | undefined): Promise<Session> {
      const session = (await sessions.get(sha256(token))) as Session | undefined;
      const refuse = (why: string) => new WritError('unauthorized', `the session ${why}`, { hint: 'Sign in again.' });
      if (!session || session.issuer !== issuer) throw refuse('has ended or was revoked');
      if (hasExpired(session)) throw refuse(`expired at ${session.expiresAt}`);
      return session;
    },

    list: async () => (await all()).map(({ session }) => session).filter((session) => !hasExpired(session)),

    end: (token: string) => sessions.delete(sha256(token)),

    async endAllOf(name: string): Promise<Session[]> {
      const theirs = (await all()).filter(({ session }) => session.name === name);
      for (const { key } of theirs) await sessions.delete(key);
      return theirs.map(({ session }) => session);
    },
  };
}

const repeated = () => new WritError('unauthorized', 'this sign-in has already been used', { hint: 'Sign in again.' });
