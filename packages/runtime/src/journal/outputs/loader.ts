import type { Store } from '@writ/engine-api';
import { type Json, sha256 } from '@writ/kernel';
import { weightOf } from '../../model/weight.ts';
import { assemble, damaged, fromBlob, isRecipe, referencesOf, type Source } from './recipe.ts';
import { noteTraffic } from './traffic.ts';

export type Blobs = Pick<Store, 'blob' | 'blobNow'>;
export type Loader = ReturnType<typeof createLoader>;

/** The latest values are kept: this many whatever they weigh, and more while they are light. */
const RECENT = { count: 4, weight: 2 ** 20 };

/**
 * Reads stored values, still sealed. Expressions cannot wait, so where the store cannot answer at once, the blobs that
 * were fetched or written stay in memory.
 */
export function createLoader(store: Blobs | undefined) {
  const blobs = new Map<string, string>();
  const recent = new Map<string, Json>();
  const weight = { blobs: 0, recent: 0 };

  function blobOf(hash: string): string {
    const blob = store?.blobNow ? store.blobNow(hash) : blobs.get(hash);
    if (blob === undefined || (store?.blobNow && sha256(blob) !== hash)) throw damaged();
    return blob;
  }

  function keepBlob(hash: string, blob: string): void {
    if (store?.blobNow || blobs.has(hash)) return;
    blobs.set(hash, blob);
    weight.blobs += blob.length;
  }

  function keepValue(hash: string, value: Json): Json {
    if (!recent.delete(hash)) {
      weight.recent += weightOf(value);
      noteTraffic(weightOf(value));
    }
    recent.set(hash, value);
    for (const [oldest, dropped] of recent) {
      if (recent.size <= RECENT.count || weight.recent <= RECENT.weight) break;
      recent.delete(oldest);
      weight.recent -= weightOf(dropped);
    }
    return value;
  }

  const source: Source = {
    blobOf,
    recipeOf: (hash) => (recent.has(hash) ? { value: recent.get(hash) as Json } : fromBlob(blobOf(hash))),
    valueOf: (hash) => keepValue(hash, assemble({ hash }, source)),
  };

  return {
    ...source,
    keepBlob,
    keepValue,
    weight: weight as Readonly<typeof weight>,

    /** Makes a value ready for `valueOf`. */
    async fetch(hash: string): Promise<void> {
      const needed: ReturnType<typeof referencesOf> = store?.blobNow ? [] : [{ hash }];
      for (const reference of needed) {
        const next = 'hash' in reference ? reference.hash : reference.text;
        const blob = blobs.has(next) ? undefined : await store?.blob(next);
        if (blob === undefined) continue;
        keepBlob(next, blob);
        if ('hash' in reference && isRecipe(blob)) for (const inner of referencesOf(fromBlob(blob))) needed.push(inner);
      }
    },
  };
}
