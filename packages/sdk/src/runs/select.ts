import { evaluate, namesInExpression } from '@writ/doctrine';
import { type Json, toErrorData, WritError } from '@writ/kernel';
import type { RunView } from '@writ/runtime';
import { refusal } from '../api/envelope.ts';
import type { Envelope } from '../api/replies.ts';

const EXAMPLE = 'It is CEL over output, such as output.title or output.map(x, x.number).';

/** Checks an expression before anything is run, and gives what applies it. */
export function selector(expression: string) {
  const [unknown] = namesIn(expression).find(([name]) => name !== 'output') ?? [];
  if (unknown !== undefined) throw new WritError('invalid', `select cannot read "${unknown}"`, { hint: EXAMPLE });
  const value = (output: Json) => evaluate(expression, { output });

  /** The selected part stands in for `outputs`, and no step repeats the whole. */
  function run(envelope: Envelope<RunView>): Envelope<RunView> {
    if (envelope.data?.status !== 'succeeded') return envelope;
    const { id, outputs, steps } = envelope.data;
    const data = { ...envelope.data, outputs: null, steps: steps.map((step) => ({ ...step, output: null })) };
    try {
      return { ...envelope, data: { ...data, outputs: value(outputs) } };
    } catch (error) {
      const { code, message, hint } = toErrorData(error);
      const rest = `Do not run it again. Its output is kept: writ show ${id}`;
      const said = { code, message: `the run succeeded, but select failed: ${message}` };
      return refusal({ ...said, hint: hint ? `${hint} ${rest}` : rest }, data);
    }
  }
  return { value, run };
}

function namesIn(expression: string) {
  try {
    return namesInExpression(expression);
  } catch (cause) {
    throw new WritError('invalid', `select is not valid: ${toErrorData(cause).message}`, { hint: EXAMPLE, cause });
  }
}
