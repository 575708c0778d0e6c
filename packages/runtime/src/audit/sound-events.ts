import type { Store } from '@writ/engine-api';
import { hasCode, showSealed } from '@writ/kernel';
import { follows } from '../journal/chain.ts';
import { decode, withLarge } from '../journal/codec.ts';
import { pages } from '../journal/read.ts';
import type { Event, Timed } from '../model/events.ts';
import type { GuardEvent } from '../model/guard.ts';

export type Numbered = Timed<Event | GuardEvent> & { readonly seq: number };

const TELLING = /^(action\.|guard\.|run\.started|step\.(waiting|answered|settled))/;
/** The large fields that a row may need. Pruning keeps them all. */
const NEEDED = new Set(['resource', 'resources', 'reason', 'wait', 'answer', 'call', 'actions']);

/** The events that tell of a chain's actions, masked. One that is damaged is left out, so that it hides no other. */
export async function soundEvents(store: Store, run: string) {
  const events: Numbered[] = [];
  let last = { seq: 0, hash: run };
  let isDamaged = false;
  for await (const page of pages((range) => store.entries(run, range))) {
    for (const entry of page) {
      const stored = follows(entry, last) ? decode(entry.body) : undefined;
      last = entry;
      if (stored && !TELLING.test(stored.type)) continue;
      const event = stored?.large ? await withNeeded(store, stored) : stored;
      if (event) events.push({ ...showSealed(event), seq: entry.seq });
      else isDamaged = true;
    }
  }
  return { events, length: last.seq, isDamaged: isDamaged || events[0]?.seq !== 1 };
}

function withNeeded(store: Store, event: Timed<Event>): Promise<Timed<Event> | undefined> {
  return withLarge(store, event, (_, field) => NEEDED.has(field)).catch((error) =>
    hasCode(error, 'journal_invalid') ? undefined : Promise.reject(error),
  );
}
