import type { Entry, Page, Store } from '@writ/engine-api';
import { WritError } from '@writ/kernel';
import type { Event, Timed } from '../model/events.ts';
import { fold, initialState } from '../model/state/fold.ts';
import type { RunState } from '../model/state/state.ts';
import { decode, type Wanted, withLarge } from './codec.ts';

const PAGE = 2000;

/** A chain's entries, a page at a time. Only for Writ's own packages. */
export async function* pages(read: (page: Page) => Promise<Entry[]>, after = 0): AsyncGenerator<Entry[]> {
  for (let seen: number | undefined = after; seen !== undefined; ) {
    const page: Entry[] = await read({ after: seen, limit: PAGE });
    yield page;
    seen = page.length === PAGE ? page.at(-1)?.seq : undefined;
  }
}

/** Folds a run's journal. `open` turns each stored event into the one to apply. */
export async function readState(
  store: Store,
  run: string,
  { wanted, open }: { wanted: Wanted; open: (event: Timed<Event>) => Timed<Event> },
): Promise<{ state: RunState; seq: number }> {
  let state: RunState | undefined;
  let seq = 0;
  for await (const page of pages((range) => store.entries(run, range))) {
    for (const entry of page) {
      seq = entry.seq;
      const stored = decode(entry.body);
      if (stored.type === 'step.log') continue;
      const event = open(stored.large ? await withLarge(store, stored, wanted, run) : stored);
      if (state) fold(state, event);
      else if (event.type === 'run.started') state = initialState(event);
    }
  }
  if (!state)
    throw new WritError('journal_invalid', `the run ${run} has no first event`, { hint: 'See: writ audit verify' });
  return { state, seq };
}
