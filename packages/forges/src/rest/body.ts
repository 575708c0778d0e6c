import { isObject, type Json, type JsonObject } from '@writ/kernel';

/** The fields of a request's body, or undefined if they cannot be read. */
export function fieldsOf(body: unknown): JsonObject | undefined {
  if (body === undefined || body === null || body === '') return {};
  const value = typeof body === 'string' ? parseJson(body) : body;
  return isObject(value) && !(value instanceof Uint8Array) ? value : undefined;
}

export function parseJson(text: string): Json | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
