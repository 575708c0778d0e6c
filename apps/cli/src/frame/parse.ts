import { didYouMean, type Json, WritError } from '@writ/sdk';
import type { Command } from './command.ts';
import { type Call, type Flag, labelOf, type Parameter } from './parameters.ts';

// An import would load every lazy part of node:util, at each start.
const { parseArgs } = process.getBuiltinModule('node:util');

/** Reads the words after a command's name. Throws `invalid` for any that the command does not take. */
export function parse(name: string, command: Command, words: readonly string[]): Call {
  const { args = {}, flags = {} } = command;
  const refuse = (message: string, hint?: string) => usageError(message, name, hint);
  const convert = (label: string, { choices, integer }: Parameter & Pick<Flag, 'integer'>, word: string) => {
    if (choices && !choices.includes(word)) {
      throw refuse(`${label} must be one of ${choices.join(', ')}, but got "${word}"`, didYouMean(word, choices));
    }
    if (integer && !/^[1-9]\d{0,14}$/.test(word)) throw refuse(`${label} must be 1 or more, but got "${word}"`);
    return integer ? Number(word) : word;
  };

  const { tokens, positionals } = parseArgs({
    args: [...words],
    options: optionsOf(command),
    strict: false,
    tokens: true,
  });
  const given = tokens.filter((token) => token.kind === 'option');
  for (const token of given) {
    const flag = Object.hasOwn(flags, token.name) ? flags[token.name] : undefined;
    if (!flag) throw refuse(`${name} has no flag ${token.rawName}`, guessFlag(token.name, command));
    if (!flag.value && token.value !== undefined) throw refuse(`${token.rawName} takes no value`);
    if (flag.value && (token.value === undefined || (!token.inlineValue && token.value.startsWith('--')))) {
      throw refuse(`${token.rawName} needs a value: ${token.rawName} ${flag.value}`);
    }
  }

  const flagValues = Object.entries(flags).map(([key, flag]) => {
    const uses = given.filter((token) => token.name === key);
    if (!flag.value) return [key, uses.length > 0];
    if (!flag.many && uses.length > 1) throw refuse(`--${key} is given twice`);
    const values = uses.map(({ value = '' }) => convert(`--${key}`, flag, value));
    return [key, flag.many ? values : values[0]];
  });

  const argValues = Object.entries(args).map(([key, argument]) => {
    const label = labelOf(key, argument);
    const values = positionals.splice(0, argument.many ? positionals.length : 1);
    if (values.length === 0 && !argument.optional) throw refuse(`${name} needs ${label}`, `${argument.help}.`);
    for (const value of values) convert(label.replace(/^\[|\]$/g, ''), argument, value);
    return [key, argument.many ? values : values[0]];
  });
  if (positionals.length > 0) throw refuse(`${name} does not take "${positionals[0]}"`);

  return { args: Object.fromEntries(argValues), flags: Object.fromEntries(flagValues) };
}

/** Whether a switch comes before any `--`, and the words without it. */
export function takeSwitch(words: readonly string[], ...spellings: string[]): [found: boolean, rest: string[]] {
  const end = words.includes('--') ? words.indexOf('--') : words.length;
  const rest = words.filter((word, index) => index >= end || !spellings.includes(word));
  return [rest.length < words.length, rest];
}

/** The value of a flag that takes JSON. */
export function parseJson(command: string, flag: string, text: string | undefined): Json | undefined {
  try {
    return text === undefined ? undefined : JSON.parse(text);
  } catch (error) {
    throw usageError(`${flag} is not JSON: ${(error as Error).message}`, command);
  }
}

export function usageError(message: string, command?: string, hint?: string): WritError {
  const see = command ? `See: writ ${command} --help` : 'See: writ --help';
  return new WritError('invalid', message, { hint: hint ? `${hint} ${see}` : see });
}

function optionsOf({ flags = {} }: Command) {
  const option = ({ value, short }: Flag) => ({ type: value ? 'string' : 'boolean', ...(short && { short }) }) as const;
  return Object.fromEntries(Object.entries(flags).map(([key, flag]) => [key, option(flag)]));
}

function guessFlag(key: string, { args = {}, flags = {} }: Command): string | undefined {
  const known = ['json', 'help', ...Object.keys(flags)].map((each) => `--${each}`);
  const takesInputs = Object.values(args).some((argument) => argument.complete === 'input');
  return didYouMean(`--${key}`, known) ?? (takesInputs ? `An input is written ${key}=VALUE.` : undefined);
}
