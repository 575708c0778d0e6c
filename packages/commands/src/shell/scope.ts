import type { Function as Definition } from 'unbash';
import { isKnown, showWord, unknown, type Word } from '../word.ts';

/** A variable holds one word, or several if it is an array. One that is unset holds none. */
export type Value = readonly Word[];

/** What a shell remembers between commands. The arguments are the variable `@`, and the directory is `DIRECTORY`. */
export interface Scope {
  /** The environment that the shell started with, as far as it can still be relied on. */
  inherited: ReadonlyMap<string, string>;
  variables: Map<string, Value>;
  exported: Set<string>;
  /** All that a name may stand for. Undefined is the program of that name. */
  functions: Map<string, readonly (Definition | undefined)[]>;
  /** The shell has certainly left by `exit`. */
  exited: boolean;
}

export const DIRECTORY = '.';

export function copyScope(scope: Scope): Scope {
  const { variables, exported, functions } = scope;
  return { ...scope, variables: new Map(variables), exported: new Set(exported), functions: new Map(functions) };
}

export function anyValue(name: string): Value {
  return [unknown(`$${name}`, { splits: true })];
}

export function lookUp(scope: Scope, name: string): Value {
  const inherited = scope.inherited.get(name);
  return scope.variables.get(name) ?? (inherited === undefined ? anyValue(name) : [inherited]);
}

export function directoryOf(scope: Scope): Word {
  return scope.variables.get(DIRECTORY)?.[0] ?? unknown('$PWD');
}

/** After text that could not be read, any variable may have changed. The few that scripts leave alone are kept. */
export function forgetAll(scope: Scope): void {
  const isKept = ([name]: [string, unknown]) => [DIRECTORY, 'HOME', 'TMPDIR', 'IFS'].includes(name);
  scope.variables = new Map([...scope.variables].filter(isKept));
  scope.inherited = new Map([...scope.inherited].filter(isKept));
}

/** Makes `scope` hold for a shell that may have gone the `other` way instead. Returns whether that changed it. */
export function mergeScope(scope: Scope, other: Scope): boolean {
  if (other.exited) return false;
  if (scope.exited) return Boolean(Object.assign(scope, copyScope(other)));
  let changed = other.inherited.size < scope.inherited.size;
  for (const name of new Set([...scope.variables.keys(), ...other.variables.keys()])) {
    const [ours, theirs] = [lookUp(scope, name), lookUp(other, name)];
    if (covers(ours, theirs)) continue;
    const plain = [...ours, ...theirs].every(isName);
    const splits = !plain || ours.length !== 1 || theirs.length !== 1;
    scope.variables.set(name, [unknown(name === DIRECTORY ? '$PWD' : `$${name}`, { plain, splits })]);
    changed = true;
  }
  for (const name of new Set([...scope.functions.keys(), ...other.functions.keys()])) {
    const ours = scope.functions.get(name) ?? [undefined];
    const both = [...new Set([...ours, ...(other.functions.get(name) ?? [undefined])])];
    scope.functions.set(name, both);
    changed ||= both.length > ours.length;
  }
  if (other.inherited.size < scope.inherited.size) scope.inherited = other.inherited;
  for (const name of other.exported) scope.exported.add(name);
  return changed;
}

function isName(word: Word): boolean {
  return isKnown(word) ? /^[\w./][\w./@-]*$/.test(word) : word.plain && /^(?![-+:])\S*$/.test(showWord(word));
}

function covers(ours: Value, theirs: Value): boolean {
  if (ours.length === theirs.length && ours.every((word, at) => word === theirs[at])) return true;
  const [only] = ours;
  if (ours.length !== 1 || only === undefined || isKnown(only) || only.parts || only.pattern) return false;
  return only.plain ? theirs.every(isName) && (only.splits || theirs.length === 1) : only.splits;
}
