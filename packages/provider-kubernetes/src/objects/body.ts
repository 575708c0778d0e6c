import { isObject, type Json, type JsonObject } from '@writ/kernel';
import type { KubeObject } from './api.ts';

/** Where a pod's volumes hold a file mode. `*` stands for an item of a list. */
const MODE = /\.volumes\.\*\.(secret|configMap|downwardAPI|projected)\.(defaultMode|(.+\.)?items\.\*\.mode)$/;
const OCTAL = /^0o?([0-7]+)$/;

/** The body of the request that applies an object. */
export function bodyOf(object: KubeObject): string {
  // The server reads it as YAML, which refuses or folds these characters unless they are escaped.
  const escaped = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(withModes(asStored(object), '')).replace(/[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g, escaped);
}

/** The server moves a Secret's `stringData` into `data` and forgets who set it, so a dropped key would never go. */
export function asStored(object: JsonObject): JsonObject {
  const { stringData, ...rest } = object;
  const keys = stringKeysOf(object);
  if (!isObject(stringData) || keys.length === 0 || !isObject(rest.data ?? {})) return object;
  const encoded = keys.map((key) => [key, Buffer.from(String(stringData[key])).toString('base64')]);
  return { ...rest, data: { ...(rest.data as JsonObject), ...Object.fromEntries(encoded) } };
}

/** The keys of a Secret's `stringData`. One with a value that is not text is left for the server to refuse. */
export function stringKeysOf({ apiVersion, kind, stringData }: JsonObject): string[] {
  if (apiVersion !== 'v1' || kind !== 'Secret' || !isObject(stringData)) return [];
  return Object.values(stringData).every((value) => typeof value === 'string') ? Object.keys(stringData) : [];
}

/** In a capability `0400` is text, and kubectl would have read it as an octal number. */
function withModes(value: Json, path: string): Json {
  if (Array.isArray(value)) return value.map((item) => withModes(item, `${path}.*`));
  if (isObject(value))
    return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, withModes(each, `${path}.${key}`)]));
  const digits = typeof value === 'string' && MODE.test(path) && OCTAL.exec(value)?.[1];
  return digits ? Number.parseInt(digits, 8) : value;
}
