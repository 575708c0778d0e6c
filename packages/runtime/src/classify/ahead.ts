import { namesInTemplate, render } from '@writ/doctrine';
import type { Actor, OperationWork, Template } from '@writ/engine-api';
import type { Json, JsonObject } from '@writ/kernel';
import type { Classifier } from '../model/action.ts';
import type { Found } from '../registry/operations.ts';
import { convertParams } from '../registry/params.ts';
import type { Request } from './classify.ts';
import { route } from './route.ts';
import { knownOf, type Params, UNKNOWN, unknownIn } from './unknown.ts';

/** The request that a step would make, as far as its values are known before it starts. */
export function requestAhead(found: Found, given: Params, actor: Actor, directory: string): Request {
  const converted = convertParams(found.operation, knownOf(given));
  const unknown = unknownIn(given).map((name) => [name, UNKNOWN]);
  const checked = unknown.length === 0 ? found.operation.params.safeParse(converted).data : undefined;
  const params = checked ?? { ...converted, ...Object.fromEntries(unknown) };
  return { ...found, params, partial: !checked, ahead: true, actor, directory };
}

/** Has the provider fill in its defaults, unless that would put one where a value is to come. */
export async function completeAhead(classifier: Classifier, asked: Request): Promise<Request> {
  const request = await route(classifier, asked);
  const { provider, params } = request;
  const unknown = unknownIn(params);
  if (!provider.complete || provider.completeBy?.some((name) => unknown.includes(name))) return request;
  const completed = await provider.complete(knownOf(params), classifier.host(provider));
  return { ...request, params: { ...completed, ...Object.fromEntries(unknown.map((name) => [name, UNKNOWN])) } };
}

/** A step's parameters, as far as they follow from these names alone. */
export function paramsFrom({ params }: OperationWork, names: JsonObject): Params {
  const entries = Object.entries(params).map(([name, template]) => [name, knownValue(template, names)]);
  return Object.fromEntries(entries.map(([name, value]) => [name, value === undefined ? UNKNOWN : value]));
}

export function knownValue(template: Template, names: JsonObject): Json | undefined {
  return ifKnown(namesInTemplate(template), names, () => render(template, names));
}

/** Computes what reads only these names. A failure is left for the step to tell. */
export function ifKnown<T>(reads: readonly (readonly string[])[], names: JsonObject, compute: () => T): T | undefined {
  try {
    return reads.every(([name = '']) => Object.hasOwn(names, name)) ? compute() : undefined;
  } catch {
    return undefined;
  }
}
