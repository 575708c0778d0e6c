import type { Json, JsonObject } from '@writ/kernel';
import { type Text, toTemplate } from '../text/text.ts';
import { asText, cannot, isPair, type Pair, readPairs } from '../text/words.ts';

/** What one step of the original does, in Writ's terms. */
export interface Action {
  /** The keys of the step that say what it does. */
  readonly keys: JsonObject;
  /** A null output is the observation ABSENT. */
  readonly observes?: boolean;
  /** Where a pointer leads, if Writ's output has another shape than the original's result. */
  point?(output: string, keys: readonly string[]): { root: string; keys: readonly string[] };
  /** Warnings, by the pointer that earns them. */
  readonly cautions?: ReadonlyMap<string, string>;
  /** Present if it is a raw request, for which the catalogue may have a name. */
  readonly request?: Request;
}

export interface Request {
  readonly method: string;
  readonly path: Text;
  readonly pairs: readonly Pair[];
  /** Where the pairs go. */
  readonly place: 'query' | 'body';
}

/** Converts the words after an operation's own. `pointers` are those of the step's outputs. */
export type Rule = (words: readonly Text[], warn: (message: string) => void, pointers: readonly string[]) => Action;

/** Values go in `with`, where none can be taken for a flag or a pair. */
export function operation(provider: string, args: Json, params: Record<string, Json | undefined>): Action {
  const given = Object.entries(params).filter((entry): entry is [string, Json] => entry[1] !== undefined);
  return { keys: { provider, args, ...(given.length > 0 && { with: Object.fromEntries(given) }) } };
}

/** Names the positionals, of which one that ends in `?` may be left out, and reads the rest as pairs. */
export function parameters(words: readonly Text[], positionals: readonly string[]): Record<string, Json> {
  const rest = [...words];
  const named = positionals.flatMap((name) => {
    const isOptional = name.endsWith('?');
    const word = isOptional && rest[0] && isPair(rest[0]) ? undefined : rest.shift();
    if (!word && !isOptional) throw cannot(`the operation needs its ${name}`);
    return word ? [{ name: name.replace('?', ''), value: word, isJson: false }] : [];
  });
  const pairs = readPairs(rest);
  const twice = pairs.find(({ name }) => named.some((each) => each.name === name));
  if (twice) throw cannot(`"${twice.name}" is given twice`);
  return asText([...named, ...pairs]);
}

/** A program's result is what it prints: as JSON below a pointer, else as text. */
export function program(words: readonly Text[]): Action {
  return {
    keys: { run: words.map(toTemplate) },
    point: (output, keys) => ({
      root: keys.length > 0 ? `fromJson(${output}.?stdout.orValue('null'))` : `${output}.stdout.trim()`,
      keys,
    }),
  };
}

/** For a result whose fields Writ names differently, or of which it has only some. */
export function renamed(fields: Readonly<Record<string, string>>): Pick<Action, 'point'> {
  return {
    point(root, keys) {
      const pointer = keys.map((key) => `/${key}`).join('');
      const found = Object.hasOwn(fields, pointer) ? fields[pointer] : undefined;
      if (found !== undefined) return { root, keys: found.split('.') };
      const known = Object.keys(fields).join(', ');
      throw cannot(
        `the pointer "${pointer}" has no counterpart in Writ's output`,
        known ? `These have: ${known}.` : undefined,
      );
    },
  };
}
