import { isObject, type Json, sha256 } from '@writ/kernel';
import type { Large } from '../../model/events.ts';
import { standInFor } from '../../model/stand-in.ts';
import { weightOf } from '../../model/weight.ts';
import { type Describing, describe, describeMap, type Earlier } from './describe.ts';
import { createKnown } from './known.ts';
import { type Blobs, createLoader } from './loader.ts';
import { assemble, fromBlob, isRecipe, type Recipe, referencesOf, toBlob } from './recipe.ts';

/** A field whose JSON is longer is stored apart, once, by its hash. */
export const INLINE_LENGTH = 16 * 1024;
/** JSON is at most six times as long as a value's weight. */
const SURELY_INLINE = INLINE_LENGTH / 6;
/** A run holds this much of its large outputs as they are, and stand-ins for the rest. */
const HELD_WHOLE = 4 * 2 ** 20;

/** Whose output it is. That of other work refers to no earlier one, so pruning can keep it alone. */
export type Origin = 'set' | 'compound' | 'work';
export type Outputs = ReturnType<typeof createOutputs>;

/**
 * One run's large outputs. Each is stored once, however many later ones hold it or add to it, and few are in memory at
 * a time. `open` turns a sealed value into what the run's state holds.
 */
export function createOutputs(store: Blobs | undefined, open: <T>(sealed: T) => T) {
  const loader = createLoader(store);
  const known = createKnown();
  const held = new Map<string, Json>();
  const variables = new Map<string, Earlier>();
  const recipes = new Set<string>();
  const opened = new WeakMap<object, Json>();
  let [whole, weight] = [0, 0];

  const loading = (hash: string) => () => {
    const sealed = loader.valueOf(hash) as Json & object;
    if (!opened.has(sealed)) opened.set(sealed, open(sealed));
    return opened.get(sealed) as Json;
  };

  /** Decides what the run holds of an output from now on. */
  function hold(large: Large, sealed: Json, value: Json, mayLeave: boolean): void {
    const { hash } = large;
    if (mayLeave) loader.keepValue(hash, sealed);
    if (!held.has(hash)) {
      whole += mayLeave ? weightOf(value) : 0;
      const light = mayLeave && whole > HELD_WHOLE ? standInFor(value, loading(hash)) : undefined;
      held.set(hash, light?.standIn ?? value);
      weight += light?.weight ?? (mayLeave || !recipes.has(hash) ? weightOf(value) : 0);
    }
    known.add(large, sealed, sealed === value ? held.get(hash) : undefined);
  }

  function noteVariables(hash: string, sealed: Json): void {
    for (const [name, value] of Object.entries(sealed ?? {})) variables.set(name, { hash, path: [name], value });
  }

  /** Like `assemble` and then `open`, but the outputs within it are those that the run holds already. */
  function gather(recipe: Recipe): Json {
    if ('hash' in recipe && !recipe.path && held.has(recipe.hash)) return held.get(recipe.hash) as Json;
    if ('list' in recipe) return recipe.list.map(gather);
    if ('map' in recipe) return Object.fromEntries(recipe.map.map(([key, member]) => [open(key), gather(member)]));
    if ('join' in recipe && recipe.join.some((each) => 'list' in each)) return recipe.join.flatMap(gather);
    return open(assemble(recipe, loader));
  }

  const holdsOutputs = (recipe: Recipe) =>
    referencesOf(recipe).some((each) => 'hash' in each && !each.path && held.has(each.hash));

  return {
    /** Adds an output's blobs to a batch, unless it is short enough to stay in its event. */
    pack(sealed: Json, value: Json, origin: Origin, blobs: Map<string, string>): Large | undefined {
      if (weightOf(sealed) <= SURELY_INLINE) return undefined;
      const same = known.find(sealed);
      if (same) return same;
      const add = (blob: string) => {
        const hash = sha256(blob);
        blobs.set(hash, blob);
        loader.keepBlob(hash, blob);
        return hash;
      };
      const parts = new Set<string>();
      const context: Describing = {
        find: (inner) => (origin === 'work' ? undefined : known.find(inner)?.hash),
        addPart(part) {
          const hash = add(part);
          parts.add(hash);
          return hash;
        },
      };
      const recipe =
        origin === 'set' && isObject(sealed)
          ? describeMap(sealed, context, (name) => variables.get(name))
          : describe(sealed, context);
      const blob = toBlob(recipe);
      if (!isRecipe(blob) && blob.length <= INLINE_LENGTH) return undefined;
      const large = {
        hash: add(blob),
        bytes: isRecipe(blob) ? known.bytesOf(sealed) : Buffer.byteLength(blob),
        ...(parts.size > 0 && { parts: [...parts].map((hash) => ({ hash })) }),
      };
      if (isRecipe(blob)) recipes.add(large.hash);
      hold(large, sealed, value, origin !== 'compound' && !holdsOutputs(recipe));
      if (origin === 'set') noteVariables(large.hash, sealed);
      return large;
    },

    /** Reads a stored output, as the run is to hold it. */
    async read(large: Large, origin: Origin): Promise<Json> {
      const { hash } = large;
      if (held.has(hash) && origin !== 'set') return held.get(hash) as Json;
      await loader.fetch(hash);
      const recipe = fromBlob(loader.blobOf(hash));
      if (!('value' in recipe)) recipes.add(hash);
      if (holdsOutputs(recipe)) return held.set(hash, gather(recipe)).get(hash) as Json;
      const sealed = assemble(recipe, loader);
      hold(large, sealed, open(sealed), origin !== 'compound');
      if (origin === 'set') noteVariables(hash, sealed);
      return held.get(hash) as Json;
    },

    /** What the run is to hold of an output, once its batch is stored. */
    held: ({ hash }: Large) => held.get(hash) as Json,
    isRecipe: ({ hash }: Large) => recipes.has(hash),
    /** Whether every output is held whole, and stored as its plain JSON. */
    arePlain: () => recipes.size === 0 && whole <= HELD_WHOLE,
    /** About how many bytes of memory they take. */
    weight: () => weight + loader.weight.blobs,
  };
}
