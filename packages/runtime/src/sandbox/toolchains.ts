import { existsSync, lstatSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import type { Environment } from '@writ/engine-api';
import { leadsInto } from './paths.ts';

interface Toolchain {
  readonly program: string;
  /** A project that uses it has such a file at its top. */
  readonly marker: RegExp;
  /** Its own folder in the home folder, and the variable that moves that. */
  readonly home: readonly [folder: string, variable?: string];
  /** Points it at `cache`, in place of that folder. `own` is the user's, which stays readable. */
  variables(cache: string, own: string): Record<string, string>;
  /** The user's settings, which it would no longer find. */
  readonly settings?: readonly string[];
  /** The argument that starts it and does no work. Default: `--version`. */
  readonly versionArgument?: string;
}

const CARGO_HOME = ['.cargo', 'CARGO_HOME'] as const;

/** Each keeps a cache in the home folder, which the sandbox cannot write. */
export const TOOLCHAINS: readonly Toolchain[] = [
  {
    program: 'npm',
    marker: /^package-lock\.json$/,
    home: ['.npm'],
    variables: (cache) => ({ npm_config_cache: cache }),
  },
  {
    program: 'pnpm',
    marker: /^pnpm-lock\.yaml$/,
    home: ['.local/share/pnpm', 'PNPM_HOME'],
    variables: (cache) => ({ pnpm_config_store_dir: cache }),
  },
  {
    program: 'yarn',
    marker: /^yarn\.lock$/,
    home: ['.yarn'],
    variables: (cache) => ({ YARN_GLOBAL_FOLDER: cache }),
  },
  {
    program: 'bun',
    marker: /^bun\.lockb?$/,
    home: ['.bun'],
    variables: (cache) => ({ BUN_INSTALL_CACHE_DIR: cache }),
  },
  {
    program: 'pip',
    marker: /^requirements.*\.txt$/,
    home: ['.cache/pip'],
    variables: (cache) => ({ PIP_CACHE_DIR: cache }),
  },
  { program: 'uv', marker: /^uv\.lock$/, home: ['.cache/uv'], variables: (cache) => ({ UV_CACHE_DIR: cache }) },
  {
    program: 'go',
    marker: /^go\.(mod|work)$/,
    home: ['go', 'GOPATH'],
    // The checksum database is cached under GOPATH, wherever the modules are.
    variables: (cache) => ({ GOMODCACHE: cache, GOPATH: `${cache}-path`, GOCACHE: `${cache}-build` }),
    versionArgument: 'version',
  },
  {
    program: 'cargo',
    marker: /^Cargo\.toml$/,
    home: CARGO_HOME,
    variables: (cache) => ({ CARGO_HOME: cache }),
    settings: ['config.toml', 'config', 'credentials.toml'],
  },
  {
    program: 'mvn',
    marker: /^pom\.xml$/,
    home: ['.m2'],
    variables: (cache, own) => ({
      MAVEN_USER_HOME: cache,
      // MAVEN_OPTS cannot hold a path with a space.
      JAVA_TOOL_OPTIONS: [
        `-Dmaven.repo.local="${join(cache, 'repository')}"`,
        `-Dmaven.repo.local.tail="${join(own, 'repository')}"`,
      ].join(' '),
    }),
  },
  {
    program: 'gradle',
    marker: /^(build|settings)\.gradle(\.kts)?$/,
    home: ['.gradle', 'GRADLE_USER_HOME'],
    variables: (cache) => ({ GRADLE_USER_HOME: cache }),
    settings: ['gradle.properties', 'init.gradle', 'init.gradle.kts', 'init.d'],
  },
  {
    program: 'dotnet',
    marker: /\.(slnx?|[cf]sproj)$/,
    home: ['.nuget'],
    variables: (cache) => ({
      DOTNET_CLI_HOME: cache,
      NUGET_PACKAGES: join(cache, 'packages'),
      NUGET_HTTP_CACHE_PATH: join(cache, 'http'),
      NUGET_PLUGINS_CACHE_PATH: join(cache, 'plugins'),
    }),
  },
  {
    program: 'bundle',
    marker: /^Gemfile$/,
    home: ['.gem'],
    // Unlike BUNDLE_PATH, GEM_HOME leaves the installed gems in reach.
    variables: (cache) => ({
      GEM_HOME: join(cache, 'gems'),
      GEM_SPEC_CACHE: join(cache, 'specs'),
      BUNDLE_USER_CACHE: join(cache, 'index'),
    }),
  },
];

export const cargoHome = (env: Environment) => homeOf(CARGO_HOME, env);

function homeOf([folder, variable]: Toolchain['home'], env: Environment): string {
  return (variable && env[variable]) || join(env.HOME ?? '/', folder);
}

/** Gives each toolchain a folder in `cache`, unless its own is `writable`. Returns the variables that say so. */
export function redirectCaches(cache: string, env: Environment, writable: readonly string[]): Record<string, string> {
  const variables = { XDG_CACHE_HOME: cache, COREPACK_HOME: join(cache, 'node/corepack') };
  for (const toolchain of TOOLCHAINS) {
    const [own, moved] = [homeOf(toolchain.home, env), join(cache, toolchain.program)];
    if (writable.some((folder) => leadsInto(own, folder))) continue;
    Object.assign(variables, toolchain.variables(moved, own));
    for (const name of toolchain.settings ?? []) link(own, moved, name);
  }
  return variables;
}

function link(own: string, moved: string, name: string): void {
  if (!existsSync(join(own, name))) return;
  try {
    mkdirSync(moved, { recursive: true });
    // A sandboxed program may have put a link to some other folder here.
    if (lstatSync(moved).isDirectory()) symlinkSync(join(own, name), join(moved, name));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
  }
}
