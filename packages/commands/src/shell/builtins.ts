import { hasFlag, readOptions } from '../options.ts';
import { rows } from '../rows.ts';
import { concat, dropStart, isKnown, joinWords, pathFrom, prefixOf, showWord, unknown, type Word } from '../word.ts';
import { variable } from './parameters.ts';
import { cannotRead, type Place, snapshot, subshell } from './place.ts';
import { anyValue, DIRECTORY, directoryOf, forgetAll, lookUp, mergeScope } from './scope.ts';

type Builtin = (args: readonly Word[], place: Place, name: string) => unknown;

/** What the shell's own commands do to the rest of the line. */
export const BUILTINS: Readonly<Record<string, Builtin>> = {
  ...rows<Builtin>(': true false echo pwd test [ type wait umask ulimit jobs times dirs help caller', () => {}),
  ...rows<Builtin>('cd pushd popd', changeDirectory),
  ...rows<Builtin>('export declare typeset local readonly', declare),
  ...rows<Builtin>('break continue return', (_, place) => place.jumps.push(snapshot(place))),
  ...rows<Builtin>('read getopts let mapfile readarray', readInto),
  ...rows<Builtin>('alias hash enable', (args, place, name) => {
    const renames = args.some((word) => !isKnown(word) || /=|^-\w*[pfn]/.test(word));
    if (renames) cannotRead(place, { kind: 'unknown', why: `${name} can change what a later name runs` });
  }),
  ...rows<Builtin>('source .', ([file = ''], place, program) => {
    const kind = prefixOf(file).startsWith('/dev/') ? 'unknown' : 'file';
    cannotRead(place, { kind, program, why: `it runs the script ${showWord(file)}` });
    forgetAll(place.scope);
  }),
  shopt() {},
  printf: (args, place, name) => prefixOf(args[0] ?? '').startsWith('-v') && readInto(args.slice(0, 2), place, name),
  exit(_, { scope }) {
    scope.exited = true;
  },
  eval: (args, place) => place.reader.readText(joinWords(args), { ...place, via: [...place.via, 'eval'] }),
  trap(args, place) {
    const [text, ...signals] = readOptions(args, { flagsFirst: true }).operands;
    if (text === undefined || text === '-' || signals.length === 0) return;
    // It runs later, so a variable is known only if it is the same now and at the end.
    const later = subshell(place, { via: [...place.via, 'trap'], needs: [] });
    place.reader.atEnd.push(() => {
      mergeScope(later.scope, { ...place.scope, exited: false });
      return place.reader.readText(text, later);
    });
  },
  unset(args, { scope }) {
    const options = readOptions(args);
    for (const name of options.operands) {
      if (!isKnown(name)) forgetAll(scope);
      else if (name.includes('[')) scope.variables.delete(name.replace(/\[.*/s, ''));
      else {
        const bodies = scope.functions.get(name);
        if (bodies) scope.functions.set(name, [...new Set([...bodies, undefined])]);
        if (!hasFlag(options, 'f')) scope.variables.set(name, []);
      }
    }
  },
  set(args, { scope }) {
    const start = args.findIndex(
      (word, at) => !/^[-+]\w/.test(prefixOf(word)) && !/^[-+]\w*o$/.test(prefixOf(args[at - 1] ?? '')),
    );
    if (start >= 0) scope.variables.set('@', args.slice(args[start] === '--' ? start + 1 : start));
    if (args.some((word) => /^(-\w*a|allexport)/.test(prefixOf(word)))) scope.exported.add(EXPORTS_ALL);
  },
  shift([count = '1'], { scope }) {
    const items = lookUp(scope, '@');
    const isCertain = isKnown(count) && items.every((item) => isKnown(item) || !item.splits);
    if (!isCertain) scope.variables.delete('@');
    else if (Number(count) <= items.length) scope.variables.set('@', items.slice(Number(count)));
  },
};

/** Among the exported names after `set -a`. */
const EXPORTS_ALL = '*';

export function assign({ scope, reader }: Place, name: string, value: readonly Word[]): void {
  // A variable with an attribute, such as `readonly` or `declare -n`, does not simply take what it is given.
  scope.variables.set(name, reader.special.has(name) ? anyValue(name) : value);
  const isInherited = reader.env.has(name) || /^(PATH|HOME|PWD)$/.test(name);
  if (isInherited || scope.exported.has(EXPORTS_ALL)) scope.exported.add(name);
}

function changeDirectory(args: readonly Word[], place: Place, name: string): void {
  const { scope } = place;
  const from = directoryOf(scope);
  const stack = scope.variables.get('DIRSTACK') ?? [];
  const [given] = readOptions(args).operands;
  const bare = { cd: concat(variable(place, 'HOME')), popd: stack[0] }[name] ?? unknown(name);
  const target = given === '-' ? concat(variable(place, 'OLDPWD')) : (given ?? bare);
  if (name !== 'cd') scope.variables.set('DIRSTACK', name === 'pushd' ? [from, ...stack] : stack.slice(1));
  scope.variables.set('OLDPWD', [from]).set(DIRECTORY, [pathFrom(from, target)]);
}

function declare(args: readonly Word[], place: Place, builtin: string): void {
  const options = readOptions(args);
  if (hasFlag(options, 'f F p')) return;
  if (hasFlag(options, 'n'))
    cannotRead(place, { kind: 'unknown', why: `${builtin} -n makes one variable set another` });
  for (const word of options.operands) {
    const [start, name, operator] = /^(\w+)(\+?=|\[|$)/.exec(prefixOf(word)) ?? [];
    if (start === undefined || name === undefined || (!operator && !isKnown(word))) {
      forgetAll(place.scope);
      continue;
    }
    if (hasFlag(options, 'i l u n A')) place.reader.special.add(name);
    if (builtin !== 'export' && builtin !== 'readonly') place.locals?.add(name);
    if (operator) assign(place, name, operator === '=' ? [dropStart(word, start.length)] : anyValue(name));
    else if (builtin === 'local') assign(place, name, anyValue(name));
    if (builtin === 'readonly' || hasFlag(options, 'r')) place.reader.special.add(name);
    if (builtin === 'export' || hasFlag(options, 'x')) place.scope.exported.add(name);
  }
}

/** Any name among its words may get a new value. */
function readInto(args: readonly Word[], place: Place, builtin: string): void {
  if (/^(mapfile|readarray)$/.test(builtin) && hasFlag(readOptions(args), 'C')) {
    cannotRead(place, { kind: 'unknown', why: `${builtin} -C runs a command for its lines` });
  }
  const text = args.map((word) => prefixOf(word).replace(/^-\w/, '')).join(' ');
  const { input } = place;
  const isOneName = builtin === 'read' && readOptions(args).operands.length === 1;
  const line = isOneName && input !== undefined && !isKnown(input) && input.plain ? [input] : undefined;
  for (const name of [...(text.match(/[a-z_]\w*/gi) ?? []), 'REPLY', 'OPTARG', 'MAPFILE']) {
    assign(place, name, line ?? anyValue(name));
  }
}
