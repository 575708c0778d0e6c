import { isTemplated } from '@writ/doctrine';
import type { Operation, OperationWork, Template } from '@writ/engine-api';
import { type Json, type JsonObject, quoteValue, WritError } from '@writ/kernel';
import { renderFor, type Step } from '../drive/run.ts';
import { act } from '../lifecycle/act.ts';
import type { ActionRequest } from '../lifecycle/action.ts';
import { withHistory } from '../placement/history.ts';
import { checkout, type Place, readDir } from '../placement/place.ts';
import { mirrorWork, workIn } from '../placement/work.ts';
import { findOperation } from '../providers/registry.ts';

export async function operate(work: OperationWork, step: Step): Promise<Json> {
  const params = renderParams(work, step);
  const perform = (place: Place) =>
    act(step, {
      ...requestFor(work, params, place),
      keep: () => mirrorWork(step, place),
      around: withHistory(step, place, params),
    });
  const { operation } = await findOperation(step.run.parts.providers, work.provider, [work.operation]);
  if (!isLocal(operation)) return perform(checkout(step.run));
  return workIn(step, { writes: operation.effect !== 'read', unprepared: operation.program !== undefined }, perform);
}

/** The request as a plan sees it, for which no worktree is made. */
export async function requestOf(work: OperationWork, step: Step): Promise<ActionRequest> {
  const { operation } = await findOperation(step.run.parts.providers, work.provider, [work.operation]);
  return requestFor(work, renderParams(work, step), isLocal(operation) ? await readDir(step) : checkout(step.run));
}

const isLocal = ({ transport }: Operation) => transport === 'file' || transport === 'command';

function requestFor(
  { provider, operation, idempotent, polls }: OperationWork,
  params: JsonObject,
  place: Place,
): ActionRequest {
  return { provider, operation, params, place, idempotent, fresh: polls };
}

function renderParams(work: OperationWork, step: Step): JsonObject {
  return Object.fromEntries(Object.keys(work.params).map((name) => [name, renderParam(work, name, step)]));
}

export function renderParam({ provider, params }: OperationWork, name: string, step: Step): Json {
  const template = params[name] ?? null;
  if (provider !== 'command') return renderFor(step, template);
  if (name === 'argv' && Array.isArray(template)) return commandLine(template, step);
  const value = renderFor(step, template);
  if (name === 'stdin') return asText(value, 'stdin');
  return name === 'env'
    ? Object.fromEntries(Object.entries(value ?? {}).map(([key, each]) => [key, asText(each, key)]))
    : value;
}

/** Each word stays one word, and no value becomes a flag. */
function commandLine(words: readonly Template[], step: Step): string[] {
  const flagsEnd = words.includes('--') ? words.indexOf('--') : words.length;
  return words.map((word, index) => {
    const text = asText(renderFor(step, word), String(word));
    if (index > flagsEnd || !text.startsWith('-') || !isTemplated(word) || String(word).startsWith('-')) return text;
    throw new WritError('invalid', `${word} gives ${quoteValue(text)}, which the program would read as a flag`, {
      hint: 'Put a literal -- before it, or pass it in "env" or on "stdin".',
    });
  });
}

function asText(value: Json, what: string): string {
  if (value === null) throw new WritError('expression', `${what} is null, and a program needs text`);
  return typeof value === 'string' ? value : JSON.stringify(value);
}
