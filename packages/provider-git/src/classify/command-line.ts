import type { Classified } from '@writ/engine-api';
import { config, settingDanger } from './config.ts';
import { families } from './families.ts';
import { local } from './local.ts';
import { readLine } from './options.ts';
import { reading } from './reading.ts';
import { remotes } from './remotes.ts';
import { always, destroy } from './subcommand.ts';

const SUBCOMMANDS = new Map(Object.entries({ ...reading, ...local, ...remotes, ...families, config }));
const UNKNOWN = always(destroy('an alias, or a subcommand that Writ does not know'));

/** Git's own options come before the subcommand, and are never abbreviated or bundled. */
const TAKES_A_VALUE = /^(-C|-c|--git-dir|--work-tree|--namespace|--config-env|--attr-source|--super-prefix)$/;
const HARMLESS =
  /^(-[CP]$|--(git-dir|work-tree|namespace)(=|$)|--(bare|no-(pager|replace-objects|optional-locks|advice|lazy-fetch))$|--(literal|glob|noglob|icase)-pathspecs$)/;
const ASKS_ABOUT_GIT: Readonly<Record<string, string>> = {
  '-v': 'version',
  '--version': 'version',
  '-h': 'help',
  '--help': 'help',
};

/** What a git command line does, in the names of the provider's operations. `args` leaves out `git`. */
export function classifyGit(args: readonly string[]): Classified[] {
  const { name, rest, danger: globalDanger } = splitGlobals(args);
  const subcommand = SUBCOMMANDS.get(name) ?? UNKNOWN;
  const line = readLine(rest, subcommand);
  const danger = globalDanger ?? line.danger;
  return [subcommand.judge(line, rest)].flat().map(({ resource, ...verdict }) => ({
    operation: name,
    ...verdict,
    ...(resource !== undefined && { resource }),
    ...(danger !== undefined && destroy(danger)),
  }));
}

function splitGlobals(args: readonly string[]): { name: string; rest: string[]; danger: string | undefined } {
  let danger: string | undefined;
  const words = args.values();
  for (const word of words) {
    const name = word.startsWith('-') ? ASKS_ABOUT_GIT[word] : word;
    if (name !== undefined) return { name, rest: [...words], danger };
    const value = TAKES_A_VALUE.test(word) ? words.next().value : undefined;
    if (word === '-c') danger ??= settingDanger(value ?? '');
    else if (!HARMLESS.test(word)) danger ??= `the option ${word.split('=')[0]} can change what git runs`;
  }
  return { name: 'help', rest: [], danger };
}
