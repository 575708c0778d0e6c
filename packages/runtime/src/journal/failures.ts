import type { Store } from '@writ/engine-api';

// A list of runs reads no journal, so the count of a run's tolerated failures is also kept beside it.
const COLLECTION = 'failed-steps';

export async function storeFailedSteps(store: Store, run: string, count: number): Promise<void> {
  await store.records(COLLECTION).put(run, count);
}

/** Only for Writ's own packages. */
export async function readFailedSteps(store: Store, run: string): Promise<number | undefined> {
  return (await store.records(COLLECTION).get(run)) as number | undefined;
}
