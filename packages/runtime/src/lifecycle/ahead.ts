import { namesInTemplate, render } from '@writ/doctrine';
import type { Actor, OperationWork, Template } from '@writ/engine-api';
import type { Json, JsonObject } from '@writ/kernel';
import type { Run } from '../drive/run.ts';
import { convertParams } from '../providers/params.ts';
import { findOperation } from '../providers/registry.ts';
import type { Question } from './judge.ts';

/** What policy can be asked about an operation ahead of its step, when only these of its parameters are known. */
export async function questionAhead(run: Run, work: OperationWork, known: JsonObject, actor: Actor): Promise<Question> {
  const found = await findOperation(run.parts.providers, work.provider, [work.operation]);
  const awaited = Object.keys(work.params).filter((name) => !Object.hasOwn(known, name));
  const converted = convertParams(found.operation, known);
  const checked = awaited.length === 0 ? found.operation.params.safeParse(converted).data : undefined;
  return {
    ...found,
    params: checked ?? converted,
    awaited: checked ? undefined : awaited,
    actor,
    directory: run.charter.project,
  };
}

/** Has the provider fill in its defaults, unless that would put one where a value is to come. */
export async function completeAhead({ credentials }: Run, question: Question): Promise<Question> {
  const { provider, params, awaited = [] } = question;
  if (!provider.complete || provider.completeBy?.some((name) => awaited.includes(name))) return question;
  return { ...question, params: await provider.complete(params, credentials.host(provider)) };
}

/** The parameters that follow from these names alone. */
export function knownParams({ params }: OperationWork, names: JsonObject): JsonObject {
  const entries = Object.entries(params).map(([name, template]) => [name, knownValue(template, names)]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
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
