import type { Store } from '@writ/engine-api';
import { showSealed } from '@writ/kernel';
import { decode, type Wanted, withLarge } from '../journal/codec.ts';
import { createLoader } from '../journal/outputs/loader.ts';
import { noteTraffic } from '../journal/outputs/traffic.ts';
import type { Event, Timed } from '../model/events.ts';
import type { ShownEvent } from '../model/views.ts';

/** The most of one value that is shown in place. */
export const SHOWN_BYTES = 64 * 1024;
/** A reader that stalls holds its page, so pages are sized by the events just read, to about this many characters. */
const PAGE = { length: 128 * 1024, least: 8, most: 128 };

export function showEvent(sealed: Timed<Event>, run: string, seq: number): ShownEvent {
  const pinned = sealed.type === 'run.started' ? { plan: null, charter: null } : 'plan' in sealed && { plan: null };
  // What a write has replaced is kept only to put it back.
  const hidden = pinned || ('undo' in sealed && { undo: undefined });
  return { ...showSealed(hidden ? { ...sealed, ...hidden } : sealed), run, seq };
}

/** A run's stored events after number `after`. Only for Writ's own packages. */
export async function* readEvents(store: Store, run: string, after = 0): AsyncGenerator<ShownEvent> {
  const wanted: Wanted = (_, field, { bytes }) => field === 'text' || bytes <= SHOWN_BYTES;
  let loader = createLoader(store);
  for (let [seen, limit] = [after, PAGE.least]; ; ) {
    const page = await store.entries(run, { after: seen, limit });
    for (const { body, seq } of page) {
      const stored = decode(body);
      if (loader.weight.blobs + loader.weight.recent > PAGE.length) loader = createLoader(store);
      seen = seq;
      noteTraffic(body.length);
      yield showEvent(stored.large ? await withLarge(store, stored, wanted, run, loader) : stored, run, seq);
    }
    if (page.length < limit) return;
    const longest = Math.max(...page.map(({ body }) => body.length));
    limit = Math.min(Math.max(Math.floor(PAGE.length / longest), PAGE.least), PAGE.most, limit * 2);
  }
}
