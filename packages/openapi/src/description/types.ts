import { WritError } from '@writ/kernel';
import type { Types } from '../table/route.ts';
import { type Document, resolve, type Schema } from './document.ts';
import { fieldsOf, formsOf } from './forms.ts';

export interface TypeReader {
  /** The type of a value that fits one of these schemas. */
  typeOf(schemas: readonly Schema[], required?: boolean): string;
  fieldTypes(schema: Schema): Types;
  /** The shapes that the types given so far name. */
  shapes(): Record<string, Types>;
}

const SIMPLE = ['string', 'integer', 'number', 'boolean'];
/** A choice that cannot be taken for a part of the notation of types. */
const CHOICE = /^[^|]*[^|?!\]]$/;
const DEEPEST_LIST = 4;
const MOST_FIELDS = 1_000_000;

/** Writes schemas in the table's notation, as a request takes them or as a reply gives them. */
export function typeReader(document: Document, side: 'request' | 'reply'): TypeReader {
  const names = new Map<Schema, string>();
  const pending = new Map<string, Schema>();
  let fieldsRead = 0;

  function typeOf(schemas: readonly Schema[], required = false, depth = 0): string {
    const all = schemas.flatMap((schema) => formsOf(document, schema));
    const forms = all.filter(({ type }) => type !== 'null');
    const nullable = forms.length < all.length || schemas.some((each) => takesNull(each, resolve(document, each)));
    const kinds = new Set(forms.map(kindOf));
    const base = kinds.size === 1 ? baseOf([...kinds][0] ?? 'json', forms, depth) : 'json';
    return `${base}${nullable ? '?' : ''}${required ? '!' : ''}`;
  }

  function baseOf(kind: string, forms: readonly Schema[], depth: number): string {
    if (kind === 'object') return shapeOf(forms);
    if (kind === 'array') {
      const items = forms.map((form) => form.items ?? {});
      const item = depth < DEEPEST_LIST ? typeOf(items, false, depth + 1) : 'json';
      return `${item.endsWith('?') && side === 'request' ? 'json' : item.replace(/\?$/, '')}[]`;
    }
    if (kind !== 'string' || side === 'reply' || depth > 0 || !forms.every((form) => form.enum)) return kind;
    const choices = [...new Set(forms.flatMap((form) => form.enum))].filter((choice) => choice !== null);
    return choices.length > 0 && choices.every((each) => CHOICE.test(String(each))) ? `=${choices.join('|')}` : kind;
  }

  /** An object's fields are read later, so one that holds itself is no trouble. */
  function shapeOf(forms: readonly Schema[]): string {
    const [only] = forms;
    const key = forms.length === 1 ? only : undefined;
    const known = key && names.get(key);
    if (known) return `#${known}`;
    const schema = key ?? unionOf(forms);
    if (fieldsOf(document, schema).size === 0) return 'object';
    const name = names.get(schema) ?? `${side === 'request' ? 'i' : 'o'}${names.size}`;
    if (!names.has(schema)) pending.set(name, schema);
    names.set(schema, name);
    return `#${name}`;
  }

  const unions = new Map<string, Schema>();
  const ids = new Map<unknown, number>();
  /** The same forms give the same schema, so that a union which holds itself is read once. */
  function unionOf(forms: readonly Schema[]): Schema {
    const idOf = (part: unknown) => ids.get(part) ?? ids.set(part, ids.size).size - 1;
    const key = [...new Set(forms.map(idOf))].sort().join();
    return unions.get(key) ?? (unions.set(key, { oneOf: forms }).get(key) as Schema);
  }

  function fieldTypes(schema: Schema): Types {
    const hidden = side === 'request' ? 'readOnly' : 'writeOnly';
    const fields = [...fieldsOf(document, schema)].filter(
      ([, { schemas }]) => !schemas.every((each) => resolve(document, each)[hidden]),
    );
    fieldsRead += fields.length;
    if (fieldsRead > MOST_FIELDS) throw new WritError('too_large', 'its schemas have more than a million fields');
    return Object.fromEntries(fields.map(([name, { schemas, required }]) => [name, typeOf(schemas, required)]));
  }

  function shapes() {
    const read: Record<string, Types> = {};
    for (const [name, schema] of pending) read[name] = fieldTypes(schema);
    return read;
  }

  return { typeOf, fieldTypes, shapes };
}

function kindOf({ type, format, properties, allOf, items }: Schema): string {
  if (type === 'file' || format === 'binary') return 'bytes';
  if (typeof type === 'string') return [...SIMPLE, 'object', 'array'].includes(type) ? type : 'json';
  return properties || allOf ? 'object' : items ? 'array' : 'json';
}

const takesNull = (...schemas: Schema[]) => schemas.some((each) => each?.nullable || each?.['x-nullable']);
