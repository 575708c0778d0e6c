import { resolve } from 'node:path';
import { type Command, isKnown, type Word } from '@writ/commands';
import type { Options } from './options.ts';

/** The arguments of a command that starts Writ itself, by its name or by its file. */
export function wordsForWrit({ program, words, directory }: Command, options: Options): Word[] | undefined {
  if (program === 'writ' || isPackage(words[0])) return words.slice(1);
  const isFile = (word: Word) =>
    isKnown(word) && resolve(isKnown(directory) ? directory : '/', word) === options.program;
  const at = words.slice(0, program === 'node' ? undefined : 1).findIndex(isFile);
  return at < 0 ? undefined : words.slice(at + 1);
}

const isPackage = (word: Word | undefined) => isKnown(word) && /^@writ\/cli(@|$)/.test(word);
