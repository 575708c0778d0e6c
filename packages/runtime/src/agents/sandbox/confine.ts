import { existsSync, mkdirSync, realpathSync } from 'node:fs';
import { join, resolve, sep } from 'node:path';
import type { Footprint, Operation, Sandbox } from '@writ/engine-api';
import { sha256 } from '@writ/kernel';
import type { Run } from '../../drive/run.ts';
import type { Place } from '../../placement/place.ts';
import { rosterOf } from '../choice/roster.ts';
import { cacheVariables, findRegistries } from './registries.ts';

type Confinement = { readonly env: Record<string, string>; readonly sandbox?: Sandbox };

/** In the home folder, beside those that providers name. */
const LOGINS = ['.ssh', '.gnupg', '.aws', '.azure', '.config/gcloud', '.docker', '.kube', '.config/gh'];
const REGISTRY_LOGINS = ['.npmrc', '.yarnrc.yml', '.pypirc', '.cargo/credentials.toml'];
/** Each lets a program act as the user without reading any key. */
const KEY_AGENTS = ['SSH_AUTH_SOCK', 'GNUPGHOME'];

/** A tree can hold hooks, such as those of `core.hooksPath = .husky`, and a nested repository can name a monitor. */
const NO_HOOKS = "'core.hooksPath=/dev/null' 'core.fsmonitor=false' 'diff.ignoreSubmodules=dirty'";

/**
 * How an operation's programs start. In a tree that an agent has written to, a step's own program is sandboxed.
 * A provider's program needs the user's credentials, so it stays outside, and runs nothing from the tree.
 */
export function confineAction(run: Run, place: Place, { transport, raw }: Operation): Confinement {
  const env = run.credentials.childEnv;
  if (!place.untrusted || transport !== 'command') return { env };
  return raw
    ? confine(run, place, { write: true, hidden: [], own: undefined })
    : { env: { ...env, GIT_CONFIG_PARAMETERS: NO_HOOKS } };
}

export function confineAgent(run: Run, place: Place, own: Footprint, access: 'read' | 'edit'): Confinement {
  const { env: user } = run.parts;
  const confined = confine(run, place, { write: access === 'edit', hidden: inHome(run, REGISTRY_LOGINS), own });
  const given = [...own.variables, ...own.secretVariables].filter((name) => !isPlatformSecret(run, name));
  const variables = given.flatMap((name) => (user[name] === undefined ? [] : [[name, user[name]]]));
  return { ...confined, env: { ...confined.env, ...Object.fromEntries(variables) } };
}

function confine(
  run: Run,
  { worktree, directory, tree }: Place,
  who: { write: boolean; hidden: string[]; own: Footprint | undefined },
): Confinement {
  const { charter, parts } = run;
  const env = Object.fromEntries(
    Object.entries(run.credentials.childEnv).filter(([name]) => !KEY_AGENTS.includes(name)),
  );
  if (charter.sandbox === 'off') return { env };

  const { state = [], settings = [], hosts = [] } = who.own ?? {};
  const { root = directory, repository } = worktree ?? {};
  // What an agent has left in its cache must not sway the verdict on a merge.
  const fresh = tree.kind === 'candidate';
  const cache = join(parts.home, 'packages', `${sha256(charter.project).slice(0, 16)}${fresh ? '-fresh' : ''}`);
  // The sandbox would stand an empty file in for a folder that is missing.
  for (const path of [cache, ...state, ...settings.filter((each) => each.endsWith('/'))]) {
    if (!existsSync(path)) mkdirSync(path, { recursive: true, mode: 0o700 });
  }
  const git = [join(root, '.git'), ...(repository ? [repository] : [])].filter((path) => existsSync(path));
  const charterFile = charter.file ?? (who.own && join(charter.project, 'writ.yaml'));
  const registry = findRegistries(parts.env);
  return {
    env: { ...(who.own && registry.variables), ...env, ...cacheVariables(cache) },
    sandbox: {
      write: [...(who.write ? [root] : []), cache, ...state],
      denyWrite: [
        ...git,
        ...settings.map((path) => resolve(path)),
        ...(charterFile && who.write && isWithin(root, charterFile) ? [charterFile] : []),
      ],
      denyRead: [...secretPlaces(run), ...who.hidden].filter((path) => !state.includes(path) && existsSync(path)),
      allowRead: [root, ...git, cache].filter((path) => isWithin(realpathSync(parts.home), realpathSync(path))),
      hosts: [...hosts, ...registry.hosts, ...(typeof charter.sandbox === 'object' ? charter.sandbox.hosts : [])],
    },
  };
}

function secretPlaces(run: Run): string[] {
  const { charter, parts } = run;
  const { env } = parts;
  return [
    parts.home,
    ...inHome(run, LOGINS),
    ...KEY_AGENTS.flatMap((name) => env[name] ?? []),
    ...[...parts.providers.values()].flatMap((provider) => provider.secretPaths?.(env) ?? []),
    ...Object.values(charter.secrets).flatMap((source) =>
      'file' in source ? resolve(charter.project, source.file.replace(/^~(?=\/)/, env.HOME ?? '~')) : [],
    ),
    ...[...rosterOf(charter, parts.agents).values()].flatMap((agent) => agent.footprint(env).state),
  ];
}

function isPlatformSecret({ parts }: Run, name: string): boolean {
  return (
    KEY_AGENTS.includes(name) || parts.providers.values().some(({ secretVariables }) => secretVariables?.includes(name))
  );
}

const inHome = ({ parts: { env } }: Run, names: readonly string[]) =>
  env.HOME ? names.map((name) => join(env.HOME ?? '', name)) : [];
const isWithin = (folder: string, path: string) => `${path}${sep}`.startsWith(`${folder}${sep}`);
