import { type Document, resolve, type Schema } from './document.ts';

export interface Field {
  /** One for each form of the object that has this field. */
  readonly schemas: readonly Schema[];
  readonly required: boolean;
}

/** Kept, since a form is recognized by its identity. */
const FORMS_BY_TYPE = new WeakMap<Schema, Schema[]>();

/** The forms that a value can take, with each `oneOf` and `anyOf` opened. */
export function formsOf(document: Document, reference: Schema, seen = new Set<Schema>()): Schema[] {
  const schema = resolve(document, reference);
  if (seen.has(schema)) return [];
  seen.add(schema);
  if (Array.isArray(schema.type)) {
    const forms = FORMS_BY_TYPE.get(schema) ?? schema.type.map((type) => ({ ...schema, type }));
    FORMS_BY_TYPE.set(schema, forms);
    return forms;
  }
  if (schema.type || schema.properties) return [schema];
  // An `allOf` of one schema only adds a remark to it.
  const parts = schema.allOf?.filter((part) => !isRemark(part));
  const forms = schema.oneOf ?? schema.anyOf ?? (parts?.length === 1 ? parts : undefined);
  return forms?.flatMap((form) => formsOf(document, form, seen)) ?? [schema];
}

/** The fields of every form that an object can take. One is required only if `allOf` or the object itself says so. */
export function fieldsOf(document: Document, reference: Schema): Map<string, Field> {
  const found = new Map<string, Schema[]>();
  const required = new Set<string>();
  const seen = new Set<Schema>();
  const visit = (each: Schema, isCertain: boolean) => {
    const schema = resolve(document, each);
    if (seen.has(schema)) return;
    seen.add(schema);
    for (const form of [...(schema.oneOf ?? []), ...(schema.anyOf ?? [])]) visit(form, false);
    for (const part of schema.allOf ?? []) visit(part, isCertain);
    for (const [name, field] of Object.entries(schema.properties ?? {}))
      found.set(name, isCertain ? [field] : [...(found.get(name) ?? []), field]);
    if (isCertain && Array.isArray(schema.required)) for (const name of schema.required) required.add(name);
  };
  visit(reference, true);
  return new Map([...found].map(([name, schemas]) => [name, { schemas, required: required.has(name) }]));
}

const STRUCTURE = ['$ref', 'type', 'properties', 'required', 'oneOf', 'anyOf', 'allOf'];
const isRemark = (schema: Schema) => !STRUCTURE.some((key) => key in Object(schema));
