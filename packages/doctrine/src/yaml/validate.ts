import { didYouMean } from '@writ/kernel';
import type * as z from 'zod';
import type { Source } from '../source/source.ts';
import { shorten } from '../wording.ts';
import { conform, keysAt } from './conform.ts';
import { childOf, nearestTo, type Path, type Tree, toValue } from './tree.ts';

type Issue = z.core.$ZodIssue;

/** Stands for the message of an issue whose schema has none of its own. */
const UNWORDED = '\0';
const PARSING = { error: () => UNWORDED, jitless: true };

/**
 * The value of a tree under a schema, or nothing once each issue is reported. `name` is what messages call the tree.
 * A schema's own message is used as it is, and a custom issue may carry `params: {hint}`.
 */
export function validate<T>(source: Source, tree: Tree, schema: z.ZodType<T>, name: Path = []): T | undefined {
  if (tree.kind === 'scalar' && tree.misread) return undefined;
  const result = schema.safeParse(conform(tree, schema), PARSING);
  if (result.success) return result.data;
  for (const issue of result.error.issues.flatMap(narrow)) {
    const found = issue.path.reduce(childOf, tree as Tree | undefined);
    const place = nearestTo(tree, issue.path);
    const label = labelOf([...name, ...issue.path]);
    if (place.kind === 'scalar' && place.misread) continue;
    if (issue.code === 'unrecognized_keys' && place.kind === 'mapping') {
      const known = keysAt(schema, tree, issue.path);
      for (const key of issue.keys) {
        const message = `unknown key "${key}"${name.length + issue.path.length > 0 ? ` in ${label}` : ''}`;
        source.report(place.entries.get(key)?.key ?? place, message, suggestKey(key, known));
      }
    } else if (issue.message !== UNWORDED) {
      source.report(place, issue.message, issue.code === 'custom' ? issue.params?.hint : undefined);
    } else if (!found) source.report(place, `${label} is missing`);
    else source.report(place, `${label} ${complaint(issue, found)}`, hintFor(issue, found));
  }
  return undefined;
}

export function suggestKey(key: string, known: readonly string[]): string | undefined {
  return didYouMean(key, known) ?? (known.length > 0 ? `The keys here are ${known.join(', ')}.` : undefined);
}

function labelOf(path: Path): string {
  const parts = path.map((key, at) => (typeof key === 'number' ? `[${key}]` : `${at ? '.' : ''}${String(key)}`));
  return path.length > 0 ? `"${parts.join('')}"` : 'the file';
}

const isMismatch = ({ code, path }: Issue) =>
  path.length === 0 && (code === 'invalid_type' || code === 'invalid_value');

/** Of a union's options, only the one of the right shape has anything useful to say. */
function narrow(issue: Issue): readonly Issue[] {
  if (issue.code === 'invalid_key') return issue.issues.map((inner) => ({ ...inner, path: issue.path }));
  if (issue.code !== 'invalid_union' || issue.message !== UNWORDED) return [issue];
  const [closest] = issue.errors.filter((issues) => !issues.some(isMismatch)).sort((a, b) => a.length - b.length);
  return closest?.flatMap((inner) => narrow({ ...inner, path: [...issue.path, ...inner.path] })) ?? [issue];
}

const TYPE_WORDS: Readonly<Record<string, string>> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'a map',
  record: 'a map',
};

function wanted(issue: Issue): readonly string[] {
  if (issue.code === 'invalid_type') return [TYPE_WORDS[issue.expected] ?? issue.expected];
  if (issue.code === 'invalid_value') return issue.values.map(String);
  return issue.code === 'invalid_union' ? issue.errors.flat().flatMap(wanted) : [];
}

function complaint(issue: Issue, found: Tree): string {
  if (issue.code === 'too_small') {
    if (issue.origin !== 'number' && issue.minimum === 1) return 'must not be empty';
    return `must be ${issue.inclusive ? 'at least' : 'more than'} ${issue.minimum}`;
  }
  if (issue.code === 'too_big') return `must be ${issue.inclusive ? 'at most' : 'less than'} ${issue.maximum}`;
  const options = [...new Set(wanted(issue))];
  const last = options.pop();
  if (last === undefined) return `cannot be ${describeTree(found)}`;
  return `must be ${options.length > 0 ? `${options.join(', ')} or ` : ''}${last}, not ${describeTree(found)}`;
}

export function describeTree(tree: Tree): string {
  if (tree.kind !== 'scalar') return tree.kind === 'mapping' ? 'a map' : 'a list';
  if (tree.text === '') return 'empty';
  return typeof toValue(tree, 'json') === 'string' ? `"${shorten(tree.text)}"` : tree.text;
}

function hintFor(issue: Issue, found: Tree): string | undefined {
  const options = wanted(issue);
  if (found.kind !== 'scalar') {
    return options.includes('text') ? 'If it is meant as text, put the whole value in quotes.' : undefined;
  }
  if (options.includes('a list') && found.text) return `For a list of one, write [${shorten(found.text)}].`;
  if (found.text.includes('${')) return 'This key is fixed when the file is read, so it cannot be a template.';
  return issue.code === 'invalid_type' ? undefined : didYouMean(found.text, options);
}
