import { type ErrorData, invalid } from '@writ/kernel';
import { loadRouteFinder } from '@writ/provider-github';
import type { Writ } from '@writ/sdk';
import { convertSteps } from './convert/steps.ts';
import { readOriginal } from './original/read.ts';
import { print } from './print.ts';

export interface Imported {
  /** A Markdown capability: the original's prose around a `writ` block. */
  readonly text: string;
  /** Where the original leaves its meaning open, and the reading that was taken. */
  readonly warnings: readonly ErrorData[];
}

/**
 * Converts an Engineering Runtime `v1` file, and has `writ` validate the result. It converts all of the file or none:
 * it throws `invalid`, whose `failures` name each thing that cannot be converted, with its line in the original.
 */
export async function importV1(
  writ: Pick<Writ, 'validate'>,
  source: { readonly text: string | Uint8Array; readonly file: string },
): Promise<Imported> {
  const original = readOriginal(source.text, source.file);
  const converted = convertSteps(original, await loadRouteFinder());
  if (converted.problems.length > 0) throw invalid(converted.problems);

  const { text, originOf } = print(original, converted);
  const { error } = await writ.validate({ text, file: 'imported.md' });
  if (!error) return { text, warnings: converted.warnings };
  throw invalid(
    (error.failures ?? [error]).map(({ position, ...problem }) =>
      position && position.file !== 'imported.md'
        ? { ...problem, position }
        : { ...problem, position: original.locate(originOf(position?.line ?? 0)) },
    ),
  );
}
