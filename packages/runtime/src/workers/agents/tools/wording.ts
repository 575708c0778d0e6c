import { type Json, markCut, toErrorData } from '@writ/kernel';
import type { Step } from '../../../model/context.ts';

// What an agent is told of its calls. It never holds a known secret.

const LONGEST_RESULT = 64 * 1024;
/** A result may be a log, which says what went wrong at its end. */
const KEPT_END = 16 * 1024;

export function resultText({ run }: Step, output: Json): string {
  const text = JSON.stringify(run.credentials.secrets.mask(output));
  if (text.length <= LONGEST_RESULT) return text;
  const start = LONGEST_RESULT - KEPT_END;
  const kept = `${text.slice(0, start)}\n…\n${text.slice(-KEPT_END)}`.toWellFormed();
  return markCut(kept, Buffer.byteLength(text.slice(start, -KEPT_END)));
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
