import { GUARD_ENTRY, type Store } from '@writ/engine-api';
import { WritError } from '@writ/kernel';
import type { GuardEvent, Timed } from '@writ/runtime';
import { appendGuardEvent, readGuardEvents } from '@writ/runtime/internal';

/** No run's id has a dash. */
export const ID_PREFIX = 'g-';

export type Judged = Extract<GuardEvent, { type: 'guard.judged' }>;

/** One call, and all that was recorded of it afterwards. */
export type History = { readonly judged: Timed<Judged>; readonly later: readonly Timed<GuardEvent>[] };

export function addEvent(store: Store, id: string, event: GuardEvent): Promise<void> {
  return holding(store, id, event.type === 'guard.judged', (add) => add(event));
}

/** Does some work as the only one who can add to an entry. */
export async function holding<T>(
  store: Store,
  id: string,
  isNew: boolean,
  work: (add: (event: GuardEvent) => Promise<void>) => Promise<T>,
): Promise<T> {
  const journal = await (isNew ? store.create(id) : store.claim(id));
  if (!journal) throw new WritError('conflict', `another process is working on ${id}`, { hint: 'Try again.' });
  try {
    return await work((event) => appendGuardEvent(journal, { ...event, at: Date.now() }));
  } finally {
    await journal.release();
  }
}

export async function readHistory(store: Store, id: string): Promise<History> {
  const [judged, ...later] = await readGuardEvents(store, id);
  if (judged?.type === 'guard.judged') return { judged, later };
  throw new WritError('journal_invalid', `the entry ${id} does not begin with a call`, {
    hint: 'See: writ audit verify',
  });
}

/** The whole id that starts with this text. */
export async function findEntry(store: Store, idPrefix: string): Promise<string> {
  const [first, second] = await store.runs({ capability: GUARD_ENTRY, idPrefix, limit: 2 });
  const hint = 'See: writ guard log';
  if (!first) throw new WritError('not_found', `the guard has no entry ${idPrefix}`, { hint });
  if (second) throw new WritError('invalid', `several of the guard's entries start with ${idPrefix}`, { hint });
  return first.id;
}
