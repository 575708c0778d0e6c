import type { RunSummary, Store } from '@writ/engine-api';
import { readStart } from '@writ/runtime/internal';

/** The run that `last` names. One that a trigger started to follow another would hide the run that it tells of. */
export async function latestRun(store: Store, project: string, before?: string): Promise<RunSummary | undefined> {
  const [run] = await store.runs({ project, before, limit: 1 });
  // A damaged run is still the latest, and the call that reads it says what is wrong.
  const start = run && (await readStart(store, run.id).catch(() => undefined));
  return run && start?.follows ? latestRun(store, project, run.id) : run;
}
