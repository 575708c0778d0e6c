import type { Store } from '@writ/engine-api';
import type { Session } from '@writ/runtime';

/** What a service knows of a run in its care. Any other run is left to whoever started it. */
export type Ward = {
  /** When it was last taken up, in milliseconds since 1970. */
  readonly at: number;
  /** The person whose yes still answers policy. */
  readonly yesBy?: string;
  /** The trigger's queue that it stands in. */
  readonly queue?: string;
};

export function wardsOf(store: Store, project: string) {
  const records = store.records(`wards ${project}`);
  return {
    /** Call it before the run moves, so that a kill cannot come between. */
    adopt: (run: string, { yesBy, queue }: Omit<Ward, 'at'>) =>
      records.put(run, { at: Date.now(), ...(yesBy && { yesBy }), ...(queue && { queue }) }),
    get: async (run: string) => (await records.get(run)) as Ward | undefined,
    all: async () => new Map((await records.list()).map(({ key, value }) => [key, value as Ward])),
    /** Does nothing if the run has been taken up again since `ward` was read. */
    async forget(run: string, ward: Ward) {
      if (((await records.get(run)) as Ward | undefined)?.at === ward.at) await records.delete(run);
    },
  };
}

/** A run that a service moves is its ward from then on, whoever started it. */
export async function takeIntoCare(store: Store, { run, release }: Session): Promise<void> {
  const { project, queue } = run.state.start;
  try {
    await wardsOf(store, project).adopt(run.id, { yesBy: run.yesBy, queue });
  } catch (error) {
    await release();
    throw error;
  }
}

/** Somebody else goes on with the run, so a yes that a service was given must not come back when it next wakes it. */
export async function endServiceYes(store: Store, { run, release }: Session): Promise<void> {
  const wards = wardsOf(store, run.state.start.project);
  try {
    const ward = await wards.get(run.id);
    if (ward?.yesBy !== undefined) await wards.adopt(run.id, { queue: ward.queue });
  } catch (error) {
    await release();
    throw error;
  }
}
