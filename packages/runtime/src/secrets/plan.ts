import { namesInTemplate } from '@writ/doctrine';
import type { FoundSecret, PlanItem } from '@writ/engine-api';
import { hasCode, isObject, type Json, type JsonObject, mapStrings } from '@writ/kernel';
import type { Learned } from '../model/credentials.ts';
import type { Providers } from '../model/parts.ts';
import { itemsOf, type Plan } from '../model/plan.ts';
import { findOperation } from '../registry/operations.ts';
import { marked, namedAsSecret, recognized, textsAt } from './find.ts';

type Name = readonly string[];

const EXPRESSION = /(?<!\$)\$\{(?!\{)(?:[^{}]|\{[^{}]*\})*\}/g;
const PLACEHOLDER = /writ\.expression\.(\d+)\./g;

/**
 * Learns the secrets that a plan and its inputs hold, before either is stored. It returns the names that the plan
 * puts in the place of a secret, so that a step's output is known for one as soon as it comes.
 */
export async function learnFromPlan(providers: Providers, learned: Learned, plan: Plan, inputs: JsonObject) {
  const items = [...itemsOf(plan)];
  const templates = recognizedInTemplates(providers, plan);
  for (const item of items) {
    if (item.kind !== 'primitive' || item.work.type !== 'operation') continue;
    const { provider, operation, params } = item.work;
    templates.push(...marked(await findOperation(providers, provider, [operation]), 'params', params));
  }

  const sources = new Map<string, Name>();
  // The list grows while it is walked, as each name is followed back to the templates that give it its value.
  for (const template of templates) {
    learned.add(template);
    for (const name of namesIn(template.value)) {
      if (sources.has(name.join('.'))) continue;
      sources.set(name.join('.'), name);
      templates.push(...items.flatMap((item) => templatesBehind(name, item)));
    }
  }

  const given = namedAsSecret([...sources.values()], 'inputs', inputs);
  for (const secret of [...given, ...recognized(providers, inputs)]) learned.add(secret);
  return [...sources.values()];
}

/** An expression can break the syntax of the text around it, so a plain word stands in for each. */
function recognizedInTemplates(providers: Providers, plan: Plan): FoundSecret[] {
  const expressions: string[] = [];
  const plain = (text: string) =>
    text.includes('${')
      ? text.replace(EXPRESSION, (expression) => `writ.expression.${expressions.push(expression) - 1}.`)
      : text;
  return mapStrings(recognized(providers, plan, plain), (text) =>
    text.replace(PLACEHOLDER, (whole, index) => expressions[index] ?? whole),
  );
}

/** What an item gives to a name: as an argument of a call, by `set`, or as the output of a group of steps. */
function templatesBehind([root, key, ...rest]: Name, item: PlanItem): FoundSecret[] {
  const within = (values: Json | undefined, under: string, path: Name) =>
    textsAt(root ?? '', values, asFarAsWritten(values, path), [under]);
  if (key === undefined) return [];
  if (item.kind === 'primitive')
    return root === 'vars' && item.work.type === 'set' ? within(item.work.values, 'values', [key, ...rest]) : [];
  if (root === 'inputs') return within(item.call?.with, 'with', [key, ...rest]);
  if (root === 'steps') return item.id === key ? within(item.output, 'output', rest.slice(1)) : [];
  return root === item.each?.as ? within(item.each?.items, 'items', []) : [];
}

/** A path ends early where one template stands for a whole map. */
function asFarAsWritten(value: Json | undefined, [key, ...rest]: Name): Name {
  return key === undefined || !isObject(value) ? [] : [key, ...asFarAsWritten(value[key], rest)];
}

/** Text that only looks like a template, such as a label that was cut short, names nothing. */
function namesIn(text: string): readonly Name[] {
  try {
    return namesInTemplate(text);
  } catch (error) {
    if (hasCode(error, 'expression')) return [];
    throw error;
  }
}
