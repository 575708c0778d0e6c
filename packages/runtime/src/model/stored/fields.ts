import type { Json } from '@writ/kernel';

/**
 * Intersect a value's type with this, and it compiles only if the stored form lists every field that the value has.
 * So a field that is added or renamed in memory cannot reach the journal unnoticed.
 */
export type Listed<Value, Stored, Missing = Exclude<Fields<Value>, Fields<Stored>>> = [Missing] extends [never]
  ? unknown
  : { 'add an optional field in packages/runtime/src/model/stored/ for': Missing };

/** The dotted path of every field. It does not follow a key a second time, nor those that only lead back to their own type. */
type Fields<T, Seen = 'onFailure' | 'finally'> = Json extends T
  ? never
  : T extends readonly (infer Item)[]
    ? Fields<Item, Seen>
    : T extends object
      ? string extends keyof T
        ? Fields<T[keyof T], Seen>
        : { [K in keyof T & string]: K | (K extends Seen ? never : `${K}.${Fields<T[K], Seen | K>}`) }[keyof T & string]
      : never;
