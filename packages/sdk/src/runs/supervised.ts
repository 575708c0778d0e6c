import type { Store } from '@writ/engine-api';
import type { Session } from '@writ/runtime';

/** What a service knows of a run that it keeps going. Any other run is left to whoever started it. */
export type Supervised = {
  /** When it was last taken up, in milliseconds since 1970. */
  readonly at: number;
  /** The person whose yes still answers policy. */
  readonly yesBy?: string;
  /** The trigger's queue that it stands in. */
  readonly queue?: string;
};

export function supervisedRuns(store: Store, project: string) {
  // The key is a stored name, so it stays.
  const records = store.records(`wards ${project}`);
  return {
    /** Call it before the run moves, so that a kill cannot come between. */
    put: (run: string, { yesBy, queue }: Omit<Supervised, 'at'>) =>
      records.put(run, { at: Date.now(), ...(yesBy && { yesBy }), ...(queue && { queue }) }),
    get: async (run: string) => (await records.get(run)) as Supervised | undefined,
    all: async () => new Map((await records.list()).map(({ key, value }) => [key, value as Supervised])),
    /** Does nothing if the run has been taken up again since `record` was read. */
    async forget(run: string, record: Supervised) {
      if (((await records.get(run)) as Supervised | undefined)?.at === record.at) await records.delete(run);
    },
  };
}

/**
 * A run that a service takes is supervised by it from then on, whoever started it. If somebody else takes it, a yes that
 * the service was given must not come back when it next wakes the run.
 */
export async function updateSupervision(store: Store, { run, release }: Session, isService: boolean): Promise<void> {
  const { project, queue } = run.state.start;
  const supervised = supervisedRuns(store, project);
  try {
    if (isService) return await supervised.put(run.id, { yesBy: run.yesBy, queue });
    const record = await supervised.get(run.id);
    if (record?.yesBy !== undefined) await supervised.put(run.id, { queue: record.queue });
  } catch (error) {
    await release();
    throw error;
  }
}
