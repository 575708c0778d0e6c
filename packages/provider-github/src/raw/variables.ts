import { type JsonObject, WritError } from '@writ/kernel';
import { type DocumentNode, parse, type TypeNode } from 'graphql';
import { asDeclared } from '../routes/declared.ts';

const SCALARS = new Map([
  ['Int', 'integer'],
  ['Float', 'number'],
  ['Boolean', 'boolean'],
]);

/** Converts text to the types that the document declares for its variables. */
export function typedVariables(document: string, pairs: JsonObject): JsonObject {
  const declared = parsed(document)
    .definitions.flatMap((each) => (each.kind === 'OperationDefinition' ? (each.variableDefinitions ?? []) : []))
    .map(({ variable, type }) => [variable.name.value, typeOf(type)]);
  return asDeclared(pairs, Object.fromEntries(declared));
}

function parsed(document: string): DocumentNode {
  try {
    return parse(document);
  } catch (cause) {
    throw new WritError('invalid', `the document is not GraphQL: ${(cause as Error).message}`, { cause });
  }
}

function typeOf(type: TypeNode): string {
  if (type.kind === 'NonNullType') return typeOf(type.type);
  if (type.kind === 'ListType') return `${typeOf(type.type)}[]`;
  return SCALARS.get(type.name.value) ?? (type.name.value.endsWith('Input') ? 'object' : 'string');
}
