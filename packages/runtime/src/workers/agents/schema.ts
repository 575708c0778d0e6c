import { isTemplated } from '@writ/doctrine';
import { didYouMean, isObject, type Json, type JsonObject } from '@writ/kernel';

export type Fault = { readonly message: string; readonly hint?: string };

/** Says what a keyword's value should be, if it is not that. */
type Check = (value: Json, root: JsonObject) => string | false;

const TYPES = ['object', 'array', 'string', 'number', 'integer', 'boolean', 'null'];

const anything: Check = () => false;
const isType = (value: Json) => TYPES.includes(String(value)) && typeof value === 'string';
const type: Check = (value) => !(Array.isArray(value) ? value : [value]).every(isType) && `one of ${TYPES.join(', ')}`;
const number: Check = (value) => typeof value !== 'number' && 'a number';
const list: Check = (value) => !Array.isArray(value) && 'a list';
const map: Check = (value) => !isObject(value) && 'a map';
const literal: Check = (value) => isTemplated(value) && 'written out: a schema takes no template';
const names: Check = (value) =>
  !(Array.isArray(value) && value.every((name) => typeof name === 'string')) && 'a list of names, beside "properties"';
const pattern: Check = (value) => !isPattern(value) && 'a regular expression';
const reference: Check = (value, root) => !resolves(value, root) && 'a place in this schema, such as "#/$defs/name"';

const each = (keywords: string, check: Check) => keywords.split(' ').map((keyword) => [keyword, check] as const);

const HOLD_ONE =
  'items additionalItems additionalProperties unevaluatedItems unevaluatedProperties contains propertyNames not if then else';
const HOLD_LIST = 'allOf anyOf oneOf prefixItems';
const HOLD_MAP = 'properties patternProperties dependentSchemas $defs definitions';

/** The keywords of JSON Schema that the validator knows. */
const KEYWORDS = new Map<string, Check>([
  ['type', type],
  ['required', names],
  ['enum', (value, root) => literal(value, root) || list(value, root)],
  ['const', literal],
  ['pattern', pattern],
  ['$ref', reference],
  ...each('minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minLength maxLength', number),
  ...each('minItems maxItems minContains maxContains minProperties maxProperties', number),
  ...each(HOLD_ONE, anything),
  ...each(HOLD_LIST, list),
  ...each(`${HOLD_MAP} dependentRequired dependencies`, map),
  ...each('uniqueItems format contentEncoding contentMediaType $schema $id $anchor $comment', anything),
  ...each('title description default examples deprecated readOnly writeOnly', anything),
]);

/**
 * What is wrong with a step's `schema`. A validator passes over keywords that it does not know, so a slip would let
 * any answer through, or show only once an agent had been paid for.
 */
export function schemaFaults(root: JsonObject, schema: Json = root, at = 'schema'): Fault[] {
  if (typeof schema === 'boolean') return [];
  if (!isObject(schema)) return [{ message: `${at} must be a schema`, hint: 'Write a map, such as {type: string}.' }];
  return Object.entries(schema).flatMap(([keyword, value]): Fault[] => {
    const check = keyword.startsWith('x-') ? anything : KEYWORDS.get(keyword);
    if (!check) {
      const hint = didYouMean(keyword, [...KEYWORDS.keys()]) ?? 'The fields of an object go under "properties".';
      return [{ message: `${at} has the key "${keyword}", which JSON Schema lacks`, hint }];
    }
    const wanted = check(value, root);
    if (wanted) return [{ message: `${at}.${keyword} must be ${wanted}` }];
    return schemasIn(keyword, value).flatMap(([step, inner]) => schemaFaults(root, inner, `${at}.${keyword}${step}`));
  });
}

function schemasIn(keyword: string, value: Json): [step: string, schema: Json][] {
  const isAmong = (keywords: string) => keywords.split(' ').includes(keyword);
  if (isAmong(HOLD_MAP)) return Object.entries(value as JsonObject).map(([name, inner]) => [`.${name}`, inner]);
  if (!isAmong(HOLD_ONE) && !isAmong(HOLD_LIST)) return [];
  return Array.isArray(value) ? value.map((inner, index) => [`[${index}]`, inner]) : [['', value]];
}

function isPattern(value: Json): boolean {
  try {
    return typeof value === 'string' && Boolean(new RegExp(value, 'u'));
  } catch {
    return false;
  }
}

/** Only a pointer is followed here. An anchor or an id is left to the validator. */
function resolves(reference: Json, root: JsonObject): boolean {
  if (typeof reference !== 'string') return false;
  if (!reference.startsWith('#/') || reference.includes('%')) return true;
  const keys = reference.slice(2).split('/');
  const below = (value: unknown, key: string) => Object(value)[key.replaceAll('~1', '/').replaceAll('~0', '~')];
  return keys.reduce<unknown>(below, root) !== undefined;
}
