import { isObject, type Json, type JsonObject } from '@writ/kernel';
import { weightOf } from '../../model/weight.ts';
import type { Recipe } from './recipe.ts';

/** A lighter value is written out, since a reference to it would save little. */
const WORTH_A_REFERENCE = 1024;
/** A heavier one is cut into parts. Storing a blob takes several copies of it in memory. */
const HEAVIEST_BLOB = 4 * 2 ** 20;
const PART = 2 ** 16;

export interface Describing {
  /** The blob that holds this very value already. */
  find(value: Json): string | undefined;
  /** Stores a blob of its own for a part, and returns its hash. */
  addPart(blob: string): string;
}

/** What a variable held before, and where that is stored. */
export type Earlier = { readonly value: Json; readonly hash: string; readonly path: readonly string[] };

/** A recipe for a value, which writes out as little of it as it can. */
export function describe(value: Json, context: Describing, earlier?: Earlier): Recipe {
  const weight = weightOf(value);
  if (weight < WORTH_A_REFERENCE) return { value };
  const hash = context.find(value);
  if (hash) return { hash };
  const grown = earlier && asGrown(value, earlier, context);
  if (grown) return grown;
  if (typeof value === 'string') return weight > HEAVIEST_BLOB ? { join: textParts(value, context) } : { value };
  if (isObject(value)) return describeMap(value, context, (key) => memberOf(earlier, key));
  const items = value as readonly Json[];
  const list = items.map((item) => describe(item ?? null, context));
  if (weightOf(writtenOut(list)) > HEAVIEST_BLOB) return { join: listParts(list, context) };
  return list.every(isWrittenOut) ? { value } : { list };
}

export function describeMap(
  value: JsonObject,
  context: Describing,
  earlierOf: (key: string) => Earlier | undefined,
): Recipe {
  const map = entriesOf(value).map(([key, member]) => [key, describe(member, context, earlierOf(key))] as const);
  return map.every(([, member]) => isWrittenOut(member)) ? { value } : { map };
}

/** The value as the earlier one and what was added at either end, if that is all that has changed. */
function asGrown(value: Json, { value: before, ...reference }: Earlier, context: Describing): Recipe | undefined {
  if (weightOf(before) < WORTH_A_REFERENCE) return undefined;
  if (isObject(value) && isObject(before)) {
    const [now, then] = [entriesOf(value), entriesOf(before)];
    if (!then.every(([key, member], index) => now[index]?.[0] === key && isSame(now[index][1], member))) return;
    const added = Object.fromEntries(now.slice(then.length));
    return now.length === then.length ? reference : { join: [reference, describeMap(added, context, () => undefined)] };
  }
  if (!isSequence(value) || !isSequence(before) || value.length < before.length) return undefined;
  if (isSame(value.slice(0, before.length), before)) {
    const added = value.slice(before.length);
    return added.length === 0 ? reference : { join: [reference, describe(added, context)] };
  }
  const start = value.length - before.length;
  return isSame(value.slice(start), before)
    ? { join: [describe(value.slice(0, start), context), reference] }
    : undefined;
}

/** Whether two values have the same JSON, down to the order of their keys. */
function isSame(a: Json | undefined, b: Json | undefined): boolean {
  if (a === b) return true;
  if (Array.isArray(a) && Array.isArray(b)) return a.length === b.length && a.every((item, at) => isSame(item, b[at]));
  if (!isObject(a) || !isObject(b) || weightOf(a) !== weightOf(b)) return false;
  return isSame(Object.keys(a), Object.keys(b)) && Object.keys(a).every((key) => isSame(a[key], b[key]));
}

/** A slice takes no memory of its own, and its JSON would. But a store keeps only whole characters. */
function textParts(text: string, { addPart }: Describing): Recipe[] {
  return Array.from({ length: Math.ceil(text.length / PART) }, (_, index) => {
    const slice = text.slice(index * PART, (index + 1) * PART);
    return slice.isWellFormed() ? { text: addPart(slice) } : { hash: addPart(JSON.stringify(slice)) };
  });
}

function listParts(list: readonly Recipe[], { addPart }: Describing): Recipe[] {
  const parts: Recipe[] = [];
  let [items, weight]: [Json[], number] = [[], 0];
  const cut = () => {
    if (items.length > 0)
      parts.push(weight < WORTH_A_REFERENCE ? { value: items } : { hash: addPart(JSON.stringify(items)) });
    [items, weight] = [[], 0];
  };
  for (const item of list) {
    if (weight >= PART || !isWrittenOut(item)) cut();
    if (!isWrittenOut(item)) parts.push({ list: [item] });
    else {
      items.push(item.value);
      weight += weightOf(item.value);
    }
  }
  cut();
  return parts;
}

function memberOf(earlier: Earlier | undefined, key: string): Earlier | undefined {
  if (!earlier || !isObject(earlier.value) || !Object.hasOwn(earlier.value, key)) return undefined;
  return { hash: earlier.hash, path: [...earlier.path, key], value: earlier.value[key] as Json };
}

const entriesOf = (map: JsonObject) => Object.entries(map).filter(([, member]) => member !== undefined);
const isSequence = (value: Json): value is string | Json[] => typeof value === 'string' || Array.isArray(value);
const isWrittenOut = (recipe: Recipe): recipe is { value: Json } => 'value' in recipe;
const writtenOut = (list: readonly Recipe[]) => list.filter(isWrittenOut).map(({ value }) => value);
