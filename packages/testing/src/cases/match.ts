import { isObject, type Json } from '@writ/kernel';

export type Path = readonly (string | number)[];
/** `path` leads from the pattern to the part of it that does not hold. */
type Mismatch = { readonly path: Path; readonly fault: string };

const SHOWN_CHARACTERS = 300;

/** Where a value falls short of a pattern. A map may hold more keys, and `{$contains}` looks within text or a list. */
export function mismatches(pattern: Json, value: Json | undefined, path: Path = []): Mismatch[] {
  const fault = (wanted: string) => [{ path, fault: `is ${shown(value)}, and should ${wanted}` }];
  if (isObject(pattern) && pattern.$contains !== undefined) {
    return contains(value, pattern.$contains) ? [] : fault(`contain ${shown(pattern.$contains)}`);
  }
  if (isObject(pattern) && isObject(value)) {
    const member = (key: string) => (Object.hasOwn(value, key) ? value[key] : undefined);
    return Object.entries(pattern).flatMap(([key, each]) => mismatches(each ?? null, member(key), [...path, key]));
  }
  if (Array.isArray(pattern) && Array.isArray(value) && pattern.length === value.length) {
    return pattern.flatMap((each, index) => mismatches(each, value[index], [...path, index]));
  }
  return pattern === (value ?? null) ? [] : fault(`be ${shown(pattern)}`);
}

function contains(value: Json | undefined, part: Json): boolean {
  if (typeof value === 'string') return !isObject(part) && [part].flat().every((each) => value.includes(String(each)));
  return Array.isArray(value) && value.some((item) => mismatches(part, item).length === 0);
}

function shown(value: Json | undefined): string {
  const text = JSON.stringify(value) ?? 'missing';
  return text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}…` : text;
}
