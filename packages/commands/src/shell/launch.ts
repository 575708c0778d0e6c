import { type Command, programName } from '../command.ts';
import { outputOf } from '../programs/output.ts';
import { rowOf } from '../rows.ts';
import { concat, isKnown, pathFrom, showWord, textOf, type Word } from '../word.ts';
import type { Inner } from '../wrappers/inner.ts';
import { WRAPPERS } from '../wrappers/table.ts';
import { DEFAULT_SEPARATORS } from './fields.ts';
import { cannotRead, checkLimit, deeper, type Outcome, type Place, spend, subshell } from './place.ts';
import { DIRECTORY, directoryOf, lookUp } from './scope.ts';

export function describe(program: string, words: readonly Word[], place: Place): Omit<Command, 'kind'> {
  const { scope, input, redirects, via, needs } = place;
  checkLimit('words', words.length);
  spend(place, 'commands', 1);
  spend(place, 'work', words.length + needs.length + scope.exported.size);
  const exported = [...scope.exported].filter((name) => /^\w+$/.test(name));
  const variables = Object.fromEntries(exported.map((name) => [name, concat(lookUp(scope, name))]));
  return { program, words, directory: directoryOf(scope), variables, input: textOf(input), redirects, via, needs };
}

/** Lists a program, and all that it starts in turn. */
export async function launch(words: readonly Word[], place: Place): Promise<Outcome> {
  const { reader } = place;
  const [first] = words;
  if (first === undefined) return {};
  if (!isKnown(first)) {
    cannotRead(place, { kind: 'unknown', why: `the program ${showWord(first)} is only known when the line runs` });
    // In `$SUDO git push` the word may be empty, and in `$HOME/bin/git push` the name is there.
    if (!first.suffix.includes('/')) return first.splits ? launch(words.slice(1), deeper(place)).then(() => ({})) : {};
  }
  const program = programName(isKnown(first) ? first : first.suffix);
  const found = describe(program, words, place);
  const surroundings = { host: reader.host, env: reader.env, input: place.input };
  const unwrapped = await rowOf(WRAPPERS, program)?.(words.slice(1), found, surroundings);
  const command: Command = { ...found, kind: unwrapped?.only ? 'wrapper' : 'program' };
  const output = place.captured ? await outputOf(command, reader) : undefined;
  reader.commands.push(command);
  const within = deeper(place, { via: [...place.via, program] });
  for (const inner of unwrapped?.inner ?? []) await start(inner, within, program);
  return { command, output };
}

async function start(inner: Inner, outer: Place, program: string): Promise<unknown> {
  if ('why' in inner) return cannotRead(outer, { ...inner, program });
  const place = subshell(outer, inner.takesInput ? { input: undefined } : {});
  const { scope, reader } = place;
  if (inner.directory !== undefined) scope.variables.set(DIRECTORY, [pathFrom(directoryOf(scope), inner.directory)]);
  // A new process gets only the exported variables.
  for (const name of scope.variables.keys()) {
    const isKept = name === DIRECTORY || (!inner.resets && (scope.exported.has(name) || reader.env.has(name)));
    if (!isKept) scope.variables.delete(name);
  }
  if (inner.resets) scope.inherited = new Map();
  for (const [name, value] of Object.entries(inner.variables ?? {})) {
    scope.variables.set(name, value === undefined ? [] : [value]);
    scope.exported.add(name);
  }
  if ('argv' in inner) return launch(inner.argv, place);
  for (const [name, bodies] of scope.functions) scope.functions.set(name, [...new Set([...bodies, undefined])]);
  const [zero = program, ...args] = inner.args ?? [];
  scope.variables.set('IFS', [DEFAULT_SEPARATORS]).set('0', [zero]);
  if (isKnown(zero) || !zero.splits) scope.variables.set('@', args);
  return reader.readText(inner.script, { ...place, locals: undefined });
}
