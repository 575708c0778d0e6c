import type { Entry, Page, Store } from '@writ/engine-api';
import { WritError } from '@writ/kernel';
import type { Event, Timed } from '../model/events.ts';
import { fold, initialState } from '../model/state/fold.ts';
import type { RunState } from '../model/state/state.ts';
import { decode, unlessPruned, type Wanted, withLarge } from './codec.ts';
import { createOutputs, type Outputs } from './outputs/outputs.ts';
import { originOf } from './outputs/state.ts';

const PAGE = 2000;

/** A chain's entries, a page at a time. Only for Writ's own packages. */
export async function* pages(read: (page: Page) => Promise<Entry[]>, after = 0): AsyncGenerator<Entry[]> {
  for (let seen: number | undefined = after; seen !== undefined; ) {
    const page: Entry[] = await read({ after: seen, limit: PAGE });
    yield page;
    seen = page.length === PAGE ? page.at(-1)?.seq : undefined;
  }
}

type Reading = {
  readonly wanted: Wanted;
  /** Turns each stored event, or a part of one, into the one to apply. */
  readonly open: <T>(stored: T) => T;
};

/** Folds a run's journal. An owner goes on with `outputs`. */
export async function readState(
  store: Store,
  run: string,
  { wanted, open }: Reading,
): Promise<{ state: RunState; seq: number; outputs: Outputs }> {
  const outputs = createOutputs(store, open);
  let state: RunState | undefined;
  let seq = 0;

  async function load(stored: Timed<Event>): Promise<Timed<Event>> {
    const isWanted: Wanted = (event, field, large) => field !== 'output' && wanted(event, field, large);
    const event = open(await withLarge(store, stored, isWanted, run));
    const large = stored.large?.output;
    if (!large) return event;
    const reading = state && wanted(stored, 'output', large) && outputs.read(large, originOf(state, stored));
    const output = reading ? await unlessPruned(store, run, 'output', reading) : undefined;
    return { ...event, output, large: { ...event.large, output: large } } as Timed<Event>;
  }

  for await (const page of pages((range) => store.entries(run, range))) {
    for (const entry of page) {
      seq = entry.seq;
      const stored = decode(entry.body);
      if (stored.type === 'step.log') continue;
      const event = stored.large ? await load(stored) : open(stored);
      if (state) fold(state, event);
      else if (event.type === 'run.started') state = initialState(event);
    }
  }
  if (!state)
    throw new WritError('journal_invalid', `the run ${run} has no first event`, { hint: 'See: writ audit verify' });
  return { state, seq, outputs };
}
