import { flagValue, hasFlag, type Options, readOptions } from '../options.ts';
import { concat, isKnown, joinWords, partsOf, textOf, unknown, unsplit, type Word } from '../word.ts';
import type { Wrapper } from './inner.ts';
import { doubts } from './prefixes.ts';

const VALUES = 'I|J n|max-args L P|max-procs s|max-chars d|delimiter E a|arg-file process-slot-var';

export const xargs: Wrapper = (given, _, { input }) => {
  // The value of these is optional, so it must be attached.
  const start = given.findIndex((word) => !isKnown(word) || !word.startsWith('-'));
  const args = given.map((word, at) =>
    isKnown(word) && at < start ? word.replace(/^(?:-i|--replace=?)(.*)/, (_, mark) => `-I${mark || '{}'}`) : word,
  );
  const options = readOptions(args, { values: VALUES, flagsFirst: true });
  const argv = options.operands.length > 0 ? options.operands : ['echo'];
  const mark = flagValue(options, 'J');
  const lines = batches(options, hasFlag(options, 'arg-file') ? undefined : input).map((items) =>
    mark === undefined ? [...argv, ...items] : argv.map((word) => replaceIn(word, mark, unsplit(joinWords(items)))),
  );
  const own = doubts(args.slice(0, args.length - options.operands.length));
  return { only: true, inner: [...own, ...lines.map((argv) => ({ argv, takesInput: true }))] };
};

/** The words that each command gets. */
function batches(options: Options, input: Word | undefined): Word[][] {
  if (input !== undefined && !isKnown(input) && input.plain && !/\s/.test(input.prefix + input.suffix)) {
    return [[concat(partsOf(input).map((part) => (isKnown(part) ? part : { ...part, splits: true })))]];
  }
  const isSimple =
    isKnown(input) && !/["'\\]/.test(input) && !hasFlag(options, '0 null delimiter E e L l max-lines max-chars');
  const size = hasFlag(options, 'J') ? 1 : Number(textOf(flagValue(options, 'max-args') ?? 'Infinity'));
  if (!isSimple || !(size >= 1)) return [[unknown('(input)', { splits: true })]];
  const items = input.match(hasFlag(options, 'J') ? /\S.*/g : /\S+/g) ?? [];
  if (size >= items.length) return [items];
  return Array.from({ length: Math.ceil(items.length / size) }, (_, at) => items.slice(at * size, (at + 1) * size));
}

export function replaceIn(word: Word, mark: Word, value: Word): Word {
  if (!isKnown(mark) || mark === '') return unknown('(input)');
  return concat(
    partsOf(word).flatMap((part) =>
      isKnown(part) ? part.split(mark).flatMap((text, at) => (at > 0 ? [value, text] : [text])) : [part],
    ),
  );
}
