import { names } from './rows.ts';
import { dropStart, isKnown, prefixOf, type Word } from './word.ts';

export interface Options {
  /** In order, each by its last spelling in the grammar. A switch has no value. */
  readonly flags: readonly { readonly name: string; readonly value?: Word }[];
  readonly operands: readonly Word[];
}

export interface Grammar {
  /** The flags that take a value, as in `o|output`. Any other is a switch. */
  readonly values?: string;
  /** The first operand ends the flags. */
  readonly flagsFirst?: boolean;
  /** The flag that ends the flags. */
  readonly last?: string;
}

/** Reads arguments as `getopt_long` does. */
export function readOptions(args: readonly Word[], { values = '', flagsFirst, last }: Grammar = {}): Options {
  const valued = names(values).map((row) => row.split('|'));
  const nameOf = (spelling: string) => valued.find((row) => row.includes(spelling))?.at(-1);
  const flags: { name: string; value?: Word }[] = [];
  const operands: Word[] = [];
  const words = args.values();
  for (const word of words) {
    const text = prefixOf(word);
    if (last !== undefined && flags.at(-1)?.name === last) operands.push(word, ...words);
    else if (word === '--') operands.push(...words);
    else if (!/^-./s.test(text)) operands.push(word, ...(flagsFirst ? words : []));
    else if (text.startsWith('--')) {
      const [given = ''] = text.slice(2).split('=');
      const name = nameOf(given);
      const value = text.includes('=') ? dropStart(word, given.length + 3) : name && words.next().value;
      flags.push({ name: name ?? given, value });
    } else {
      const letters = [...text.slice(1)];
      const at = letters.findIndex(nameOf);
      for (const name of new Set(at < 0 ? letters : letters.slice(0, at))) flags.push({ name });
      const name = nameOf(letters[at] ?? '');
      const isLast = isKnown(word) && at === letters.length - 1;
      if (name) flags.push({ name, value: isLast ? words.next().value : dropStart(word, at + 2) });
    }
  }
  return { flags, operands };
}

export function hasFlag({ flags }: Options, any: string): boolean {
  const wanted = names(any);
  return flags.some(({ name }) => wanted.includes(name));
}

export function flagValues({ flags }: Options, any: string): Word[] {
  const wanted = names(any);
  return flags.flatMap(({ name, value }) => (wanted.includes(name) && value !== undefined ? [value] : []));
}

export function flagValue(options: Options, any: string): Word | undefined {
  return flagValues(options, any).at(-1);
}
