import { didYouMean, type Json, WritError } from '@writ/kernel';
import * as z from 'zod';
import { checkTypes, type Known, requireKind } from '../expression/check.ts';
import { type NamePath, readsOf } from '../expression/reads.ts';
import { parseExpression } from '../expression/syntax.ts';
import { unwrap } from '../expression/template.ts';
import { namesInTemplate } from '../template/render.ts';

export type Names = Readonly<Record<string, Known>>;

/** A CEL expression over `names` that can give true or false. */
export function conditionSchema(names: Names) {
  return z.string().superRefine(
    reporting((text: string) => {
      const tree = parseExpression(unwrap(text));
      requireKnown(readsOf(tree), names);
      const kind = checkTypes(tree, ([root = '', member]) => (member === undefined ? names[root] : undefined));
      requireKind(tree, kind, ['bool']);
    }),
  );
}

/** A zod check that the templates in a value can be read, and use nothing but `names`. */
export function templatedOver(names: Names) {
  return reporting((value: unknown) => requireKnown(namesInTemplate(value as Json), names));
}

function requireKnown(paths: readonly NamePath[], names: Names): void {
  const known = Object.keys(names);
  for (const [name = ''] of paths) {
    if (known.includes(name)) continue;
    const hint = didYouMean(name, known) ?? `The names here are ${known.join(', ')}.`;
    throw new WritError('invalid', `unknown name "${name}"`, { hint });
  }
}

function reporting<T>(check: (value: T) => void) {
  return (value: T, context: z.RefinementCtx): void => {
    try {
      check(value);
    } catch (error) {
      if (!(error instanceof WritError)) throw error;
      context.addIssue({ code: 'custom', message: error.message, params: { hint: error.data.hint } });
    }
  };
}
