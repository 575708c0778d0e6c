import type { StrategyView, Turn } from '@writ/engine-api';
import { isObject, type Json, type JsonObject } from '@writ/kernel';

/** The turns so far, for the next child to read. */
export function transcriptOf(view: StrategyView<unknown>): Json {
  return view.turns
    .filter(({ status }) => status !== 'skipped')
    .map(({ index, status, output, error }) => ({
      step: view.child(index).key,
      status,
      // A transcript goes into prompts, where an agent's usage and verdicts would only be noise.
      output: isAgents(output) ? { text: output.text ?? null, data: output.data ?? null } : output,
      ...(error && { error: error.message }),
    }));
}

/** What a child has decided: an agent's `data`, or the output of any other step. */
export function rulingOf({ output }: Turn): JsonObject {
  const ruling = isObject(output) && isObject(output.data) ? output.data : output;
  return isObject(ruling) ? ruling : {};
}

/** The child's own reason, if it gives one, to go after the strategy's. */
export function because({ reason }: JsonObject): string {
  if (typeof reason !== 'string' || reason === '') return '';
  // Cut between words, since part of a secret would not be recognized.
  return `: ${reason.length > LONGEST_REASON ? reason.slice(0, LONGEST_REASON).replace(/\S*$/, '…') : reason}`;
}

const LONGEST_REASON = 500;

const isAgents = (output: Json): output is JsonObject =>
  isObject(output) && 'agent' in output && 'text' in output && 'usage' in output;
