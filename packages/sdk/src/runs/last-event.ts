import type { Store } from '@writ/engine-api';

/** The number of a run's last event. Gallops and then bisects, so that a long journal is not read to be counted. */
export async function lastEvent(store: Store, id: string, known = 0): Promise<number> {
  const exists = async (seq: number) => (await store.entries(id, { after: seq - 1, limit: 1 })).length > 0;
  let [last, stride] = [known, 1];
  for (; await exists(last + stride); stride *= 2) last += stride;
  for (stride /= 2; stride >= 1; stride /= 2) if (await exists(last + stride)) last += stride;
  return last;
}
