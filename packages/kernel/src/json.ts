export type Json = null | boolean | number | string | readonly Json[] | JsonObject;
export type JsonObject = { readonly [key: string]: Json };

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** JSON with sorted keys and no spacing, so that equal values give equal text. */
export function canonicalJson(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join(',')}]`;
  if (!isObject(value)) return JSON.stringify(value) ?? 'null';
  const members = Object.keys(value)
    .filter((key) => value[key] !== undefined)
    .sort()
    .map((key) => `${JSON.stringify(key)}:${canonicalJson(value[key])}`);
  return `{${members.join(',')}}`;
}

/** Rewrites every string in a value, keys included. Parts that do not change are shared with the original. */
export function mapStrings<T>(value: T, rewrite: (text: string) => string): T {
  return mapMembers(value, (text) => rewrite(text));
}

type Rewrite = (text: string, key?: string, parent?: string) => string;

/** As `mapStrings`. For a string that is not itself a key, `rewrite` also gets the last two keys that lead to it. */
export function mapMembers<T>(value: T, rewrite: Rewrite, own?: string, parent?: string): T {
  if (typeof value === 'string') return rewrite(value, own, parent) as T;
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) {
    const items = value.map((item) => mapMembers(item, rewrite, own, parent));
    return items.some((item, index) => item !== value[index]) ? (items as T) : value;
  }
  // Every journaled event comes through here and hardly any changes, so nothing is copied until something does.
  const members = value as Record<string, unknown>;
  const keys = Object.keys(members);
  let entries: [string, unknown][] | undefined;
  for (let index = 0; index < keys.length; index++) {
    const key = keys[index] as string;
    const name = rewrite(key);
    const member = mapMembers(members[key], rewrite, key, own);
    if (name !== key || member !== members[key]) entries ??= Object.entries(members).slice(0, index);
    entries?.push([name, member]);
  }
  return entries ? (Object.fromEntries(entries) as T) : value;
}
