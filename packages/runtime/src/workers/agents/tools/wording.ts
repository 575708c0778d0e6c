import { type Json, markCut, toErrorData } from '@writ/kernel';
import type { Step } from '../../../model/context.ts';

// What an agent is told of its calls. It never holds a known secret.

const LONGEST_RESULT = 64 * 1024;

export function resultText({ run }: Step, output: Json): string {
  const text = JSON.stringify(run.credentials.secrets.mask(output));
  return text.length > LONGEST_RESULT
    ? markCut(text.slice(0, LONGEST_RESULT).toWellFormed(), Buffer.byteLength(text.slice(LONGEST_RESULT)))
    : text;
}

/** A bad call is told all its problems, so that one more try can fix it. Other hints are for a person. */
export function errorText({ run }: Step, thrown: unknown): string {
  const error = toErrorData(thrown);
  const problems = error.code === 'invalid' && error.failures?.length ? error.failures : [error];
  const words = problems.map(({ message, hint }) =>
    hint?.startsWith('Did you mean') ? `${message}. ${hint}` : message,
  );
  return run.credentials.secrets.mask(`${error.code}: ${words.join('\n')}`);
}
