import { dirname, join } from 'node:path';
import type { Environment } from '@writ/engine-api';
import { digest, WritError } from '@writ/kernel';
import { realPath } from '@writ/kernel/internal';
import { parse, stringify } from 'smol-toml';
import { codex } from '../agents/codex.ts';
import { folderWith, gitFolderOf, readIfThere } from '../disk/paths.ts';
import { ownHooks, type Settings } from './settings.ts';

type Config = {
  readonly hooks?: { readonly state?: Record<string, { trusted_hash?: string; enabled?: boolean }> };
  readonly projects?: Record<string, { trust_level?: string }>;
  readonly features?: { readonly hooks?: boolean };
};

export const configOf = (env: Environment): string => join(codex.userFolder(env), 'config.toml');

/** Codex skips a hook, in silence, unless its user's settings hold this hash under this key. */
function trustOf(file: string, settings: Settings): [key: string, hash: string][] {
  return ownHooks(settings).map(({ event, matcher, handler, position }) => {
    const name = event.replace(/\B[A-Z]/g, '_$&').toLowerCase();
    const identity = { event_name: name, matcher, hooks: [{ async: false, ...handler }] };
    return [`${file}:${name}:${position}`, `sha256:${digest(identity)}`];
  });
}

/** The text of `config.toml`, trusting the guard's hooks as they are in `after` and no longer as in `before`. */
export function withTrust(text: string, env: Environment, file: string, before: Settings, after: Settings): string {
  const headerOf = (key: string) => stringify({ hooks: { state: { [key]: {} } } }).trim();
  const wanted = trustOf(file, after);
  const state = parseConfig(text, configOf(env)).hooks?.state ?? {};
  if (
    wanted.length > 0 &&
    wanted.every(([key, hash]) => state[key]?.trusted_hash === hash && state[key].enabled !== false)
  )
    return text;
  const old = [...trustOf(file, before), ...wanted].map(([key]) => headerOf(key));
  const kept = text.replace(
    /(?:\r?\n)?^(\[hooks\.state\..*\])\r?\n((trusted_hash|enabled) *=.*(\r?\n|$))*/gm,
    (table, header) => (old.includes(header) ? '' : table),
  );
  const added = wanted.map(([key, hash]) => `\n${headerOf(key)}\ntrusted_hash = "${hash}"\n`).join('');
  const result = kept + (text.includes('\r\n') ? added.replaceAll('\n', '\r\n') : added);
  parseConfig(result, configOf(env));
  return result;
}

/** Why Codex would skip these hooks. */
export function codexProblems(
  env: Environment,
  file: string,
  settings: Settings,
  project: string | undefined,
): string[] {
  const read = (path: string) => parseConfig(readIfThere(path) ?? '', path);
  const { hooks, projects = {}, features } = read(configOf(env));
  const root = project && folderWith('.git', project);
  const folders = project ? [project, ...(root ? [root, dirname(gitFolderOf(root))] : [])] : [];
  const isTrusted = Object.entries(projects).some(
    ([path, { trust_level }]) => trust_level === 'trusted' && folders.includes(realPath(path)),
  );
  const isSkipped = ([key, hash]: [string, string]) =>
    hooks?.state?.[key]?.trusted_hash !== hash || hooks.state[key].enabled === false;
  const isOff = (project && read(join(project, '.codex/config.toml')).features?.hooks) ?? features?.hooks;
  return [
    ...(isOff === false ? ['hooks are turned off by features.hooks in config.toml'] : []),
    ...(trustOf(file, settings).some(isSkipped) ? ['Codex has not been told to trust the hook: install it again'] : []),
    ...(project && !isTrusted
      ? ['Codex does not trust this project yet: start codex here and say yes, or install with --user']
      : []),
  ];
}

function parseConfig(text: string, file: string): Config {
  try {
    return parse(text) as Config;
  } catch (error) {
    const why = (error as Error).message.split('\n')[0];
    throw new WritError('invalid', `cannot use ${file}: ${why}`, {
      hint: 'Nothing was changed. Mend the file, save it as UTF-8, which is all that Codex reads, and try again.',
    });
  }
}
