import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Environment } from '@writ/engine-api';

const PUBLIC = [
  'registry.npmjs.org',
  'registry.yarnpkg.com',
  'pypi.org',
  'files.pythonhosted.org',
  'index.crates.io',
  'static.crates.io',
  'proxy.golang.org',
  'sum.golang.org',
];
const VARIABLES =
  /^(npm_config_registry|YARN_NPM_REGISTRY_SERVER|PIP_(EXTRA_)?INDEX_URL|UV_(DEFAULT_INDEX|INDEX_URL)|GOPROXY)$/i;
const SETTING = /^\s*(?:(?:@[^:\s]+:)?registry|npmRegistryServer|(?:extra-)?index-url)\s*[=:](.*)$/gm;
const SETTINGS_FILES = ['.npmrc', '.yarnrc.yml', '.config/pip/pip.conf', '.pip/pip.conf'];

/**
 * The public package registries, and those that the user's variables and own settings name.
 * Settings in a tree are never read: an agent could name any host there.
 */
export function findRegistries(env: Environment): { hosts: string[]; variables: Record<string, string> } {
  const files = env.HOME ? SETTINGS_FILES.map((name) => textOf(join(env.HOME ?? '', name))) : [];
  const named = [
    ...Object.entries(env).flatMap(([name, value]) => (VARIABLES.test(name) && value) || []),
    ...files.flatMap((text) => [...text.matchAll(SETTING)].map(([, value]) => value ?? '')),
  ];
  const urls = named.flatMap((value) => value.match(/https?:\/\/[^\s,|"']+/g) ?? []);
  // An agent cannot read the file that names npm's registry, so it is told the address, without any login in it.
  const npm = URL.parse(
    env.npm_config_registry ?? env.NPM_CONFIG_REGISTRY ?? /^\s*registry\s*=\s*(\S+)/m.exec(files[0] ?? '')?.[1] ?? '',
  );
  return {
    hosts: [...PUBLIC, ...urls.flatMap((url) => URL.parse(url)?.host ?? [])],
    variables: npm ? { npm_config_registry: npm.origin + npm.pathname } : {},
  };
}

/** Points package managers away from their caches in the home folder, which the sandbox cannot write. */
export function cacheVariables(cache: string): Record<string, string> {
  return {
    XDG_CACHE_HOME: cache,
    npm_config_cache: join(cache, 'npm'),
    pnpm_config_store_dir: join(cache, 'pnpm'),
    YARN_GLOBAL_FOLDER: join(cache, 'yarn'),
    GOMODCACHE: join(cache, 'go'),
  };
}

function textOf(path: string): string {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    return '';
  }
}
