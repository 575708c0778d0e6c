import { resolve } from 'node:path';
import type { Classified, ProgramClassifier, ProgramContext } from '@writ/engine-api';
import { config, settingDanger } from './config.ts';
import { discardsOf } from './discards.ts';
import { families } from './families.ts';
import { local } from './local.ts';
import { readLine, UNKNOWN_OPTION } from './options.ts';
import { reading } from './reading.ts';
import { remotes } from './remotes.ts';
import { type Repository, readRepository } from './repository.ts';
import { always, destroy, RUNS, unclear, type Verdict, WRITES_FILE } from './subcommand.ts';

const SUBCOMMANDS = new Map(Object.entries({ ...reading, ...local, ...remotes, ...families, config }));
const UNKNOWN = always(unclear('an alias, or a subcommand that Writ does not know'));
/** Of the subcommands that Writ knows, only these change another repository. */
const SENDS = /^(push|lfs (push|pre-push|lock|unlock))$/;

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

interface Words {
  readonly name: string;
  readonly rest: readonly string[];
  readonly danger: string | undefined;
  /** After any `-C`. Undefined if it is not known, or an option names another repository. */
  readonly directory: string | undefined;
}

/** What a git command line does, in the names of the provider's operations. */
export const classifyGit: ProgramClassifier = (args, host, context) => {
  const words = splitGlobals(args, context);
  if (!context || !SUBCOMMANDS.get(words.name)?.needsRepository) return actionsOf(words);
  const there = { directory: words.directory, earlier: context.earlier };
  return readRepository(words.rest, host, there).then((repository) => actionsOf(words, repository));
};

function actionsOf({ name, rest, danger, directory }: Words, repository?: Repository): Classified[] {
  const known = SUBCOMMANDS.get(name);
  const subcommand = known ?? UNKNOWN;
  const line = readLine(rest, subcommand);
  const asksForHelp = rest[0] === '--help' || rest.join(' ') === '-h' || line.options.has('help');
  if (known && asksForHelp && !danger) return [{ operation: 'help', effect: 'read', local: true }];

  const doubt =
    danger ??
    line.dangers.find((reason) => [RUNS, WRITES_FILE, UNKNOWN_OPTION].some((each) => reason.startsWith(each)));
  return [subcommand.judge(line, rest, repository)].flat().map(({ resource, ...judged }) => {
    const isDryRun = judged.operation === 'push --dry-run';
    const [reason] = isDryRun ? [] : line.dangers;
    const verdict: Verdict = {
      operation: name,
      ...judged,
      ...(reason && destroy(reason)),
      ...(doubt && unclear(doubt)),
    };
    const operation = isDryRun && doubt ? name : (verdict.operation ?? name);
    const lost = verdict.effect === 'destroy' ? discardsOf({ ...verdict, detail: judged.detail }, line) : [];
    return {
      ...verdict,
      operation,
      ...(resource !== undefined && { resource }),
      ...(known && !SENDS.test(operation) && { local: true }),
      ...(lost.length > 0 && { discards: lost.map((each) => ({ ...each, ...(directory && { directory }) })) }),
    };
  });
}

function splitGlobals(args: readonly string[], context: ProgramContext | undefined): Words {
  let danger: string | undefined;
  let directory = context?.directory;
  let isElsewhere = false;
  const words = args.values();
  for (const word of words) {
    const name = word.startsWith('-') ? ASKS_ABOUT_GIT[word] : word;
    if (name !== undefined) return { name, rest: [...words], danger, directory: isElsewhere ? undefined : directory };
    const value = (TAKES_A_VALUE.test(word) && words.next().value) || '';
    if (word === '-C') directory = value.startsWith('/') ? resolve(value) : directory && resolve(directory, value);
    isElsewhere ||= /^--(git-dir|work-tree)/.test(word);
    if (word === '-c') danger ??= settingDanger(value);
    else if (!HARMLESS.test(word)) danger ??= `the option ${word.split('=')[0]} can change what git runs`;
  }
  return { name: 'help', rest: [], danger, directory };
}
