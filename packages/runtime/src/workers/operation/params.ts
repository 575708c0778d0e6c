import { isTemplated } from '@writ/doctrine';
import type { OperationWork, Template } from '@writ/engine-api';
import { type Json, quoteValue, WritError } from '@writ/kernel';
import { renderFor, type Step } from '../../model/context.ts';
import type { OperationRequest } from '../../operations/resolve.ts';
import type { Found } from '../../registry/operations.ts';

/** The step's request, with its templates filled. It lacks only a place. */
export function requestOf(work: OperationWork, found: Found, step: Step): Omit<OperationRequest, 'place'> {
  const params = Object.keys(work.params).map((name) => [name, renderParam(work, found, name, step)]);
  return { ...found, params: Object.fromEntries(params), idempotent: work.idempotent, fresh: work.polls };
}

export function renderParam({ params }: OperationWork, { operation }: Found, name: string, step: Step): Json {
  const template = params[name] ?? null;
  const { words, input, variables } = operation.commandLine ?? {};
  if (name === words && Array.isArray(template)) return renderWords(template, step);
  const value = renderFor(step, template);
  if (name === input) return asText(value, name);
  if (name !== variables) return value;
  return Object.fromEntries(Object.entries(value ?? {}).map(([key, each]) => [key, asText(each, key)]));
}

/** Each word stays one word, and no value becomes a flag. */
function renderWords(words: readonly Template[], step: Step): string[] {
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
