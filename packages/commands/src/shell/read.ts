import { type ParsedScript, parse } from 'unbash';
import type { Reading, ReadOptions } from '../command.ts';
import { isKnown, showWord, unknown, type Word } from '../word.ts';
import { DEFAULT_SEPARATORS } from './fields.ts';
import { withGaps } from './gaps.ts';
import { launch } from './launch.ts';
import { cannotRead, checkLimit, deeper, type Outcome, PastLimit, type Place, type Reader, spend } from './place.ts';
import { DIRECTORY, forgetAll, type Value } from './scope.ts';
import { walkList } from './walk.ts';

/** The commands that shell text would run. */
export function readShell(text: string, options: ReadOptions): Promise<Reading> {
  return read(options, (place) => readText(text, place));
}

/** The commands that starting a program with these words would run. No shell expands them. */
export function readArgv(argv: readonly string[], options: ReadOptions): Promise<Reading> {
  return read(options, (place) => launch(argv, place));
}

async function read(options: ReadOptions, begin: (place: Place) => Promise<unknown>): Promise<Reading> {
  const { directory = unknown('$PWD'), env = {}, variables: own = {}, input, host } = options;
  const given = Object.entries(env).filter((entry): entry is [string, string] => entry[1] !== undefined);
  const reader: Reader = {
    host,
    env: new Map(given),
    commands: [],
    unreadable: [],
    special: new Set(),
    atEnd: [],
    spent: { commands: 0, work: 0 },
    readText,
    readTree,
  };
  const variables = new Map<string, Value>([
    ...Object.entries(own).map(([name, value]): [string, Value] => [name, [value]]),
    [DIRECTORY, [directory]],
    ['IFS', [DEFAULT_SEPARATORS]],
  ]);
  const scope = {
    inherited: reader.env,
    variables,
    exported: new Set(Object.keys(own)),
    functions: new Map(),
    exited: false,
  };
  const place: Place = { reader, scope, depth: 0, input, redirects: [], via: [], needs: [], jumps: [] };
  try {
    await begin(place);
    for (const trap of reader.atEnd) await trap();
  } catch (error) {
    if (!(error instanceof PastLimit || error instanceof RangeError)) throw error;
    cannotRead(place, { kind: 'limit', why: error instanceof PastLimit ? error.message : 'it is nested too deeply' });
  }
  return { commands: reader.commands, unreadable: reader.unreadable };
}

async function readText(script: Word, place: Place): Promise<Outcome> {
  const text = withGaps(script);
  checkLimit('length', text.length);
  spend(place, 'work', text.length);
  const isOpen = !isKnown(script) && (!script.plain || !script.parts);
  if (isOpen) {
    const why = `the script ${showWord(script).slice(0, 80)} is only known when the line runs`;
    cannotRead(place, { kind: 'unknown', why, program: place.via.at(-1) });
  }
  const outcome = isKnown(script) || script.parts ? await readTree(parse(text), place) : {};
  if (isOpen) forgetAll(place.scope);
  return outcome;
}

/** A shell runs the lines before a mistake, so the parts that do parse are read too. */
function readTree(script: ParsedScript, place: Place): Promise<Outcome> {
  const [error] = script.errors ?? [];
  if (error) cannotRead(place, { kind: 'syntax', why: `it does not parse: ${error.message.slice(0, 200)}` });
  return walkList(script.commands, deeper(place));
}
