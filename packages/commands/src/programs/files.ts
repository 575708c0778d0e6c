import { basename } from 'node:path';
import type { Command } from '../command.ts';
import { flagValue, flagValues, hasFlag, readOptions } from '../options.ts';
import { rowOf, rows } from '../rows.ts';
import { concat, dropStart, isKnown, matching, pathFrom, prefixOf, showWord, type Word } from '../word.ts';
import { readFind } from './find.ts';
import { downloadsOf } from './requests.ts';

export interface FileChange {
  /** Absolute, as far as it is known. */
  readonly path: Word;
  /**
   * - `delete`, `overwrite`: what the file held is lost.
   * - `move`: it lives on under another name.
   * - `edit`: it is added to, changed in place, made, or given another mode or owner.
   */
  readonly change: 'delete' | 'overwrite' | 'move' | 'edit';
  /** It reaches all that is in a folder. */
  readonly recursive: boolean;
}

type Changer = (args: readonly Word[], command: Command) => readonly FileChange[];

function changes(paths: readonly Word[], change: FileChange['change'], recursive = false): FileChange[] {
  return paths.filter((path) => path !== '').map((path) => ({ path, change, recursive }));
}

/** A program that does the same to each operand. */
function each(change: FileChange['change'], values = '', skips = 0): Changer {
  return (args) => {
    const options = readOptions(args, { values });
    const mayRecurse = hasFlag(options, 'r R recursive') || options.operands.slice(0, -1).some(mayBeFlags);
    return changes(options.operands.slice(skips), change, mayRecurse);
  };
}

const mayBeFlags = (word: Word) => !isKnown(word) && !word.plain && word.prefix === '';

/** Whether the last operand is a folder is not known here, so both it and the names inside it are listed. */
function copies(values: string, moves = false): Changer {
  return (args) => {
    const options = readOptions(args, { values: `t|target-directory ${values}` });
    const folder = flagValue(options, 'target-directory');
    const sources = folder === undefined ? options.operands.slice(0, -1) : options.operands;
    const target = folder ?? options.operands.at(-1);
    if (target === undefined) return [];
    const isFolder = folder !== undefined || sources.length > 1 || /(^|\/)\.{0,2}$/.test(showWord(target));
    const nameOf = (source: Word) => (isKnown(source) ? basename(source) : matching(basename(source.pattern ?? '*')));
    const inside = sources.map((source) => concat([target, '/', nameOf(source)]));
    const recursive = moves || hasFlag(options, 'r R a recursive archive');
    const mirrors = options.flags.some(({ name }) => name.startsWith('delete'));
    return [
      ...changes(moves ? sources : [], 'move', true),
      ...changes(mirrors ? [target] : [], 'delete', true),
      ...changes(isFolder ? inside : [target, ...inside], 'overwrite', recursive),
    ];
  };
}

/** `sed -i` and `perl -i`. */
function inPlace(values: string): Changer {
  return (args) => {
    const options = readOptions(args, { values });
    return hasFlag(options, 'i in-place')
      ? changes(options.operands.slice(hasFlag(options, 'script') ? 0 : 1), 'edit')
      : [];
  };
}

const CHANGERS: Readonly<Record<string, Changer>> = {
  ...rows('rm rmdir unlink', each('delete')),
  shred: each('delete', 'n|iterations s|size'),
  rimraf: (args) => changes(readOptions(args).operands, 'delete', true),
  truncate: each('overwrite', 's|size r|reference'),
  touch: each('edit', 'd|date r|reference t'),
  mkdir: each('edit', 'm|mode'),
  ...rows('chown chgrp', each('edit', '', 1)),
  chmod: (args, command) =>
    each('edit', '', args.some((word) => /^-[rwx]+$/.test(showWord(word))) ? 0 : 1)(args, command),
  mv: copies('S|suffix', true),
  ...rows('cp ln', copies('S|suffix')),
  install: copies('m|mode o|owner g|group S|suffix'),
  rsync: copies('e|rsh exclude include f|filter exclude-from files-from'),
  sed: inPlace('e|expression|f|file|script'),
  perl: inPlace('e|E|script'),
  tee(args) {
    const options = readOptions(args);
    return changes(options.operands, hasFlag(options, 'a append') ? 'edit' : 'overwrite');
  },
  dd: (args) =>
    changes(
      args.filter((word) => prefixOf(word).startsWith('of=')).map((word) => dropStart(word, 3)),
      'overwrite',
    ),
  sort: (args) => changes(flagValues(readOptions(args, { values: 'o|output k t S T' }), 'output'), 'overwrite'),
  ...rows<Changer>('curl wget', (_, command) => changes(downloadsOf(command), 'overwrite')),
  find(args) {
    const { found, expression } = readFind(args);
    const written = expression.filter((_, at) => /^-f(print[f0]?|ls)$/.test(prefixOf(expression[at - 1] ?? '')));
    return [...changes(expression.includes('-delete') ? found : [], 'delete', true), ...changes(written, 'overwrite')];
  },
};

/** The files that a command or its redirections would change, for the programs that exist to change files. */
export function fileChanges(command: Command): FileChange[] {
  const own = rowOf(CHANGERS, command.program)?.(command.words.slice(1), command) ?? [];
  return [
    ...command.redirects.flatMap(({ path, appends }) => changes([path], appends ? 'edit' : 'overwrite')),
    ...own.map((change) => ({ ...change, path: pathFrom(command.directory, change.path) })),
  ].filter(({ path }) => !/^\/dev\/(null$|std(out|err)$|fd\/)/.test(prefixOf(path)));
}
