import { isObject, type Json } from '@writ/kernel';
import { weighAs, weightOf } from './weight.ts';

/** A lighter member takes less memory than the means to read it would. */
const HEAVY_MEMBER = 512;

const loaders = new WeakMap<object, () => Json>();

/** A list or map that reads as `value` does, and holds only its light members. The others come from `load` each time. */
export function standInFor(value: Json, load: () => Json): { readonly standIn: Json; readonly weight: number } {
  if (typeof value !== 'object' || value === null) return { standIn: value, weight: weightOf(value) };
  const standIn = Array.isArray(value) ? [] : {};
  let weight = 0;
  for (const [key, member] of Object.entries(value)) {
    const isHeavy = weightOf(member) > HEAVY_MEMBER;
    const property = isHeavy ? { get: getter(load, key) } : { value: member, writable: true };
    Object.defineProperty(standIn, key, { ...property, enumerable: true, configurable: true });
    weight += isHeavy ? HEAVY_MEMBER : weightOf(member);
  }
  weighAs(standIn, value);
  loaders.set(standIn, load);
  return { standIn, weight };
}

// Made apart from the value, which a closure beside it could keep alive.
const getter = (load: () => Json, key: string) => () => (load() as Record<string, Json>)[key];

export const isStandIn = (value: unknown): boolean => loaders.has(value as object);

/** A value with no stand-in left in it, for a caller who may keep it longer than the store does. */
export function loaded(value: Json): Json {
  const load = loaders.get(value as object);
  if (load) return load();
  if (weightOf(value) <= HEAVY_MEMBER) return value;
  if (Array.isArray(value)) return value.map(loaded);
  return isObject(value) ? Object.fromEntries(Object.entries(value).map(([key, each]) => [key, loaded(each)])) : value;
}
