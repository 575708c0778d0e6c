import { invalid, type JsonObject } from '@writ/kernel';
import { openSource } from '../source/source.ts';
import { parseYaml } from '../yaml/parse.ts';
import { entriesOf, isNull, toValue } from '../yaml/tree.ts';
import { convertInput } from './convert.ts';
import type { Inputs } from './model.ts';
import { plainJson } from './plain-json.ts';
import { suggestInput } from './resolve.ts';

/** The inputs in a JSON or YAML file, which need not hold them all. Throws every problem as one `invalid`. */
export function parseInputsFile(
  content: string | Uint8Array,
  { file, declared }: { readonly file: string; readonly declared: Inputs },
): JsonObject {
  const source = openSource(content, file);
  // More often than not, this is what a program that failed has left in a pipe or a file.
  if (source.readable && source.text.trim() === '') {
    source.report({ start: 0, end: 0 }, `${file} is empty`, 'For no inputs, write {}.');
  }
  const plain = source.problems().length === 0 && plainJson(source.text);
  const converted = plain && convertAll(plain, declared);
  if (converted) return converted;
  const tree = parseYaml(source);
  if (tree && tree.kind !== 'mapping' && !isNull(tree)) {
    source.report(tree, `${file} must be a map of input names to values`, 'Write one name: value on each line.');
  }
  // Programs write JSON, and mean a number by 1.0. People write YAML, and mean a version by 3.10.
  const untyped = /^\s*\{\s*"/.test(source.text) ? 'json' : 'exact';
  const values = entriesOf(tree).map(([name, { key, value }]) => {
    const input = Object.hasOwn(declared, name) ? declared[name] : undefined;
    if (!input) source.report(key, `unknown input "${name}"`, suggestInput(name, declared));
    if (!input || (value.kind === 'scalar' && value.misread)) return [name, null];
    const written = toValue(value, value.kind === 'scalar' ? 'spelled' : untyped);
    return [name, source.attempt(value, () => convertInput(input, written, `the input "${name}"`))];
  });
  const problems = source.problems();
  if (problems.length > 0) throw invalid(problems);
  return Object.fromEntries(values);
}

/** Nothing if there is a problem, which only the YAML parser can place. */
function convertAll(given: JsonObject, declared: Inputs): JsonObject | undefined {
  const named = Object.entries(declared).filter(([name]) => Object.hasOwn(given, name));
  if (named.length < Object.keys(given).length) return undefined;
  try {
    return Object.fromEntries(named.map(([name, input]) => [name, convertInput(input, given[name] ?? null, name)]));
  } catch {
    return undefined;
  }
}
