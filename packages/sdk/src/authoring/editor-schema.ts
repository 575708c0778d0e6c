import { capabilitySchema } from '@writ/doctrine';
import type { Operation, Provider } from '@writ/engine-api';
import { isObject, type Json, type JsonObject } from '@writ/kernel';
import { allOperations, paramsSchemaOf } from './signatures.ts';

type StepSchema = { readonly properties: Readonly<Record<string, JsonObject>> };

/** What a parameter takes in a file: Writ converts text, and null leaves an optional parameter out. */
const PARAMETERS = {
  template: { type: ['string', 'null'], pattern: '\\$\\{' },
  text: { type: ['string', 'number', 'boolean', 'null'] },
  number: { type: ['number', 'string', 'null'], pattern: '^-?\\d+(\\.\\d+)?$|\\$\\{' },
  flag: { type: ['boolean', 'string', 'null'], pattern: '^(true|false)$|\\$\\{' },
  list: { type: ['array', 'string', 'number', 'null'] },
  map: { type: ['object', 'string', 'null'] },
};
const BY_TYPE: Readonly<Record<string, keyof typeof PARAMETERS>> = {
  string: 'text',
  integer: 'number',
  number: 'number',
  boolean: 'flag',
  array: 'list',
  object: 'map',
};

/** The JSON Schema of a capability, which also knows these providers, their operations and their parameters. */
export async function editorSchema(providers: readonly Provider[]): Promise<JsonObject> {
  const schema = capabilitySchema();
  const { step } = schema.definitions as { step: StepSchema };
  const names = { enum: providers.map(({ name }) => name), enumDescriptions: providers.map(({ summary }) => summary) };
  const properties = { ...step.properties, provider: { ...step.properties.provider, ...names } };
  const allOf = await Promise.all(providers.map(providerRule));
  return { ...schema, definitions: { step: { ...step, properties, allOf }, ...PARAMETERS } };
}

async function providerRule(provider: Provider): Promise<JsonObject> {
  const operations = await allOperations(provider);
  const names = operations.map(({ name }) => name);
  const args = {
    pattern: startsWithAny(names),
    patternErrorMessage: `This is no operation of ${provider.name}. See: writ ${provider.name} --help`,
    defaultSnippets: operations.map(({ name, summary }) => ({ label: name, description: summary, body: name })),
  };
  const allOf = operations.map((operation) => operationRule(operation, names));
  return when({ provider: { const: provider.name } }, { properties: { args }, ...(allOf.length > 0 && { allOf }) });
}

function operationRule(operation: Operation, names: readonly string[]): JsonObject {
  const { name } = operation;
  const longer = names.filter((other) => other.startsWith(`${name} `));
  const args = { ...argsNaming(name), ...(longer.length > 0 && { not: { anyOf: longer.map(argsNaming) } }) };
  const { properties = {}, additionalProperties } = paramsSchemaOf(operation);
  // None is required here, since `args` can give any of them.
  const given = Object.entries(properties as JsonObject).map(([key, schema]) => [key, parameterOf(schema)]);
  const isClosed = additionalProperties === false;
  return when(
    { args },
    { properties: { with: { properties: Object.fromEntries(given), additionalProperties: !isClosed } } },
  );
}

/** `args` is a line or a list of words. */
function argsNaming(name: string): JsonObject {
  const words = name.split(' ');
  return { pattern: startsWithAny([name]), items: words.map((word) => ({ const: word })), minItems: words.length };
}

function parameterOf(schema: Json): JsonObject {
  if (!isObject(schema)) return {};
  const { description, type, enum: choices } = schema;
  const about = { ...(description !== undefined && { description }) };
  if (choices) return { ...about, anyOf: [{ enum: choices }, refTo('template')] };
  const form = typeof type === 'string' ? BY_TYPE[type] : undefined;
  return form ? { ...about, allOf: [refTo(form)] } : about;
}

function when(properties: JsonObject, rule: JsonObject): JsonObject {
  // biome-ignore lint/suspicious/noThenProperty: it is JSON Schema's keyword
  return { if: { properties, required: Object.keys(properties) }, then: rule };
}

const refTo = (name: keyof typeof PARAMETERS) => ({ $ref: `#/definitions/${name}` });

function startsWithAny(names: readonly string[]): string {
  const patterns = names.map((name) => name.replace(/[.*+?^${}()|[\]\\]/g, '\\$&').replaceAll(' ', '\\s+'));
  return `^\\s*(${patterns.join('|')})(\\s|$)`;
}
