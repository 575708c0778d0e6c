import type { Store } from '@writ/engine-api';
import { sha256, WritError } from '@writ/kernel';
import type { Event, Large, Timed } from '../model/events.ts';
import type { GuardEvent } from '../model/guard.ts';
import { isPruned, PRUNED_FIELDS, refuseIfPruned } from './pruned.ts';

const VERSION = 1;
/** A field whose JSON is longer is stored apart, once, by its hash. */
const INLINE_LENGTH = 16 * 1024;
/** Logs come in smaller pieces, and only what is stored apart can be pruned. */
const INLINE_LOG_LENGTH = 1024;

/** An event as stored text. Its large fields are added to `blobs`. */
export function encode(event: Timed<Event | GuardEvent>, blobs: Map<string, string>): string {
  const body = JSON.stringify({ v: VERSION, ...event });
  const isLog = event.type === 'step.log';
  if (body.length <= (isLog ? INLINE_LOG_LENGTH : INLINE_LENGTH)) return body;
  const large: Record<string, Large> = {};
  const inline = Object.entries(event).filter(([field, value]) => {
    const text = JSON.stringify(value) ?? '';
    if (text.length <= (isLog && field === 'text' ? INLINE_LOG_LENGTH : INLINE_LENGTH)) return true;
    const hash = sha256(text);
    blobs.set(hash, text);
    large[field] = { hash, bytes: Buffer.byteLength(text) };
    return false;
  });
  return JSON.stringify({ v: VERSION, ...Object.fromEntries(inline), large });
}

/** A stored event, still sealed and with its large fields left out. */
export function decode(body: string): Timed<Event> {
  const { v, ...event } = parse(body);
  if (v === VERSION) return event;
  throw new WritError('store_newer', `this run was written by a newer Writ (event version ${v})`, {
    hint: 'Upgrade Writ.',
  });
}

export type Wanted = (event: Event, field: string, large: Large) => boolean;

/** Loads the large fields that are wanted. The others stay listed under `large`, as do those pruned from `run`. */
export async function withLarge(
  store: Store,
  event: Timed<Event>,
  wanted: Wanted,
  run?: string,
): Promise<Timed<Event>> {
  const { large: stored = {}, ...rest } = event;
  const loaded: Record<string, unknown> = {};
  const large: Record<string, Large> = {};
  for (const [field, reference] of Object.entries(stored)) {
    if (!wanted(event, field, reference)) {
      large[field] = reference;
      continue;
    }
    const text = await store.blob(reference.hash);
    const isGone = text === undefined && field in PRUNED_FIELDS && run !== undefined && (await isPruned(store, run));
    if (isGone) large[field] = reference;
    loaded[field] = isGone ? PRUNED_FIELDS[field] : parse(text ?? '');
  }
  return { ...rest, ...loaded, ...(Object.keys(large).length > 0 && { large }) } as Timed<Event>;
}

export async function readLarge(store: Store, hash: string, run?: string) {
  const text = await store.blob(hash);
  if (text === undefined && run !== undefined) await refuseIfPruned(store, run);
  return parse(text ?? '');
}

function parse(text: string) {
  try {
    return JSON.parse(text);
  } catch {
    throw new WritError('journal_invalid', 'a stored event or value is damaged', { hint: 'See: writ audit verify' });
  }
}
