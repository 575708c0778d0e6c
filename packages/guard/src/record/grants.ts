import type { Store } from '@writ/engine-api';
import type { GuardAction } from '@writ/runtime';
import type { Judged } from './journal.ts';

export type Scope = 'once' | 'session' | 'always';

/** The journal says who approved what. These records only find an approval by the action that it is for. */
type Grant = { readonly entry: string; readonly by: string };

const SCOPES: readonly Scope[] = ['always', 'session', 'once'];
const grantsIn = (store: Store) => store.records('guard-grants');

function keyOf({ binds }: GuardAction, scope: Scope, session: string | undefined): string | undefined {
  if (scope === 'once') return binds && `once/${binds.once}`;
  return binds?.wide && (scope === 'always' ? `always/${binds.wide}` : session && `session/${binds.wide}/${session}`);
}

export async function grant(
  store: Store,
  { run: entry, actions, session }: Judged,
  scope: Scope,
  by: string,
): Promise<void> {
  for (const key of actions.flatMap((action) => keyOf(action, scope, session) || []))
    await grantsIn(store).put(key, { entry, by });
}

export async function revoke(store: Store, { run: entry, actions, session }: Judged): Promise<void> {
  for (const key of actions.flatMap((action) => SCOPES.flatMap((scope) => keyOf(action, scope, session) || []))) {
    if (((await grantsIn(store).get(key)) as Grant | undefined)?.entry === entry) await grantsIn(store).delete(key);
  }
}

/** The entry of the call that used up this one's approval. */
export async function usedBy(store: Store, entry: string): Promise<string | undefined> {
  return (await grantsIn(store).get(`used/${entry}`)) as string | undefined;
}

/** Who approved all of these actions, if each has an approval. Of several calls at once, one gets a single approval. */
export async function useGrants(
  store: Store,
  asks: readonly GuardAction[],
  call: { id: string; session: string | undefined },
): Promise<string | undefined> {
  const grants = grantsIn(store);
  const found: (Grant & { key: string; scope: Scope })[] = [];
  for (const action of asks) {
    const held = await Promise.all(
      SCOPES.map(async (scope) => {
        const key = keyOf(action, scope, call.session);
        const value = key && ((await grants.get(key)) as Grant | undefined);
        return key && value ? [{ ...value, key, scope }] : [];
      }),
    );
    const [widest] = held.flat();
    if (!widest) return undefined;
    found.push(widest);
  }
  const single = found.filter(({ scope }) => scope === 'once');
  for (const { key, entry } of single) {
    if ((await grants.putIfAbsent(`used/${entry}`, call.id)) !== call.id) return undefined;
    await grants.delete(key);
  }
  return [...new Set(found.map(({ by }) => by))].join(', ');
}
