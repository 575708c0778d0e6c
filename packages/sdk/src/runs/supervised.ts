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

/** A run that a service moves is supervised by it from then on, whoever started it. */
export async function supervise(store: Store, { run, release }: Session): Promise<void> {
  const { project, queue } = run.state.start;
  try {
    await supervisedRuns(store, project).put(run.id, { yesBy: run.yesBy, queue });
  } catch (error) {
    await release();
    throw error;
  }
}

/** Somebody else goes on with the run, so a yes that a service was given must not come back when it next wakes it. */
export async function endServiceYes(store: Store, { run, release }: Session): Promise<void> {
  const supervised = supervisedRuns(store, run.state.start.project);
  try {
    const record = await supervised.get(run.id);
    if (record?.yesBy !== undefined) await supervised.put(run.id, { queue: record.queue });
  } catch (error) {
    await release();
    throw error;
  }
}
