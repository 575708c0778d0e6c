import { dirname, join } from 'node:path';
import type { CommandHost } from '../command.ts';
import { flagValue, hasFlag, readOptions } from '../options.ts';
import { names, rowOf, rows } from '../rows.ts';
import { concat, isKnown, pathFrom, showWord, type Word } from '../word.ts';
import type { Inner, Unwrapped, Wrapper } from './inner.ts';

const VALUES = 'C|prefix|dir|cwd F|filter workspace p|package c|call loglevel registry userconfig cache reporter';

/** The scripts that a package manager's own commands run, each with its `pre` and `post` script. */
const LIFECYCLES: Readonly<Record<string, string>> = {
  ...rows('test t tst', 'test'),
  ...rows('install i ci', 'install prepare'),
  start: 'start',
  stop: 'stop',
  restart: 'stop restart start',
  version: 'version',
  pack: 'pack prepare',
  publish: 'prepublishOnly pack prepare publish',
};

/** Other commands of pnpm, yarn and bun. Any further word is a script, or else a program. */
const OWN = new Set(
  names(`add remove rm uninstall un update up upgrade link unlink list ls why outdated audit init create config store cache
    info view login logout whoami prune rebuild import dedupe patch env setup help bin root licenses npm set tag
    unpublish deprecate dist-tag owner workspaces`),
);

/** `npx COMMAND` and its kin. */
const execute: Wrapper = (args) => {
  const options = readOptions(args, { values: `${VALUES} w`, flagsFirst: true });
  const script = flagValue(options, 'call');
  const [name, ...rest] = options.operands;
  if (script !== undefined) return { inner: [{ script }] };
  if (name === undefined) return undefined;
  return { inner: [{ argv: [isKnown(name) ? name.replace(/(?<=.)@[^/]*$/, '') : name, ...rest] }] };
};

const manager: Wrapper = async (args, command, around): Promise<Unwrapped | undefined> => {
  const isNpm = command.program === 'npm';
  const values = isNpm ? VALUES.replace('workspace', 'w|workspace') : VALUES;
  const first = readOptions(args, { values, flagsFirst: true });
  const [verb, ...rest] = first.operands;
  if (verb === undefined) return undefined;
  if (!isKnown(verb)) return { inner: [{ kind: 'unknown', why: `${showWord(verb)} could name any script` }] };
  // npm takes its own flags anywhere before `--`. The others pass on all that follows the script's name.
  const second = readOptions(rest, { values, flagsFirst: !isNpm });
  const options = { flags: [...first.flags, ...second.flags], operands: second.operands };
  const folder = flagValue(options, 'cwd');
  const there = (found?: Unwrapped) => found && { inner: found.inner.map((each) => ({ ...each, directory: folder })) };
  if (/^(exec|x|dlx)$/.test(verb)) return there(await execute(rest, command, around));

  const lifecycle = rowOf(LIFECYCLES, verb);
  const isRun = /^(run|run-script|rum|urn)$/.test(verb);
  if (!lifecycle && !isRun && (isNpm || OWN.has(verb))) return undefined;
  const [name, ...passed] = isRun ? options.operands : [lifecycle ?? verb, ...(isNpm ? options.operands : rest)];
  if (name === undefined || (lifecycle && hasFlag(options, 'ignore-scripts'))) return undefined;
  const directory = pathFrom(command.directory, folder ?? '.');
  if (verb === 'workspace' || hasFlag(options, 'workspace workspaces filter r recursive') || !isKnown(directory)) {
    return { inner: [{ kind: 'file', why: 'it runs the scripts of a package that Writ cannot find' }] };
  }
  if (!isKnown(name)) return { inner: [{ kind: 'unknown', why: `${showWord(name)} could name any script` }] };

  const { root, scripts } = await nearestPackage(directory, around.host);
  const wanted = lifecycle ? names(lifecycle) : [name];
  if (!isNpm && !lifecycle && rowOf(scripts, name) === undefined)
    return there({ inner: [{ argv: [name, ...passed] }] });
  const inner = wanted
    .flatMap((each) => [`pre${each}`, each, `post${each}`])
    .flatMap((each): Inner[] => {
      const text = rowOf(scripts, each);
      if (typeof text !== 'string') return [];
      const extra: readonly Word[] = each === name && !/^(version|publish)$/.test(verb) ? passed : [];
      const script = extra.length > 0 ? concat([text, ' "$@"']) : text;
      return [{ script, args: ['sh', ...extra.filter((word, at) => at > 0 || word !== '--')], directory: root }];
    });
  return { inner };
};

async function nearestPackage(
  root: string,
  host: CommandHost,
): Promise<{ root: string; scripts: Record<string, unknown> }> {
  const text = await host.readFile(join(root, 'package.json'));
  if (text === undefined) return dirname(root) === root ? { root, scripts: {} } : nearestPackage(dirname(root), host);
  try {
    return { root, scripts: { ...JSON.parse(text.replace(/^\uFEFF/, '')).scripts } };
  } catch {
    // The package manager cannot read it either, and runs nothing.
    return { root, scripts: {} };
  }
}

export const PACKAGE_MANAGERS: Readonly<Record<string, Wrapper>> = {
  ...rows('npm pnpm yarn bun', manager),
  ...rows('npx pnpx bunx', execute),
};
