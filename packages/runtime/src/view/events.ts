import type { Store } from '@writ/engine-api';
import { showSealed } from '@writ/kernel';
import { decode, withLarge } from '../journal/codec.ts';
import { pages } from '../journal/read.ts';
import type { Event, Timed } from '../model/events.ts';
import type { ShownEvent } from '../model/views.ts';

/** The most of one value that is shown in place. */
export const SHOWN_BYTES = 64 * 1024;

export function showEvent(sealed: Timed<Event>, run: string, seq: number): ShownEvent {
  const pinned = sealed.type === 'run.started' ? { plan: null, charter: null } : 'plan' in sealed && { plan: null };
  // What a write has replaced is kept only to put it back.
  const hidden = pinned || ('undo' in sealed && { undo: undefined });
  return { ...showSealed(hidden ? { ...sealed, ...hidden } : sealed), run, seq };
}

/** A run's stored events after number `after`. Only for Writ's own packages. */
export async function* readEvents(store: Store, run: string, after = 0): AsyncGenerator<ShownEvent> {
  for await (const page of pages((range) => store.entries(run, range), after)) {
    for (const { body, seq } of page) {
      const stored = decode(body);
      const event = stored.large
        ? await withLarge(store, stored, (_, field, { bytes }) => field === 'text' || bytes <= SHOWN_BYTES, run)
        : stored;
      yield showEvent(event, run, seq);
    }
  }
}
