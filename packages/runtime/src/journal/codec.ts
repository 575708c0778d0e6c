import type { Store } from '@writ/engine-api';
import { hasCode, sha256, WritError } from '@writ/kernel';
import type { Event, Large, Timed } from '../model/events.ts';
import type { GuardEvent } from '../model/guard.ts';
import { createLoader, type Loader } from './outputs/loader.ts';
import { INLINE_LENGTH } from './outputs/outputs.ts';
import { isRecipe, parseStored } from './outputs/recipe.ts';
import { isPruned, PRUNED_FIELDS, refuseIfPruned } from './pruned.ts';

const VERSION = 1;
/** The same, but for an output whose blob is a recipe. A reader of version 1 would take that for damage. */
const WITH_RECIPE = 2;
/** Logs come in smaller pieces, and only what is stored apart can be pruned. */
const INLINE_LOG_LENGTH = 1024;

/** An output that is stored apart already. */
export type Packed = { readonly large: Large; readonly isRecipe: boolean };

/** An event as stored text. Its large fields are added to `blobs`. */
export function encode(whole: Timed<Event | GuardEvent>, blobs: Map<string, string>, output?: Packed): string {
  const v = output?.isRecipe ? WITH_RECIPE : VERSION;
  const event = output ? { ...whole, output: undefined } : whole;
  const body = JSON.stringify({ v, ...event });
  const isLog = event.type === 'step.log';
  if (!output && body.length <= (isLog ? INLINE_LOG_LENGTH : INLINE_LENGTH)) return body;
  const large: Record<string, Large> = output ? { output: output.large } : {};
  const inline = Object.entries(event).filter(([field, value]) => {
    const text = JSON.stringify(value) ?? '';
    if (text.length <= (isLog && field === 'text' ? INLINE_LOG_LENGTH : INLINE_LENGTH)) return true;
    const hash = sha256(text);
    blobs.set(hash, text);
    large[field] = { hash, bytes: Buffer.byteLength(text) };
    return false;
  });
  return JSON.stringify({ v, ...Object.fromEntries(inline), large });
}

/** A stored event, still sealed and with its large fields left out. */
export function decode(body: string): Timed<Event> {
  const { v, ...event } = parseStored(body);
  if (v === VERSION || v === WITH_RECIPE) return event;
  throw new WritError('store_newer', `this run was written by a newer Writ (event version ${v})`, {
    hint: 'Upgrade Writ.',
  });
}

/** Every blob that an event names, with the field that it belongs to. Only for Writ's own packages. */
export function blobsOf({ large = {} }: Pick<Timed, 'large'> = {}): { field: string; hash: string }[] {
  return Object.entries(large).flatMap(([field, blob]) =>
    [blob, ...(blob.parts ?? [])].map(({ hash }) => ({ field, hash })),
  );
}

export type Wanted = (event: Event, field: string, large: Large) => boolean;

/** Loads the large fields that are wanted. The others stay listed under `large`, as do those pruned from `run`. */
export async function withLarge(
  store: Store,
  event: Timed<Event>,
  wanted: Wanted,
  run?: string,
  loader?: Loader,
): Promise<Timed<Event>> {
  const { large: stored = {}, ...rest } = event;
  const loaded: Record<string, unknown> = {};
  const large: Record<string, Large> = {};
  for (const [field, reference] of Object.entries(stored)) {
    const isWanted = wanted(event, field, reference);
    const value = isWanted ? await unlessPruned(store, run, field, load(store, reference.hash, loader)) : undefined;
    if (value === undefined) large[field] = { hash: reference.hash, bytes: reference.bytes };
    if (isWanted) loaded[field] = value === undefined ? PRUNED_FIELDS[field] : value;
  }
  return { ...rest, ...loaded, ...(Object.keys(large).length > 0 && { large }) } as Timed<Event>;
}

export function readLarge(store: Store, hash: string, run?: string) {
  return load(store, hash).catch(async (error) => {
    if (run !== undefined) await refuseIfPruned(store, run);
    throw error;
  });
}

/** Undefined for a value that is gone because its run was pruned. */
export function unlessPruned<T>(store: Store, run: string | undefined, field: string, loading: Promise<T>) {
  return loading.catch(async (error) => {
    const mayBeGone = hasCode(error, 'journal_invalid') && field in PRUNED_FIELDS && run !== undefined;
    if (mayBeGone && (await isPruned(store, run))) return undefined;
    throw error;
  });
}

async function load(store: Store, hash: string, given?: Loader) {
  const blob = (await store.blob(hash)) ?? '';
  if (!isRecipe(blob)) return parseStored(blob);
  const loader = given ?? createLoader(store);
  await loader.fetch(hash);
  return loader.valueOf(hash);
}
