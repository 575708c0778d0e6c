import type { Classified, Effect } from '@writ/engine-api';
import { isObject, type JsonObject } from '@writ/kernel';
import type { DocumentNode, FieldNode, SelectionSetNode } from 'graphql';
import { REPOSITORY } from '../rest/path.ts';
import { MUTATIONS } from './mutations.ts';
import { action, asPush } from './names.ts';

const MOST_TOKENS = 50_000;

/** One action for each top-level field of each operation in a document. */
export async function classifyDocument(text: unknown, variables: unknown): Promise<Classified[]> {
  const { parse } = await import('graphql');
  let actions: Classified[];
  try {
    actions = actionsOf(parse(text as string, { maxTokens: MOST_TOKENS }), isObject(variables) ? variables : {});
  } catch {
    actions = [];
  }
  if (actions.length === 0) return [action('graphql', { effect: 'destroy', detail: 'a document that cannot be read' })];
  return [...new Map(actions.map((each) => [JSON.stringify(each), each])).values()];
}

function actionsOf(document: DocumentNode, variables: JsonObject): Classified[] {
  return document.definitions.flatMap((definition) => {
    if (definition.kind !== 'OperationDefinition') return [];
    const fields = rootFields(definition.selectionSet, document, new Set());
    if (definition.operation !== 'query')
      return fields.flatMap((field) => [...mutation(field.name.value), ...rebasing(field)]);
    return fields.map((field) => action('graphql', { effect: 'read', resource: repositoryOf(field, variables) }));
  });
}

function rootFields({ selections }: SelectionSetNode, document: DocumentNode, spread: Set<string>): FieldNode[] {
  return selections.flatMap((selection) => {
    if (selection.kind === 'Field') return [selection];
    if (selection.kind === 'InlineFragment') return rootFields(selection.selectionSet, document, spread);
    const name = selection.name.value;
    if (spread.has(name)) return [];
    spread.add(name);
    return document.definitions.flatMap((each) =>
      each.kind === 'FragmentDefinition' && each.name.value === name
        ? rootFields(each.selectionSet, document, spread)
        : [],
    );
  });
}

/** A mutation names its target by an opaque id, so its resource is not known. */
function mutation(field: string): Classified[] {
  for (const [effect, table] of Object.entries(MUTATIONS)) {
    const names = Object.hasOwn(table, field) ? table[field] : undefined;
    const actions = [names ?? []].flat().map((name) => action(name, { effect: effect as Effect }));
    if (names) return /^(update|delete)Refs?$/.test(field) ? actions.map((each) => asPush(each)) : actions;
  }
  return [action('graphql', { effect: 'destroy', detail: `the mutation ${field}, which Writ cannot classify` })];
}

/** Bringing a branch up to date by a rebase replaces its commits. A variable could ask for one. */
function rebasing({ name, arguments: given = [] }: FieldNode): Classified[] {
  if (name.value !== 'updatePullRequestBranch') return [];
  const merges = given.every(
    ({ value }) =>
      value.kind === 'ObjectValue' &&
      value.fields.every(
        (each) =>
          each.name.value !== 'updateMethod' || (each.value.kind === 'EnumValue' && each.value.value === 'MERGE'),
      ),
  );
  return merges ? [] : [action('git update-ref', { effect: 'destroy', detail: 'perhaps a forced update' })];
}

function repositoryOf(field: FieldNode, variables: JsonObject): string | undefined {
  const argument = (name: string) => {
    const value = field.arguments?.find((each) => each.name.value === name)?.value;
    const text =
      value?.kind === 'Variable' ? variables[value.name.value] : value?.kind === 'StringValue' && value.value;
    return typeof text === 'string' ? text : '';
  };
  const repo = `${argument('owner')}/${argument('name')}`;
  return field.name.value === 'repository' && REPOSITORY.test(repo) ? repo : undefined;
}
