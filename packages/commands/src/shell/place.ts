import type { ParsedScript } from 'unbash';
import { type Command, type CommandHost, LIMITS, type Redirect, type Unreadable } from '../command.ts';
import type { Word } from '../word.ts';
import { copyScope, type Scope } from './scope.ts';

/** One reading of a line. */
export interface Reader {
  readonly host: CommandHost;
  /** The variables that the line started with. */
  readonly env: ReadonlyMap<string, string>;
  readonly commands: Command[];
  readonly unreadable: Unreadable[];
  /** The variables that have an attribute, such as `readonly`. */
  readonly special: Set<string>;
  /** Reads what a `trap` will run. */
  readonly atEnd: (() => Promise<unknown>)[];
  readonly spent: { commands: number; work: number };
  /** The way back in, for text and trees that are found inside a word or a command. */
  readText(text: Word, place: Place): Promise<Outcome>;
  readTree(script: ParsedScript, place: Place): Promise<Outcome>;
}

/** Where in the line a command stands. */
export interface Place extends Pick<Command, 'via' | 'needs'> {
  readonly reader: Reader;
  readonly scope: Scope;
  readonly depth: number;
  readonly input: Word | undefined;
  readonly redirects: readonly Redirect[];
  /** The scope at each `break`, `continue` and `return` so far. */
  readonly jumps: Scope[];
  /** Its output goes into a pipe or a substitution. */
  readonly captured?: boolean;
  /** Inside a function, the variables that get their old values back when it returns. */
  readonly locals?: Set<string> | undefined;
}

export interface Outcome {
  /** What it prints, if anything is known of that. */
  readonly output?: Word | undefined;
  /** The command whose success is its own. */
  readonly command?: Command | undefined;
}

export class PastLimit extends Error {}

const COUNTED: Readonly<Record<keyof typeof LIMITS, string>> = {
  length: 'characters',
  depth: 'levels within each other',
  commands: 'commands',
  words: 'words in one command',
  work: 'characters once it is expanded',
};

export function checkLimit(limit: keyof typeof LIMITS, amount: number): void {
  if (amount > LIMITS[limit]) throw new PastLimit(`it has more than ${LIMITS[limit]} ${COUNTED[limit]}`);
}

export function spend({ reader: { spent } }: Place, what: keyof Reader['spent'], amount: number): void {
  spent[what] += amount;
  checkLimit(what, spent[what]);
}

export function deeper(place: Place, changes: Partial<Place> = {}): Place {
  checkLimit('depth', place.depth + 1);
  return { ...place, ...changes, depth: place.depth + 1 };
}

export function snapshot(place: Place): Scope {
  spend(place, 'work', 4 * (place.scope.variables.size + place.scope.functions.size));
  return copyScope(place.scope);
}

/** A place whose changes the rest of the line does not see. */
export function subshell(place: Place, changes: Partial<Place> = {}): Place {
  return { ...place, scope: snapshot(place), jumps: [], ...changes };
}

export function cannotRead({ reader, via }: Place, what: Omit<Unreadable, 'via'>): void {
  reader.unreadable.push({ ...what, via });
}
