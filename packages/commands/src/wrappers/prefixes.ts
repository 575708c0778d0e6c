import { flagValue, flagValues, hasFlag, type Options, readOptions } from '../options.ts';
import { rows } from '../rows.ts';
import { dropStart, isKnown, joinWords, prefixOf, showWord, type Word } from '../word.ts';
import type { Inner, Wrapper } from './inner.ts';

interface Prefix {
  /** Its flags that take a value. The value of `chdir` is where the command runs. */
  readonly values?: string;
  /** How many operands come before the command. */
  readonly skips?: number;
  /** `NAME=value` may come before the command. */
  readonly sets?: boolean;
  /** It does work of its own, or runs the command with other rights or another search path. */
  readonly works?: boolean;
}

/** A program that runs the rest of its words as a command. */
export function prefix({ values, skips = 0, sets, works }: Prefix): Wrapper {
  return (args) => {
    const options = readOptions(args, { values, flagsFirst: true, last: 'split-string' });
    const argv = options.operands.slice(skips).filter((word, at) => at > 0 || (word !== '--' && word !== '-'));
    const variables: Record<string, Word | undefined> = {};
    for (const name of flagValues(options, 'unset')) variables[showWord(name)] = undefined;
    while (sets && argv[0] !== undefined) {
      const [start] = /^[^=]+=/.exec(prefixOf(argv[0])) ?? [];
      if (start === undefined) break;
      variables[start.slice(0, -1)] = dropStart(argv[0], start.length);
      argv.shift();
    }
    const setting = {
      variables,
      directory: flagValue(options, 'chdir'),
      resets: sets && (works || hasFlag(options, 'i ignore-environment') || options.operands[0] === '-'),
    };
    const script = argv[0] === '-c' || argv[0] === '--command' ? argv[1] : flagValue(options, 'command');
    const inner = script === undefined ? { ...setting, argv } : { ...setting, script };
    const own = args.slice(0, args.length - argv.length);
    return { only: !works && !hasFlag(options, 'output'), inner: [...doubts(own), ...splitString(options, inner)] };
  };
}

/** In `timeout $LIMIT make`, the variable could hold a whole command. */
export function doubts(own: readonly Word[]): Inner[] {
  const loose = own.find((word) => !isKnown(word) && word.splits && !word.plain);
  return loose ? [{ kind: 'unknown', why: `${showWord(loose)} could be several words` }] : [];
}

/** `env -S` splits its value much as a shell does. */
function splitString(options: Options, inner: Inner): Inner[] {
  const text = flagValue(options, 'split-string');
  if (text === undefined || !('argv' in inner)) return [inner];
  const { argv, ...setting } = inner;
  return [{ ...setting, script: joinWords(['env', text, '"$@"']), args: ['env', ...argv] }];
}

/** A program whose first word is a verb, as in `uv run COMMAND`. */
function after(verb: string, row: Prefix = {}): Wrapper {
  return (args, ...rest) => (args[0] === verb ? prefix({ works: true, ...row })(args.slice(1), ...rest) : undefined);
}

/** A program that hands the value of `-c` to a shell. */
const withCommand: Wrapper = (args) => {
  const script = flagValue(readOptions(args, { values: 'c|command s|shell g|group' }), 'command');
  return script === undefined ? undefined : { inner: [{ script, resets: true }] };
};

const sudo = prefix({
  values: 'u|user g|group h|host p|prompt C|close-from D|chdir R|chroot T|command-timeout U|other-user r|role t|type',
  sets: true,
  works: true,
});

export const PREFIXES: Readonly<Record<string, Wrapper>> = {
  env: prefix({ values: 'u|unset C|chdir S|split-string a|argv0 P', sets: true }),
  ...rows('timeout gtimeout', prefix({ values: 's|signal k|kill-after', skips: 1 })),
  nice: prefix({ values: 'n|adjustment' }),
  ionice: prefix({ values: 'c|class n|classdata' }),
  stdbuf: prefix({ values: 'i|input o|e|error' }),
  time: prefix({ values: 'f|format o|output' }),
  ...rows('setsid busybox command unbuffer chronic', prefix({})),
  ...rows('taskset chrt', prefix({ skips: 1 })),
  nohup: prefix({ works: true }),
  caffeinate: prefix({ values: 't w' }),
  flock: prefix({ values: 'w|wait|timeout E|conflict-exit-code c|command', skips: 1, works: true }),
  strace: prefix({ values: 'o e p s u E P', works: true }),
  'xvfb-run': prefix({ values: 'n|server-num s|server-args e|error-file f|auth-file', works: true }),
  'cross-env': prefix({ sets: true }),
  dotenv: prefix({ values: 'e v', works: true }),
  corepack: prefix({ works: true }),
  ...rows('sudo doas', sudo),
  ...rows('su runuser script', withCommand),
  ...rows('poetry pipenv pdm hatch', after('run')),
  uv: after('run', { values: 'with p|python project directory|chdir extra group package env-file' }),
  bundle: after('exec'),
  direnv: after('exec', { skips: 1 }),
  'aws-vault': after('exec', { skips: 1, values: 'd|duration region' }),
  watch(args) {
    const options = readOptions(args, { values: 'n|interval', flagsFirst: true });
    const { operands } = options;
    return { only: true, inner: [hasFlag(options, 'x exec') ? { argv: operands } : { script: joinWords(operands) }] };
  },
  parallel: () => ({ inner: [{ kind: 'unknown', why: 'parallel builds its commands when it runs' }] }),
};
