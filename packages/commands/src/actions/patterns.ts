import type { Command } from '../command.ts';
import { names } from '../rows.ts';
import { withStandIns } from './classify.ts';

/** The words of a program whose flags are not all known. */
export interface Line {
  /** One that follows a flag may be that flag's value instead, and so is `doubtful`. */
  readonly operands: readonly { readonly text: string; readonly doubtful: boolean }[];
  /** By name, without dashes. The last value wins, and a switch has the empty one. */
  readonly flags: ReadonlyMap<string, string>;
}

export interface Flags {
  /** Flags that are known to take a value, without dashes, as in `n|namespace`. */
  readonly values?: string;
  readonly switches?: string;
}

export function readLine(args: readonly string[], { values = '', switches = '' }: Flags = {}): Line {
  const valued = names(values).map((row) => row.split('|'));
  const operands: { text: string; doubtful: boolean }[] = [];
  const flags = new Map<string, string>();
  let doubtful = false;
  const words = args.values();
  for (const word of words) {
    const [, given, attached] = /^--?([^=]+)(?:=(.*))?$/s.exec(word) ?? [];
    if (word === '--') operands.push(...words.map((text) => ({ text, doubtful: false })));
    else if (given === undefined) operands.push({ text: word, doubtful });
    else {
      const name = valued.find((row) => row.includes(given))?.at(-1);
      flags.set(name ?? given, attached ?? (name ? words.next().value : '') ?? '');
    }
    doubtful =
      given !== undefined &&
      attached === undefined &&
      !valued.flat().includes(given) &&
      !names(switches).includes(given);
  }
  return { operands, flags };
}

export interface Match {
  /** The operands that the pattern's words took. */
  readonly words: readonly string[];
  /** It matches however the program reads its flags. */
  readonly certain: boolean;
}

/** A pattern is words and flags. In a word, `*` is any text; `**` is any number of words. More may follow them. */
export function matchPattern(pattern: string, { operands, flags }: Line): Match | undefined {
  const wanted = names(pattern).filter((word) => !word.startsWith('-'));
  const states = names(pattern)
    .filter((word) => word.startsWith('-'))
    .map((flag) => flagState(flag, flags));
  const words = states.includes('off') ? undefined : matchWords(wanted, operands);
  if (!words) return undefined;
  const all = operands.map(({ text }) => ({ text, doubtful: false }));
  const readings = [all, operands.filter(({ doubtful }) => !doubtful)].filter(({ length }) => length > 0);
  return { words, certain: !states.includes('perhaps') && readings.every((each) => matchWords(wanted, each)) };
}

function flagState(flag: string, flags: Line['flags']): 'on' | 'off' | 'perhaps' {
  const [name = '', wanted] = flag.replace(/^--?/, '').split(/=(.*)/s);
  const value = flags.get(name);
  if (value === undefined) return 'off';
  if (wanted !== undefined) return matchesWord(wanted, value) ? 'on' : 'off';
  return /^(false|0|none)$/i.test(value) ? 'off' : /^(|true|1|client|server)$/i.test(value) ? 'on' : 'perhaps';
}

function matchWords(pattern: readonly string[], operands: Line['operands']): string[] | undefined {
  // A last `*` also matches nothing, and is no part of the action's name.
  const wanted = pattern.at(-1) === '*' && pattern.at(-2) !== '*' ? pattern.slice(0, -1) : pattern;
  let states = new Map<number, string[]>([[0, []]]);
  for (const { text, doubtful } of operands) {
    if (states.has(wanted.length) || states.size === 0) break;
    const next = new Map(doubtful ? states : []);
    for (const [at, taken] of states) {
      const isOpen = wanted[at] === '**';
      if (isOpen && taken.length < 8) next.set(at, next.get(at) ?? [...taken, text]);
      const place = isOpen ? at + 1 : at;
      if (matchesWord(wanted[place] ?? '*', text)) next.set(Math.min(place + 1, wanted.length), [...taken, text]);
    }
    states = next;
  }
  return states.get(wanted.length);
}

function matchesWord(pattern: string, text: string): boolean {
  const [first = '', ...rest] = pattern.split('*');
  const last = rest.pop();
  if (last === undefined) return text === first;
  let at = text.startsWith(first) ? first.length : -1;
  for (const part of rest) at = at < 0 || !text.includes(part, at) ? -1 : text.indexOf(part, at) + part.length;
  return at >= 0 && text.slice(at).endsWith(last);
}

/** Whether a command's subcommand starts with these words and has these flags, whatever other flags come first. */
export function matchSubcommand(command: Command, pattern: string): Match | undefined {
  const args = command.words.slice(1).map(withStandIns);
  const match = matchPattern(pattern, readLine(args));
  if (match) return match;
  // `-rf` may be `-f -r`, or one flag with a name of two letters.
  const apart = matchPattern(names(pattern).flatMap(unbundled).join(' '), readLine(args.flatMap(unbundled)));
  return apart && { ...apart, certain: false };
}

function unbundled(word: string): string[] {
  return /^-[a-z]{2,4}$/i.test(word) ? Array.from(word.slice(1), (letter) => `-${letter}`) : [word];
}
