import { sha256 } from '@writ/kernel';
import type { Postgres } from './store.ts';

const COLLECTION = 'scheduled projects';

/** Gives the id by which Temporal knows a project. No other store gives the same. */
export async function enrol({ id: storeId, store }: Postgres, path: string): Promise<string> {
  const id = sha256(`${storeId} ${path}`).slice(0, 16);
  await store.records(COLLECTION).putIfAbsent(id, path);
  return id;
}

export async function pathOf({ store }: Postgres, id: string): Promise<string | undefined> {
  return (await store.records(COLLECTION).get(id)) as string | undefined;
}
