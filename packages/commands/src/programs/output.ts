import { basename, dirname } from 'node:path';
import type { Command, CommandHost } from '../command.ts';
import { flagValue, hasFlag, readOptions } from '../options.ts';
import { rowOf, rows } from '../rows.ts';
import { concat, isKnown, joinWords, pathFrom, prefixOf, showWord, unknown, type Word } from '../word.ts';
import { readFind } from './find.ts';

interface Surroundings {
  readonly host: CommandHost;
  readonly env: ReadonlyMap<string, string>;
  /** Those that come before it. */
  readonly commands: readonly Command[];
}

type Printer = (args: readonly Word[], command: Command, around: Surroundings) => Word | undefined | Promise<Word>;

const aName = ({ words }: Command, splits = false) =>
  unknown(`$(${words.map(showWord).join(' ')})`, { plain: true, splits });
const ofPath =
  (part: (path: string) => string): Printer =>
  (args) =>
    args.length === 1 && isKnown(args[0]) && !args[0].startsWith('-') ? `${part(args[0])}\n` : undefined;

const PRINTERS: Readonly<Record<string, Printer>> = {
  echo(args) {
    const words = args[0] === '-n' ? args.slice(1) : args;
    // Shells disagree about backslashes and flags.
    if (/^-[neE]+$/.test(prefixOf(words[0] ?? '')) || words.some((word) => showWord(word).includes('\\')))
      return undefined;
    return concat([joinWords(words), words === args ? '\n' : '']);
  },
  printf([format, ...values]) {
    if (!isKnown(format) || /^-|%[^s]|%$|\\[^n]/.test(format)) return undefined;
    const [first = '', ...texts] = format.replaceAll('\\n', '\n').split('%s');
    if (texts.length === 1 && values.length > 1 && format.length < 10)
      return concat(values.flatMap((value) => [first, value, ...texts]));
    return values.length > texts.length
      ? undefined
      : concat([first, ...texts.flatMap((text, at) => [values[at] ?? '', text])]);
  },
  cat: (args, { input }) => (args.length === 0 ? input : undefined),
  pwd: (_, { directory }) => (isKnown(directory) ? `${directory}\n` : directory),
  basename: ofPath(basename),
  dirname: ofPath(dirname),
  ...rows<Printer>('date whoami nproc uname hostname id uuidgen', (_, command) => aName(command)),
  ...rows<Printer>('ls seq pgrep', (_, command) => aName(command, true)),
  ...rows<Printer>('which type', (args, command) =>
    args.length === 1 && isKnown(args[0]) ? concat([aName(command), `/${args[0]}`]) : undefined,
  ),
  find(args) {
    const { found, runs, expression } = readFind(args);
    return found.length === 1 && runs.length === 0 && !expression.includes('-printf') ? found[0] : undefined;
  },
  mktemp(args, command, { env }) {
    const options = readOptions(args, { values: 'p|tmpdir suffix' });
    const [template] = options.operands;
    const temporary = flagValue(options, 'tmpdir') ?? command.variables.TMPDIR ?? env.get('TMPDIR') ?? '/tmp';
    const folder = template === undefined || hasFlag(options, 't tmpdir') ? temporary : dirname(prefixOf(template));
    return concat([pathFrom(command.directory, folder), '/tmp.', aName(command)]);
  },
  git(args, command, around) {
    const line = args.map(showWord).join(' ');
    if (ASKED_OF_GIT.test(line)) return askGit(args.map(showWord), command, around);
    return /^(rev-parse|merge-base|describe|ls-files|diff .*--name-only)/.test(line) ? aName(command, true) : undefined;
  },
};

const ASKED_OF_GIT =
  /^(branch --show-current|rev-parse (--abbrev-ref HEAD|--show-toplevel)|symbolic-ref --short HEAD)$/;

/** Git is asked now, unless something earlier in the line could change its answer. */
async function askGit(args: readonly string[], command: Command, { host, commands }: Surroundings): Promise<Word> {
  const moves = ({ program, words }: Command) =>
    /^(git|gh)$/.test(program) &&
    words.some((word) => /^(checkout|co|switch|rebase|init|clone|-[mM])$/.test(showWord(word)));
  const isSteered = Object.keys(command.variables).some((name) => name.startsWith('GIT_'));
  if (!isKnown(command.directory) || isSteered || commands.some(moves)) return aName(command);
  const reply = await host.run(['git', '-C', command.directory, ...args]);
  return reply?.exitCode === 0 && reply.stdout.trim() !== '' ? reply.stdout : aName(command);
}

/** What a command prints, as far as that can be told without running it. */
export async function outputOf(command: Command, around: Surroundings): Promise<Word | undefined> {
  return rowOf(PRINTERS, command.program)?.(command.words.slice(1), command, around);
}
