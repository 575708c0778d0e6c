/** A subcommand's arguments, read as git's own option parser reads them. */
export interface Line {
  /** The options in effect, each by its last spelling in the table. */
  readonly options: ReadonlyMap<string, string>;
  readonly operands: readonly string[];
  /** How many operands come before `--`, if there is one. */
  readonly separator: number | undefined;
  /** Why its options make the command `destroy`. A later `--no-…` does not take this back. */
  readonly dangers: readonly string[];
}

/**
 * Options are written `f|force`. A trailing `=` takes a value, attached or as the next word; `=?` takes one only if it
 * is attached.
 */
export interface Grammar {
  /** Every harmless option. Any that is neither here nor in `dangers` cannot be classified. */
  readonly options?: string;
  /** Options that make the command `destroy`, under the reason why. */
  readonly dangers?: Readonly<Record<string, string>>;
  /** The first operand ends the options. */
  readonly optionsFirst?: boolean;
}

interface Option {
  readonly name: string;
  readonly spellings: readonly string[];
  readonly value: 'none' | 'required' | 'attached';
  readonly danger: string | undefined;
}

type Use = { readonly option: Option | undefined; readonly attached?: string; readonly negated?: boolean };

export const UNKNOWN_OPTION = 'an option that Writ does not know';

export function readLine(args: readonly string[], grammar: Grammar): Line {
  const known = [
    ...compile(grammar.options === undefined ? '' : `${grammar.options} help`),
    ...Object.entries(grammar.dangers ?? {}).flatMap(([reason, text]) => compile(text, reason)),
  ];
  return grammar.options === undefined ? scan(args, known) : parse(args, known, grammar);
}

function compile(text: string, danger?: string): Option[] {
  return Array.from(text.matchAll(/([^\s=]+)(=\??)?/g), ([, names = '', suffix]) => {
    const spellings = names.split('|');
    const value = suffix === '=' ? 'required' : suffix ? 'attached' : 'none';
    return { name: spellings.at(-1) ?? names, spellings, value, danger };
  });
}

function parse(args: readonly string[], known: readonly Option[], { optionsFirst }: Grammar): Line {
  const options = new Map<string, string>();
  const operands: string[] = [];
  let separator: number | undefined;
  const dangers: string[] = [];
  const words = args.values();
  for (const word of words) {
    if (word === '--' || word === '--end-of-options') {
      if (word === '--') separator = operands.length;
      operands.push(...words);
    } else if (!/^-./s.test(word)) operands.push(word, ...(optionsFirst ? words : []));
    else {
      for (const { option, attached, negated } of word.startsWith('--') ? [long(word, known)] : short(word, known)) {
        if (!option) dangers.push(`${UNKNOWN_OPTION}, in ${word.split('=')[0]}`);
        else if (negated) options.delete(option.name);
        else {
          options.set(option.name, attached ?? (option.value === 'required' ? words.next().value : '') ?? '');
          if (option.danger) dangers.push(option.danger);
        }
      }
    }
  }
  return { options, operands, separator, dangers };
}

/** Git takes any unambiguous beginning of a long option, or of its negation. */
function long(word: string, known: readonly Option[]): Use {
  const [given = '', attached] = word.slice(2).split(/=(.*)/s);
  const forms = known.flatMap((option) =>
    longSpellings(option).flatMap((spelling) => [
      { text: spelling, option, negated: false },
      { text: `no-${spelling}`, option, negated: true },
    ]),
  );
  const exact = forms.filter(({ text }) => text === given);
  const begun = forms.filter(({ text }) => text.startsWith(given));
  const match = exact.find(({ negated }) => !negated) ?? exact[0] ?? (begun.length === 1 ? begun[0] : undefined);
  return { option: match?.option, negated: match?.negated, attached };
}

/** In a bundle such as `-uf`, the first option that takes a value takes the rest of the word. */
function short(word: string, known: readonly Option[]): Use[] {
  const uses: Use[] = [];
  for (let at = 1; at < word.length; at++) {
    const option = known.find(({ spellings }) => spellings.includes(word.charAt(at)));
    if (option?.value !== 'none') return [...uses, { option, attached: word.slice(at + 1) || undefined }];
    uses.push({ option });
  }
  return uses;
}

/** With no full grammar, any word might be an option, even after `--`, which could itself be an option's value. */
function scan(args: readonly string[], dangerous: readonly Option[]): Line {
  const spells = (word: string, option: Option) => {
    const [, given] = /^--([^=]+)/.exec(word) ?? [];
    if (given) return longSpellings(option).some((spelling) => spelling.startsWith(given));
    return /^-[^-]/.test(word) && option.spellings.some((spelling) => spelling.length === 1 && word.includes(spelling));
  };
  return {
    options: new Map(),
    operands: args.filter((word) => !word.startsWith('-')),
    separator: undefined,
    dangers: dangerous
      .filter((option) => args.some((word) => spells(word, option)))
      .flatMap(({ danger }) => danger ?? []),
  };
}

function longSpellings({ spellings }: Option): string[] {
  return spellings.filter((spelling) => spelling.length > 1);
}
