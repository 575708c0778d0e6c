import type { Store } from '@writ/engine-api';
import { pages, readShown } from '@writ/runtime';

type Known = { readonly events: number; readonly isNeeded: boolean };

const MOST_KNOWN = 10_000;
/** Only this event can make a run need a person, and no text within an event can pose as it. */
const BEGINS_TO_WAIT = '"type":"step.waiting"';

/** A page asks every few seconds, so only the events since its last question are read. */
const known = new WeakMap<Store, Map<string, Known>>();

/** If a step of the run waits for a person, the number of the run's events. */
export async function needOf(store: Store, run: string): Promise<number | undefined> {
  const runs = known.get(store) ?? new Map<string, Known>();
  known.set(store, runs);
  let { events, isNeeded } = runs.get(run) ?? { events: 0, isNeeded: false };
  let mayDiffer = false;
  for await (const page of pages((range) => store.entries(run, range), events)) {
    events = page.at(-1)?.seq ?? events;
    mayDiffer ||= page.some(({ body }) => isNeeded || body.includes(BEGINS_TO_WAIT));
  }
  // A run that cannot be read may need somebody, so it is not hidden.
  if (mayDiffer) isNeeded = await waitsForPerson(store, run).catch(() => true);
  if (runs.size === MOST_KNOWN) runs.clear();
  runs.set(run, { events, isNeeded });
  return isNeeded ? events : undefined;
}

async function waitsForPerson(store: Store, run: string): Promise<boolean> {
  const { working } = await readShown(store, run);
  return working.values().some(({ wait }) => wait && wait.reason !== 'timer' && wait.reason !== 'lock');
}
