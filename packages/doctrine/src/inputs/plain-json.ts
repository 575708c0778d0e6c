import { isObject, type JsonObject } from '@writ/kernel';
import { LIMITS } from '../limits.ts';

/**
 * A map as `JSON.parse` reads it, if that loses nothing: no duplicate key, and no number whose spelling matters.
 * Programs write long lists this way, and the YAML parser needs a kilobyte for each item.
 */
export function plainJson(text: string): JsonObject | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isObject(value) && isExact(value, 1) && unspaced(JSON.stringify(value)) === unspaced(text)
      ? value
      : undefined;
  } catch {
    return undefined;
  }
}

const unspaced = (text: string) => text.replace(/\s+/g, '');

function isExact(value: unknown, depth: number): boolean {
  if (typeof value === 'number') return Math.abs(value) <= Number.MAX_SAFE_INTEGER;
  if (typeof value !== 'object' || value === null) return true;
  return depth < LIMITS.nesting && Object.values(value).every((member) => isExact(member, depth + 1));
}
