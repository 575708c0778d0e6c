import { isAbsolute, resolve } from 'node:path';

/** One word of a command, after the shell has expanded it. */
export type Word = string | UnknownWord;

/** A word that only running the line would tell. */
export interface UnknownWord {
  /** The text that it certainly starts with. */
  readonly prefix: string;
  /** The text that it certainly ends with. */
  readonly suffix: string;
  /** It may turn into any number of words. */
  readonly splits: boolean;
  /** The unknown part is a number or a name, such as a file's or a commit's, and so adds no flag. */
  readonly plain: boolean;
  /** The whole word as a file pattern, such as `src/*.ts`, if that is all that is unknown about it. */
  readonly pattern?: string;
  /** Its known and unknown stretches, if it has more than one. */
  readonly parts?: readonly Word[];
  /** How it was written, for messages. */
  readonly source: string;
}

export function unknown(source: string, known: Partial<UnknownWord> = {}): UnknownWord {
  return { prefix: '', suffix: '', splits: false, plain: false, ...known, source };
}

export function isKnown(word: Word | undefined): word is string {
  return typeof word === 'string';
}

export function textOf(word: Word | undefined): string | undefined {
  return isKnown(word) ? word : undefined;
}

export function prefixOf(word: Word): string {
  return isKnown(word) ? word : word.prefix;
}

/** The word for a message. */
export function showWord(word: Word): string {
  return isKnown(word) ? word : word.source;
}

export function couldBeFlag(word: Word): boolean {
  if (prefixOf(word).startsWith('-')) return true;
  return !isKnown(word) && !word.plain && (word.splits || word.prefix === '');
}

export function partsOf(word: Word): readonly Word[] {
  return isKnown(word) ? [word] : (word.parts ?? [word]);
}

export function concat(words: readonly Word[]): Word {
  const parts = words.flatMap(partsOf).filter((part) => part !== '');
  const open = parts.filter((part) => typeof part !== 'string');
  const [first] = open;
  const last = open.at(-1);
  if (!first || !last) return parts.join('');
  if (parts.length === 1) return first;
  const isPattern = open.every(({ pattern }) => pattern !== undefined);
  return unknown(parts.map(showWord).join(''), {
    prefix: parts.slice(0, parts.indexOf(first)).join(''),
    suffix: parts.slice(parts.lastIndexOf(last) + 1).join(''),
    splits: open.some(({ splits }) => splits),
    plain: open.every(({ plain }) => plain),
    parts,
    ...(isPattern && { pattern: parts.map((part) => (isKnown(part) ? part : part.pattern)).join('') }),
  });
}

/** The names of files that match a pattern such as `*`. */
export function matching(pattern: string): UnknownWord {
  return unknown(pattern, { pattern, plain: true, splits: true });
}

/** The word as it is between quotes, where it stays one word. */
export function unsplit(word: Word): Word {
  return concat(partsOf(word).map((part) => (isKnown(part) ? part : { ...part, splits: false })));
}

/** The word as text, with a stand-in for each unknown stretch. */
export function fill(word: Word, standIn: (part: UnknownWord) => string): string {
  return partsOf(word)
    .map((part) => (isKnown(part) ? part : standIn(part)))
    .join('');
}

export function joinWords(words: readonly Word[], separator = ' '): Word {
  return concat(words.flatMap((word, at) => (at === 0 ? [word] : [separator, word])));
}

/** The word without its first characters, which must be known. */
export function dropStart(word: Word, length: number): Word {
  if (isKnown(word)) return word.slice(length);
  const parts = partsOf(word);
  return concat([word.prefix.slice(length), ...parts.slice(parts.findIndex((part) => !isKnown(part)))]);
}

/** A path made absolute, as far as it is known. Where not even its root is known, its prefix is empty. */
export function pathFrom(directory: Word | undefined, path: Word): Word {
  const start = prefixOf(path);
  if (isAbsolute(start) && directory !== '/') return pathFrom('/', path);
  if (isKnown(directory) && isKnown(path)) return resolve(directory, path);
  const isRelative = isKnown(path) || start !== '' || path.pattern !== undefined;
  const climbs = !isKnown(path) && fill(dropStart(path, start.length), () => 'x').includes('/..');
  if (directory === undefined || !isRelative || climbs) return unknown(showWord(path));
  if (!isKnown(directory)) return start.includes('..') ? unknown(showWord(path)) : concat([directory, '/', path]);
  const folder = start.slice(0, start.lastIndexOf('/') + 1);
  return concat([resolve(directory, folder).replace(/\/?$/, '/'), dropStart(path, folder.length)]);
}
