import type { Json, JsonObject } from '@writ/kernel';
import { canonicalJson, isObject } from '@writ/kernel';

/** A field that a write changes. A list is one field, as it is in a merge patch. Null stands for none. */
export type FieldChange = { readonly path: readonly string[]; readonly from: Json; readonly to: Json };

export const isSame = (a: Json, b: Json): boolean => canonicalJson(a) === canonicalJson(b);

export const valueAt = (object: Json, path: readonly string[]): Json =>
  path.reduce<Json>((value, key) => (isObject(value) ? (value[key] ?? null) : null), object);

export function fieldChanges(from: Json, to: Json, path: readonly string[] = []): FieldChange[] {
  if (isSame(from, to)) return [];
  // Anybody may add to these maps, so they are never taken away whole.
  const isShared = /^(data|binaryData|metadata\.(labels|annotations))$/.test(path.join('.'));
  if (!isShared && !(isObject(from) && isObject(to))) return [{ path, from, to }];
  const keys = new Set([from, to].flatMap((each) => Object.keys(each ?? {})));
  return [...keys].flatMap((key) => fieldChanges(valueAt(from, [key]), valueAt(to, [key]), [...path, key]));
}

/** The merge patch that gives each field its old value. */
export function patchBack(changes: readonly FieldChange[], depth = 0): JsonObject {
  const groups = Map.groupBy(changes, ({ path }) => path[depth] ?? '');
  const entries = [...groups].map(([key, group]) => {
    const whole = group.find(({ path }) => path.length === depth + 1);
    return [key, whole ? whole.from : patchBack(group, depth + 1)];
  });
  return Object.fromEntries(entries);
}
