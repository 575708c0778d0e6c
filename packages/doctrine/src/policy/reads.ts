import { didYouMean, WritError } from '@writ/kernel';
import type * as z from 'zod';
import type { NamePath } from '../expression/reads.ts';

/** A zod check that an expression or template can be read, and names nothing but `known`. */
export function readsOnly<T>(known: readonly string[], namesIn: (value: T) => readonly NamePath[]) {
  return (value: T, context: z.RefinementCtx): void => {
    const report = (message: string, hint: string | undefined) =>
      context.addIssue({ code: 'custom', message, params: { hint } });
    try {
      for (const [name = ''] of namesIn(value)) {
        if (known.includes(name)) continue;
        report(`unknown name "${name}"`, didYouMean(name, known) ?? `The names here are ${known.join(', ')}.`);
      }
    } catch (error) {
      if (!(error instanceof WritError)) throw error;
      report(error.message, error.data.hint);
    }
  };
}
