import * as z from 'zod';
import { compilePattern } from '../expression/pattern.ts';
import type { Source } from '../source/source.ts';
import { childOf, entriesOf, isNull, itemsOf, type Tree, toValue } from '../yaml/tree.ts';
import { validate } from '../yaml/validate.ts';
import { convertInput } from './convert.ts';
import type { Input, Inputs } from './model.ts';

export const NAME = /^[A-Za-z_][\w-]*$/;
export const NAME_HINT = 'Use letters, digits, _ and -, starting with a letter.';

export const inputSchema = z.strictObject({
  type: z
    .enum(['string', 'integer', 'number', 'boolean', 'list', 'object'])
    .default('string')
    .describe('What the value is converted to.'),
  description: z.string().optional().describe('What it is for.'),
  default: z.unknown().optional().describe('Makes the input optional. It may be null.'),
  enum: z.array(z.unknown()).min(1).optional().describe('The values allowed; for a list, for each item.'),
  pattern: z.string().optional().describe('An RE2 pattern that the text must match; for a list, each item.'),
});

/** Reads `inputs`. A broken declaration still declares its name, as one that may hold anything. */
export function readInputs(source: Source, tree: Tree | undefined): Inputs {
  return Object.fromEntries(
    entriesOf(tree).map(([name, { key, value }]) => {
      if (!NAME.test(name)) source.report(key, `"${name}" cannot be the name of an input`, NAME_HINT);
      return [name, readInput(source, name, value) ?? { type: 'string', default: null }];
    }),
  );
}

function readInput(source: Source, name: string, tree: Tree): Input | undefined {
  if (isNull(tree)) return { type: 'string' };
  if (tree.kind === 'scalar') {
    const key = inputSchema.shape.type.safeParse(tree.text).success ? 'type' : 'default';
    source.report(tree, `the input "${name}" must be a map`, `Write ${name}: {${key}: ${tree.text}}.`);
    return undefined;
  }
  const declared = validate(source, tree, inputSchema, ['inputs', name]);
  if (!declared) return undefined;
  const { type, description, pattern } = declared;
  if (pattern !== undefined && !source.attempt(childOf(tree, 'pattern') ?? tree, () => compilePattern(pattern))) {
    return undefined;
  }
  const convert = (input: Input, value: Tree, label: string) => {
    const written = toValue(value, value.kind === 'scalar' ? 'spelled' : 'exact');
    return source.attempt(value, () => convertInput(input, written, `${label} of "${name}"`)) ?? null;
  };
  const options = itemsOf(childOf(tree, 'enum')).map((option) =>
    type === 'list' ? toValue(option, 'exact') : convert({ type }, option, 'each choice'),
  );
  const input: Input = {
    type,
    ...(description !== undefined && { description }),
    ...(options.length > 0 && { enum: options }),
    ...(pattern !== undefined && { pattern }),
  };
  const fallback = childOf(tree, 'default');
  return fallback ? { ...input, default: isNull(fallback) ? null : convert(input, fallback, 'the default') } : input;
}
