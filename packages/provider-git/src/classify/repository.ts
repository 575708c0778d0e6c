import { resolve } from 'node:path';
import type { ProgramContext, ProviderHost } from '@writ/engine-api';

/** What the words of a command line leave to the repository that it runs in. */
export interface Repository {
  /** The branch that will be checked out by then, if that is known. */
  readonly branch: string | undefined;
  /** Its settings for remotes, branches and pushes, by git's own spelling of each name. */
  readonly settings: ReadonlyMap<string, readonly string[]>;
  /** Those of its refs that the line may name, each with the ref that it points to, if it is symbolic. */
  readonly refs: ReadonlyMap<string, string>;
  /** An earlier command in the line may change the settings. */
  readonly unsettled: boolean;
}

type Earlier = NonNullable<ProgramContext['earlier']>[number];

const MOST_NAMES = 100;

/** Undefined if the directory is not known, or git cannot read it. */
export async function readRepository(
  words: readonly string[],
  host: ProviderHost,
  { directory, earlier = [] }: ProgramContext,
): Promise<Repository | undefined> {
  if (directory === undefined) return undefined;
  const git = (...args: string[]) => host.run(['git', '-C', directory, ...args]);
  const names = words.filter((word) => !word.startsWith('-')).flatMap((word) => word.replace(/^\+/, '').split(':'));
  const patterns = names
    .slice(0, MOST_NAMES)
    .flatMap((name) => [`refs/heads/${name}`, `refs/tags/${name}`, `refs/remotes/*/${name}`]);
  const switchedTo = earlier.filter(switches).map(({ argv }) => `refs/heads/${argv.at(-1)}`);
  const [head, config, listed] = await Promise.all([
    git('symbolic-ref', '--quiet', 'HEAD'),
    git('config', '--null', '--get-regexp', '^(remote|branch|push)\\.'),
    git('for-each-ref', '--format=%(refname) %(symref)', 'refs/remotes/*/HEAD', ...patterns, ...switchedTo),
  ]);
  if (!head || !config || listed?.exitCode !== 0) return undefined;

  const settings = new Map<string, string[]>();
  for (const entry of config.stdout.split('\0').filter(Boolean)) {
    const [name = '', value = 'true'] = entry.split(/\n(.*)/s);
    settings.set(name, [...(settings.get(name) ?? []), value]);
  }
  const refs = new Map(listed.stdout.split('\n').map((row) => row.split(' ') as [string, string]));
  let branch = /^refs\/heads\/(.+)/.exec(head.stdout)?.[1];
  for (const command of earlier) {
    const [name, ...rest] = subcommandOf(command);
    if (name === 'tag') for (const word of rest) refs.set(`refs/tags/${word}`, '');
    if (switches(command))
      branch = command.succeeded && directoryOf(command) === directory ? branchAfter(command, refs) : undefined;
  }
  const unsettled = earlier.some((command) =>
    /^(config .*(remote|push)\.\S+ \S|remote .*--mi)/i.test(subcommandOf(command).join(' ')),
  );
  return { branch, settings, refs, unsettled };
}

function subcommandOf({ argv: [program, ...args] }: Earlier): (string | undefined)[] {
  const at = args.findIndex((word, index) => !word?.startsWith('-') && !/^-[Cc]$/.test(args[index - 1] ?? ''));
  return program === 'git' && at >= 0 ? args.slice(at) : [];
}

function directoryOf({ argv, directory }: Earlier): string | undefined {
  const moves = argv.filter((_, at) => argv[at - 1] === '-C');
  return moves.reduce((from, to) => from && to && resolve(from, to), directory);
}

/** Whether a command may leave another branch checked out, or give the branch another upstream. */
function switches(command: Earlier): boolean {
  if (/^(gh|glab) (pr|mr) (checkout|co)\b/.test(command.argv.join(' '))) return true;
  const words = subcommandOf(command).map((word) => word ?? '?');
  const line = words.join(' ');
  if (/^checkout .*-- \S/.test(line)) return false;
  const rebasesAnother = words[0] === 'rebase' && words.filter((word) => !word.startsWith('-')).length > 2;
  return (
    rebasesAnother ||
    /^(checkout|switch|init|clone|symbolic-ref \S+ refs|stash branch|branch .*(-[mMu]|--move|--set-up)|\?)/.test(line)
  );
}

/** Only for the plain forms: `switch NAME`, `checkout BRANCH`, and those that make a branch from `HEAD`. */
function branchAfter(command: Earlier, refs: Repository['refs']): string | undefined {
  const [name, ...rest] = subcommandOf(command).filter((word) => word !== '-q' && word !== '--quiet');
  const [first, second] = rest;
  if (name !== 'checkout' && name !== 'switch') return undefined;
  if (/^-[bBcC]$/.test(first ?? '')) return second;
  const isBranch = name === 'switch' || refs.has(`refs/heads/${first}`);
  return rest.length === 1 && isBranch && !/^[-@]/.test(first ?? '-') ? first : undefined;
}

export function setting({ settings }: Repository, name: string): string | undefined {
  return settings.get(name)?.at(-1);
}

export function isOn(repository: Repository, name: string): boolean {
  return !/^(false|no|off|0|)$/i.test(setting(repository, name) ?? '');
}
