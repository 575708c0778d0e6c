import { join } from 'node:path';
import { flagValues, readOptions } from '../options.ts';
import { GIT_COMMANDS, splitGit } from '../programs/git.ts';
import { names, rowOf } from '../rows.ts';
import { concat, fill, isKnown, joinWords, pathFrom, showWord, unknown, type Word } from '../word.ts';
import type { Inner, Wrapper } from './inner.ts';

/** Splits an alias into words, as git and gh do: by quotes and backslashes, with no expansion. */
function splitAlias(text: string): string[] {
  return (text.match(/(?:\\.|'[^']*'|"(?:\\.|[^"\\])*"|[^\s\\'"])+/gs) ?? []).map((word) =>
    word.replace(/\\(.)|'([^']*)'|"((?:\\.|[^"\\])*)"/gs, (_, escaped, single, double) => {
      return escaped ?? single ?? double.replace(/\\(.)/gs, '$1');
    }),
  );
}

/** The subcommands that run a command given to them. */
function runByGit(name: string, rest: readonly Word[]): Inner[] {
  if (name === 'rebase')
    return flagValues(readOptions(rest, { values: 'x|exec' }), 'exec').map((script) => ({ script }));
  const [verb, ...words] = readOptions(rest, { flagsFirst: true }).operands;
  if (name === 'bisect' && verb === 'run') return [{ argv: words }];
  if (name !== 'submodule' || verb !== 'foreach') return [];
  return [{ script: joinWords(readOptions(words, { flagsFirst: true }).operands), directory: unknown('(submodule)') }];
}

export const git: Wrapper = async (args, command, { host }) => {
  const { globals, name, rest } = splitGit(args);
  if (!isKnown(name)) return undefined;
  const moves = globals.filter((_, at) => globals[at - 1] === '-C');
  const directory = moves.reduce((from, to) => pathFrom(from, to), command.directory);
  if (GIT_COMMANDS.has(name)) return { inner: runByGit(name, rest).map((each) => ({ directory, ...each })) };

  // Git itself says what the alias is, with the line's own settings.
  const settings = globals.flatMap((word, at) =>
    globals[at - 1] === '-c' ? ['-c', fill(word, () => '$UNKNOWN')] : [],
  );
  const where = ['-C', isKnown(directory) ? directory : '/'];
  const [reply, own] = await Promise.all([
    host.run(['git', ...where, ...settings, 'config', '--get', `alias.${name}`]),
    host.run(['git', '--list-cmds=main']),
  ]);
  if (reply?.exitCode !== 0 || own?.stdout.split('\n').includes(name)) return undefined;
  const alias = reply.stdout.replace(/\n$/, '');
  if (alias.includes('$UNKNOWN')) return undefined;
  if (!alias.startsWith('!'))
    return { only: true, inner: [{ argv: ['git', ...globals, ...splitAlias(alias), ...rest] }] };
  const top = isKnown(directory) ? await host.run(['git', ...where, 'rev-parse', '--show-toplevel']) : undefined;
  const script = rest.length > 0 ? `${alias.slice(1)} "$@"` : alias.slice(1);
  // The settings reach any git that the alias starts.
  const passed = settings.filter((word) => word !== '-c' && !word.startsWith('alias.'));
  const variables = passed.length > 0 ? { GIT_CONFIG_PARAMETERS: passed.join(' ') } : {};
  return {
    // A script that the line itself defines would let whoever may start git start anything.
    only: !settings.some((word) => /^alias\./i.test(word)),
    inner: [{ script, args: [name, ...rest], variables, directory: top?.stdout.trim() || directory }],
  };
};

const GH_COMMANDS =
  names(`alias api auth browse cache codespace completion config extension gist help issue label org pr
  project release repo ruleset run search secret status variable version workflow`);

export const gh: Wrapper = async ([name, ...rest], { variables }, { host }) => {
  if (!isKnown(name) || name.startsWith('-') || GH_COMMANDS.includes(name)) return undefined;
  const { GH_CONFIG_DIR, XDG_CONFIG_HOME, HOME = '' } = host.env;
  const folder = variables.GH_CONFIG_DIR ?? (GH_CONFIG_DIR || join(XDG_CONFIG_HOME || join(HOME, '.config'), 'gh'));
  const text = await host.readFile(join(showWord(folder), 'config.yml'));
  const aliases = text === undefined ? { co: 'pr checkout' } : await aliasesIn(text);
  const alias = rowOf(aliases, name);
  if (typeof alias !== 'string') return undefined;
  if (alias.startsWith('!')) return { only: true, inner: [{ script: alias.slice(1), args: ['--', ...rest] }] };
  // gh fills in `$1` as text before it splits the alias, and adds the arguments that no placeholder took.
  const taken = Math.max(0, ...Array.from(alias.matchAll(/\$(\d)/g), ([, digit]) => Number(digit)));
  const used = rest.slice(0, taken);
  const words = used.every(isKnown)
    ? splitAlias(alias.replace(/\$(\d)/g, (mark, digit) => used[digit - 1] ?? mark))
    : splitAlias(alias).map((word) =>
        concat(word.split(/\$(\d)/).map((part, at) => (at % 2 ? (used[Number(part) - 1] ?? '') : part))),
      );
  return { only: true, inner: [{ argv: ['gh', ...words, ...rest.slice(taken)] }] };
};

async function aliasesIn(text: string): Promise<Record<string, unknown>> {
  const document = (await import('yaml')).parseDocument(text);
  return document.errors.length > 0 ? {} : { ...document.toJS()?.aliases };
}
