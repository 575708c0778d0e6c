import { existsSync, mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { accountSelectors } from '@writ/charter/internal';
import type { Footprint, Operation, Sandbox } from '@writ/engine-api';
import { TRANSPORTS } from '@writ/engine-api/internal';
import { sha256, WritError } from '@writ/kernel';
import type { RunContext } from '../model/context.ts';
import type { Place } from '../model/place.ts';
import { rosterOf } from '../registry/agents.ts';
import { namedKeyFile } from '../secrets/signing-key.ts';
import { expandHome, leadsInto } from './paths.ts';
import { findRegistries } from './registries.ts';
import { cargoHome, redirectCaches } from './toolchains.ts';

export type Host = Pick<RunContext, 'parts' | 'charter' | 'credentials'>;
type Where = Pick<Place, 'directory'> & Partial<Pick<Place, 'worktree' | 'tree'>>;
type Confinement = { readonly env: Record<string, string>; readonly sandbox?: Sandbox };

/** In the home folder, beside those that providers name. */
const LOGINS = ['.ssh', '.gnupg', '.aws', '.azure', '.config/gcloud', '.docker', '.kube', '.config/gh'];
const REGISTRY_LOGINS = ['.npmrc', '.yarnrc.yml', '.pypirc', '.cargo/credentials.toml'];
const REGISTRY_SECRET = /^(NPM|NODE|YARN|CARGO|TWINE|UV|POETRY|GEM|NUGET)_.*(TOKEN|AUTH|PASSWORD|API_KEY)/i;
/** Each lets a program act as the user without reading any key. */
const KEY_AGENTS = ['SSH_AUTH_SOCK', 'GNUPGHOME'];

/** A tree can hold hooks, such as those of `core.hooksPath = .husky`, and a nested repository can name a monitor. */
const NO_HOOKS = "'core.hooksPath=/dev/null' 'core.fsmonitor=false' 'diff.ignoreSubmodules=dirty'";

/**
 * How an operation's programs start. In a tree that an agent has written to, a step's own program is sandboxed.
 * A provider's program needs the user's credentials, so it stays outside, and runs nothing from the tree.
 */
export function confineAction(
  run: Host,
  place: Place,
  { transport, raw }: Operation,
  isContained = false,
): Confinement {
  const env = run.credentials.childEnv;
  if (!(place.untrusted || isContained) || !TRANSPORTS[transport].startsPrograms) return { env };
  if (raw && isContained) return confineUnasked(run, place);
  return raw
    ? confine(run, place, { write: true, hidden: [], own: undefined })
    : { env: { ...env, GIT_CONFIG_PARAMETERS: NO_HOOKS } };
}

/** An agent's program that nobody was asked about. It knows the registry's address, and none of its logins. */
function confineUnasked(run: Host, place: Place): Confinement {
  const { env, sandbox } = confine(run, place, { write: true, hidden: registryLogins(run), own: undefined });
  const kept = Object.entries(env).filter(([name]) => !REGISTRY_SECRET.test(name));
  return { env: { ...Object.fromEntries(kept), ...findRegistries(run.parts.env).variables }, sandbox };
}

/** How a program starts that may only read `directory`. */
export function confineProgram(run: Host, directory: string): Confinement {
  return confine(run, { directory }, { write: false, hidden: [], own: undefined });
}

export function confineAgent(run: Host, place: Where, own: Footprint, access: 'read' | 'edit'): Confinement {
  const { env: user } = run.parts;
  const confined = confine(run, place, { write: access === 'edit', hidden: registryLogins(run), own });
  const given = [...own.variables, ...own.secretVariables].filter((name) => !isPlatformSecret(run, name));
  const variables = given.flatMap((name) => (user[name] === undefined ? [] : [[name, user[name]]]));
  return { ...confined, env: { ...confined.env, ...Object.fromEntries(variables) } };
}

function confine(
  run: Host,
  { worktree, directory, tree }: Where,
  who: { write: boolean; hidden: string[]; own: Footprint | undefined },
): Confinement {
  const { charter, parts } = run;
  const without = (names: readonly string[]) =>
    Object.fromEntries(Object.entries(run.credentials.childEnv).filter(([name]) => !names.includes(name)));
  const asked = [...charter.env, ...(who.own?.variables ?? [])];
  const selectors = [...accountSelectors(parts.env)].filter(([name]) => !asked.includes(name));
  const env = without([...KEY_AGENTS, ...selectors.map(([name]) => name)]);
  if (charter.sandbox === 'off') return { env: who.own ? env : without(KEY_AGENTS) };

  const more = typeof charter.sandbox === 'object' ? charter.sandbox : { hosts: [] };
  const secrets = [...secretPlaces(run), ...selectors.flatMap(([, paths]) => paths)];
  const folders = (more.write ?? []).map((folder) => writableFolder(run, folder, secrets));
  const { state = [], settings = [], read = [], hosts = [] } = who.own ?? {};
  const { root = directory, repository } = worktree ?? {};
  // What an agent has left in its cache must not sway the verdict on a merge.
  const fresh = tree?.kind === 'candidate';
  const cache = join(parts.home, 'packages', `${sha256(charter.project).slice(0, 16)}${fresh ? '-fresh' : ''}`);
  // The sandbox would stand an empty file in for a folder that is missing.
  for (const path of [cache, ...folders, ...state, ...settings.filter((each) => each.endsWith('/'))]) {
    if (!existsSync(path)) mkdirSync(path, { recursive: true, mode: 0o700 });
  }
  const git = [join(root, '.git'), ...(repository ? [repository] : [])].filter((path) => existsSync(path));
  const charterFile = charter.file ?? (who.own && join(charter.project, 'writ.yaml'));
  const registry = findRegistries(parts.env);
  const caches = redirectCaches(cache, parts.env, folders);
  const java = [caches.JAVA_TOOL_OPTIONS, env.JAVA_TOOL_OPTIONS].join(' ').trim();
  return {
    env: { ...(who.own && registry.variables), ...env, ...caches, JAVA_TOOL_OPTIONS: java },
    sandbox: {
      write: [...(who.write ? [root] : []), cache, ...folders, ...state],
      denyWrite: [
        ...git,
        ...settings.map((path) => resolve(path)),
        ...(charterFile && who.write && leadsInto(charterFile, root) ? [charterFile] : []),
      ],
      denyRead: [...secrets, ...who.hidden].filter((path) => ![...state, ...read].includes(path) && existsSync(path)),
      allowRead: [...[root, ...git, cache].filter((path) => leadsInto(path, parts.home)), ...read],
      hosts: [...hosts, ...registry.hosts, ...more.hosts],
      ...(more.macos && { macos: more.macos }),
    },
  };
}

/** A folder under `sandbox.write` must not undo the rest of the sandbox. */
function writableFolder({ charter, parts }: Host, written: string, secrets: readonly string[]): string {
  const folder = resolve(expandHome(written, parts.env));
  const exposed = [charter.project, ...secrets].find((path) => leadsInto(path, folder) || leadsInto(folder, path));
  if (!exposed) return folder;
  throw new WritError('invalid', `sandbox.write names ${written}, which would open ${exposed}`, {
    hint: "Name a folder apart from the project, your logins and Writ's own.",
  });
}

function secretPlaces(run: Host): string[] {
  const { charter, parts } = run;
  const { env } = parts;
  return [
    parts.home,
    ...inHome(run, LOGINS),
    ...namedKeyFile(env),
    ...KEY_AGENTS.flatMap((name) => env[name] ?? []),
    ...[...parts.providers.values()].flatMap((provider) => provider.secretPaths?.(env) ?? []),
    ...Object.values(charter.secrets).flatMap((source) =>
      'file' in source ? resolve(charter.project, expandHome(source.file, env)) : [],
    ),
    ...[...rosterOf(charter, parts.agents).values()].flatMap((agent) => agent.footprint(env).state),
  ];
}

const registryLogins = (run: Host) => [
  ...inHome(run, REGISTRY_LOGINS),
  join(cargoHome(run.parts.env), 'credentials.toml'),
];

function isPlatformSecret({ parts }: Host, name: string): boolean {
  return (
    KEY_AGENTS.includes(name) || parts.providers.values().some(({ secretVariables }) => secretVariables?.includes(name))
  );
}

const inHome = ({ parts: { env } }: Host, names: readonly string[]) =>
  env.HOME ? names.map((name) => join(env.HOME ?? '', name)) : [];
