import type { Store } from '@writ/engine-api';
import { didYouMean, parseDuration, sha256, WritError } from '@writ/kernel';
import { type Identity, ROLES, type TokenListing } from '../../api/access.ts';
import { answer } from '../../api/envelope.ts';
import type { Writ } from '../../api/writ.ts';
import { type Assembly, projectOf } from '../../assembly/assembly.ts';
import { hasExpired, issue, listing } from './issued.ts';
import { nameOf } from './roles.ts';
import { sessionsOf } from './sessions.ts';

/** No colon, so that no token can pass for `trigger:NAME` in the record. */
const NAME = /^[A-Za-z\d][\w.@-]{0,63}$/;
const LONGEST_MS = 3650 * 86_400_000;

type Stored = TokenListing & { readonly hash: string };

export function tokenCalls(assembly: Assembly): Writ['tokens'] {
  const open = async () => tokensOf(await assembly.store(), projectOf(assembly));
  const sessions = async () => sessionsOf(await assembly.store(), projectOf(assembly));
  return {
    create: ({ name, role, expires }) =>
      answer(async () => {
        if (!NAME.test(name)) {
          const hint = 'Use up to 64 letters, digits, "_", ".", "@" and "-".';
          throw new WritError('invalid', `"${name}" is not a name for a token`, { hint });
        }
        if (!ROLES.includes(role))
          throw new WritError('invalid', `there is no role "${role}"`, { hint: `The roles are ${ROLES.join(', ')}.` });
        const { token, ...issued } = issue('writ_', expires === undefined ? undefined : lifetimeOf(expires));
        const mine: Stored = { name, role, ...issued };
        const kept = (await (await open()).putIfAbsent(name, mine)) as Stored;
        if (kept.hash === mine.hash) return { ...listing(mine), token };
        const hint = `To replace it, first: writ token revoke ${name}`;
        throw new WritError('invalid', `there is already a token named ${name}`, { hint });
      }),

    list: () =>
      answer(async () => {
        const tokens = (await (await open()).list()).map(({ value }) => listing(value as Stored));
        const live = await (await sessions()).list();
        return { tokens, ...(live.length > 0 && { sessions: live.map(listing) }) };
      }),

    revoke: ({ name }) =>
      answer(async () => {
        const tokens = await open();
        const [session] = await (await sessions()).endAllOf(nameOf(name));
        const found = ((await tokens.get(name)) as Stored | undefined) ?? session;
        if (!found) {
          const names = (await tokens.list()).map(({ key }) => key);
          const hint = didYouMean(name, names) ?? 'See: writ token list';
          throw new WritError('invalid', `there is no token named "${name}"`, { hint });
        }
        await tokens.delete(name);
        return listing(found);
      }),
  };
}

/** Hashes are compared, so that the time taken says nothing about any token. */
export async function holderOf(store: Store, project: string, token: string): Promise<Identity> {
  const hash = sha256(token);
  const stored = (await tokensOf(store, project).list()).map(({ value }) => value as Stored);
  const found = stored.find((each) => each.hash === hash);
  if (!found) {
    throw new WritError('unauthorized', 'the token is unknown or revoked', {
      hint: 'Send "Authorization: Bearer TOKEN". To make one: writ token create NAME --role viewer',
    });
  }
  const { name, role, expiresAt } = found;
  if (!hasExpired(found)) return { name, role };
  throw new WritError('unauthorized', `the token ${name} expired at ${expiresAt}`, {
    hint: `On the server, make a new ${role} token after: writ token revoke ${name}`,
  });
}

function lifetimeOf(text: string): number {
  const ms = parseDuration(text);
  if (ms && ms <= LONGEST_MS) return ms;
  throw new WritError('invalid', `a token cannot expire after "${text}"`, {
    hint: 'Write a duration of up to ten years, such as 12h or 30d.',
  });
}

const tokensOf = (store: Store, project: string) => store.records(`tokens ${project}`);
