import { setImmediate } from 'node:timers/promises';
import type { Entry, IndexRow, SearchIndex, Store } from '@writ/engine-api';
import { pages } from '../journal/read.ts';
import type { Row } from './entry.ts';
import { termsOf } from './filters.ts';
import { guardRows } from './guard-rows.ts';
import { runRows } from './run-rows.ts';
import { type Numbered, soundEvents } from './sound-events.ts';

/** The ledger's name among the chains. No run has it. */
const LEDGER = '';
const ROWS_PER_SAVE = 2000;
const DAMAGED = 'damaged runs';

/**
 * Indexes what was journaled since the last search, so that a run never pays for the index. A run that has moved is
 * either still going, or has a new line in the ledger. With `anew`, it trusts nothing that the index holds.
 */
export async function catchUp(store: Store, index: SearchIndex, anew = false): Promise<void> {
  if (anew) {
    await index.clear();
    for (const run of await damagedRuns(store)) await store.records(DAMAGED).delete(run);
  }
  const progressOf: SearchIndex['progress'] = anew ? async () => new Map() : index.progress;
  // Listed first, so that a run which stops meanwhile is found in the ledger.
  const going = (await store.runs({ status: ['running', 'interrupted'] })).map(({ id }) => id);
  for await (const page of pages((range) => store.ledger(range), (await progressOf([LEDGER])).get(LEDGER))) {
    const last = page.at(-1);
    if (!last) break;
    const runs = [...new Set(page.flatMap(runOf))];
    await indexRuns(store, index, runs, await progressOf(runs));
    await index.save([], new Map([[LEDGER, last.seq]]));
  }
  if (going.length > 0) await indexRuns(store, index, going, await progressOf(going));
}

/** The runs of which some events could not be indexed. */
export async function damagedRuns(store: Store): Promise<string[]> {
  return (await store.records(DAMAGED).list()).map(({ key }) => key);
}

/** Found without parsing, since a damaged line must not stop every search. */
const runOf = ({ body }: Entry) => /"run":"([^"\\]+)"/.exec(body)?.[1] ?? [];

async function indexRuns(store: Store, index: SearchIndex, runs: readonly string[], read: ReadonlyMap<string, number>) {
  let rows: IndexRow[] = [];
  let progress = new Map<string, number>();
  const save = async () => {
    await index.save(rows, progress);
    [rows, progress] = [[], new Map()];
    // SQLite never yields by itself, and a server has others to answer.
    await setImmediate();
  };
  for (const run of runs) {
    const after = read.get(run) ?? 0;
    if (after > 0 && (await store.entries(run, { after, limit: 1 })).length === 0) continue;
    const { events, length, isDamaged } = await soundEvents(store, run);
    if (isDamaged) await store.records(DAMAGED).put(run, true);
    for (const { key, version, entry } of rowsOf(events)) {
      if (version <= after) continue;
      rows.push({ key, version, body: entry && JSON.stringify(entry), terms: entry ? termsOf(entry) : [] });
      if (rows.length === ROWS_PER_SAVE) await save();
    }
    progress.set(run, length);
  }
  if (progress.size > 0) await save();
}

export function rowsOf(events: readonly Numbered[]): Row[] {
  const [first] = events;
  if (first?.type === 'run.started') return runRows(first, events);
  return first?.type === 'guard.judged' ? guardRows(first, events) : [];
}
