import { splitList } from '@writ/doctrine';
import type { Operation } from '@writ/engine-api';
import { didYouMean, type ErrorData, invalid, isObject, type Json, type JsonObject, quoteValue } from '@writ/kernel';
import type * as z from 'zod';
import { type Found, nameOf } from './operations.ts';

type Schema = z.core.$ZodType;

/**
 * An operation's parameters by name, and the type of any other name if it takes those too.
 * Only for Writ's own packages.
 */
export function fieldsOf({ params }: Operation): { fields: Readonly<Record<string, Schema>>; others?: Schema } {
  const def = definitionOf(params);
  if (def.type !== 'object') return { fields: {} };
  return { fields: def.shape, others: def.catchall && typeOf(def.catchall) !== 'never' ? def.catchall : undefined };
}

export function fieldOf(operation: Operation, name: string): Schema | undefined {
  const { fields, others } = fieldsOf(operation);
  return Object.hasOwn(fields, name) ? fields[name] : others;
}

/** Only for Writ's own packages. */
export const isRequired = (schema: Schema): boolean => schema._zod.optin === undefined;
/** Only for Writ's own packages. */
export const typeOf = (schema: Schema): string => definitionOf(schema).type;

/** Whether the type is text, or a list or map of it, so that a number written there keeps its spelling. */
export function wantsText(schema: Schema): boolean {
  const def = definitionOf(schema);
  if (def.type === 'array') return wantsText(def.element);
  if (def.type === 'record') return wantsText(def.valueType);
  if (def.type === 'union') return def.options.every(wantsText);
  return (
    def.type === 'string' || (def.type === 'enum' && Object.values(def.entries).every((v) => typeof v === 'string'))
  );
}

/** Converts each value by its parameter's declared type, and checks the whole. Throws `invalid`. */
export function checkParams(found: Found, given: JsonObject): JsonObject {
  const converted = convertParams(found.operation, given);
  const result = found.operation.params.safeParse(converted);
  if (result.success) return result.data;
  throw invalid(result.error.issues.map((issue) => explain(found, issue, converted)));
}

export function convertParams(operation: Operation, given: JsonObject): JsonObject {
  return Object.fromEntries(
    Object.entries(given).flatMap(([name, value]) => {
      const field = fieldOf(operation, name);
      // An input whose default is null leaves an optional parameter out.
      if (field && value === null && !isRequired(field) && !accepts(field, null)) return [];
      return [[name, field ? convert(field, value) : value]];
    }),
  );
}

/** What is wrong with one value that is known before the run. */
export function problemWith(found: Found, name: string, value: Json): ErrorData | undefined {
  const field = fieldOf(found.operation, name);
  const converted = convertParams(found.operation, { [name]: value });
  if (!field || !Object.hasOwn(converted, name)) return undefined;
  const issue = (field as z.ZodType).safeParse(converted[name]).error?.issues[0];
  return issue && explain(found, { ...issue, path: [name, ...issue.path] }, converted);
}

export function unknownParameter(found: Found, name: string): ErrorData {
  const names = Object.keys(fieldsOf(found.operation).fields);
  const hint = didYouMean(name, names) ?? (names.length > 0 ? `It takes ${names.join(', ')}.` : 'It takes none.');
  return { code: 'invalid', message: `${nameOf(found)} has no parameter "${name}"`, hint };
}

export function missingParameter(found: Found, name: string): ErrorData {
  return { code: 'invalid', message: `${nameOf(found)} needs "${name}"`, hint: `See: writ ${nameOf(found)} --help` };
}

function convert(schema: Schema, value: Json): Json {
  const def = definitionOf(schema);
  switch (def.type) {
    case 'string':
    case 'enum':
      return (typeof value === 'number' || typeof value === 'boolean') && !accepts(schema, value)
        ? String(value)
        : value;
    case 'number':
      return typeof value === 'string' && /^-?\d+(\.\d+)?$/.test(value) ? Number(value) : value;
    case 'boolean':
      return value === 'true' || value === 'false' ? value === 'true' : value;
    case 'array': {
      const list = typeof value === 'string' ? toList(value) : typeof value === 'number' ? [value] : value;
      if (!Array.isArray(list)) return list;
      // In `add ${paths}`, the one word that fills a list is the list.
      const isWhole = list.length === 1 && typeOf(def.element) === 'string';
      return (isWhole ? list.flat() : list).map((item) => convert(def.element, item));
    }
    case 'record':
    case 'object': {
      const map = typeof value === 'string' ? fromJson(value) : value;
      if (!isObject(map)) return value;
      const typeAt = (key: string) =>
        def.type === 'record' ? def.valueType : Object.hasOwn(def.shape, key) ? def.shape[key] : undefined;
      return Object.fromEntries(
        Object.entries(map).map(([key, member]) => {
          const type = typeAt(key);
          return [key, type ? convert(type, member) : member];
        }),
      );
    }
    case 'union': {
      const readings = [value, ...def.options.map((option) => convert(option, value))];
      return readings.find((reading) => accepts(schema, reading)) ?? value;
    }
    default:
      return value;
  }
}

function toList(text: string): Json {
  const parsed = text.startsWith('[') ? fromJson(text) : undefined;
  return Array.isArray(parsed) ? parsed : splitList(text);
}

function fromJson(text: string): Json | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

const accepts = (schema: Schema, value: Json) => (schema as z.ZodType).safeParse(value).success;

/** The definition beneath `optional`, `default`, `nullable` and transforms. */
function definitionOf(schema: Schema): z.core.$ZodTypes['_zod']['def'] {
  const def = (schema as z.core.$ZodTypes)._zod.def;
  if ('innerType' in def) return definitionOf(def.innerType);
  return def.type === 'pipe' ? definitionOf(def.in) : def;
}

function explain(found: Found, issue: z.core.$ZodIssue, given: JsonObject): ErrorData {
  const [name] = issue.path.map(String);
  if (name === undefined) {
    if (issue.code === 'unrecognized_keys') return unknownParameter(found, issue.keys[0] ?? '');
    return { code: 'invalid', message: `${nameOf(found)}: ${issue.message}` };
  }
  if (given[name] === undefined && issue.code !== 'custom') return missingParameter(found, name);
  const got = given[name] === undefined ? '' : `, and got ${quoteValue(given[name])}`;
  const expected =
    issue.code === 'invalid_type' ? `expected ${issue.expected}` : issue.message.replace(/^Invalid \w+: /, '');
  const hint = `See: writ ${nameOf(found)} --help`;
  return { code: 'invalid', message: `"${issue.path.join('.')}" of ${nameOf(found)}: ${expected}${got}`, hint };
}
