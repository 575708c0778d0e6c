import { randomBytes } from 'node:crypto';
import type { Store } from '@writ/engine-api';
import { didYouMean, sha256, WritError } from '@writ/kernel';
import { isoTime } from '@writ/runtime';
import { type Identity, ROLES, type TokenListing } from '../api/access.ts';
import { answer } from '../api/envelope.ts';
import type { Writ } from '../api/writ.ts';
import { type Assembly, projectOf } from '../assembly/assembly.ts';

/** No colon, so that no token can pass for `trigger:NAME` in the record. */
const NAME = /^[A-Za-z\d][\w.@-]{0,63}$/;

/** A token has 256 random bits, so a fast hash hides it as well as a slow one. */
type Stored = TokenListing & { readonly hash: string };

export function tokenCalls(assembly: Assembly): Writ['tokens'] {
  const open = async () => tokensOf(await assembly.store(), projectOf(assembly));
  return {
    create: ({ name, role }) =>
      answer(async () => {
        if (!NAME.test(name)) {
          const hint = 'Use up to 64 letters, digits, "_", ".", "@" and "-".';
          throw new WritError('invalid', `"${name}" is not a name for a token`, { hint });
        }
        if (!ROLES.includes(role))
          throw new WritError('invalid', `there is no role "${role}"`, { hint: `The roles are ${ROLES.join(', ')}.` });
        const token = `writ_${randomBytes(32).toString('base64url')}`;
        const mine: Stored = { name, role, createdAt: isoTime(Date.now()), hash: sha256(token) };
        const kept = (await (await open()).putIfAbsent(name, mine)) as Stored;
        if (kept.hash === mine.hash) return { ...listing(mine), token };
        const hint = `To replace it, first: writ token revoke ${name}`;
        throw new WritError('invalid', `there is already a token named ${name}`, { hint });
      }),

    list: () =>
      answer(async () => ({ tokens: (await (await open()).list()).map(({ value }) => listing(value as Stored)) })),

    revoke: ({ name }) =>
      answer(async () => {
        const tokens = await open();
        const found = (await tokens.get(name)) as Stored | undefined;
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
export async function identify(store: Store, project: string, token: string): Promise<Identity | undefined> {
  const hash = sha256(token);
  const stored = (await tokensOf(store, project).list()).map(({ value }) => value as Stored);
  const found = stored.find((each) => each.hash === hash);
  return found && { name: found.name, role: found.role };
}

const tokensOf = (store: Store, project: string) => store.records(`tokens ${project}`);

const listing = ({ name, role, createdAt }: Stored): TokenListing => ({ name, role, createdAt });
