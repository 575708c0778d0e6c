import { parseJson } from '@writ/forges';
import { type Json, type JsonObject, WritError } from '@writ/kernel';
import { parseType, type Types } from '@writ/openapi';

/** Converts the text among a raw request's fields to the types that its route declares. The rest stays as given. */
export function asDeclared(fields: JsonObject, types: Types = {}): JsonObject {
  const converted = Object.entries(fields).map(([name, value]) => {
    const type = Object.hasOwn(types, name) ? types[name] : undefined;
    return [
      name,
      type && typeof value === 'string' ? convert(name, value, parseType(type).base.replace(/^#\w+/, 'object')) : value,
    ];
  });
  return Object.fromEntries(converted);
}

function convert(name: string, text: string, base: string): Json {
  if (base === 'string' || base === 'json' || base.startsWith('=')) return text;
  const value = parseJson(text);
  if (base.endsWith('[]')) {
    const items = () => text.split(',').filter(Boolean);
    return Array.isArray(value) ? value : items().map((item) => convert(name, item.trim(), base.slice(0, -2)));
  }
  const fits = base === 'integer' ? Number.isSafeInteger(value) : typeof value === base && !Array.isArray(value);
  if (fits && value !== undefined) return value;
  throw new WritError('invalid', `${name} must be of type ${base}, not ${JSON.stringify(text)}`);
}
