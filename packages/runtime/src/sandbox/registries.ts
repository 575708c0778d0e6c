import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Environment } from '@writ/engine-api';
import { cargoHome } from './toolchains.ts';

const PUBLIC = [
  'registry.npmjs.org',
  'registry.yarnpkg.com',
  'pypi.org',
  'files.pythonhosted.org',
  'index.crates.io',
  'static.crates.io',
  'proxy.golang.org',
  'sum.golang.org',
  'repo.maven.apache.org',
  'repo1.maven.org',
  'plugins.gradle.org',
  'plugins-artifacts.gradle.org',
  'services.gradle.org',
  'api.nuget.org',
  'rubygems.org',
  'index.rubygems.org',
];
const VARIABLES =
  /^(npm_config_registry|YARN_NPM_REGISTRY_SERVER|PIP_(EXTRA_)?INDEX_URL|UV_(DEFAULT_INDEX|INDEX_URL)|GOPROXY)$/i;
const SETTING =
  /^\s*(?:(?:@[^:\s]+:)?registry|npmRegistryServer|(?:extra-)?index(?:-url)?|GOPROXY|BUNDLE_MIRROR__\S+)\s*[=:](.*)$|<url>([^<]*)/gm;
const SETTINGS_FILES = [
  '.npmrc',
  '.yarnrc.yml',
  '.config/pip/pip.conf',
  '.pip/pip.conf',
  '.config/uv/uv.toml',
  '.config/go/env',
  '.m2/settings.xml',
  '.bundle/config',
];

/**
 * The public package registries, and those that the user's variables and own settings name.
 * Settings in a tree are never read: an agent could name any host there.
 */
export function findRegistries(env: Environment): { hosts: string[]; variables: Record<string, string> } {
  const files = env.HOME ? SETTINGS_FILES.map((name) => textOf(join(env.HOME ?? '', name))) : [];
  files.push(textOf(join(cargoHome(env), 'config.toml')));
  const named = [
    ...Object.entries(env).flatMap(([name, value]) => (VARIABLES.test(name) && value) || []),
    ...files.flatMap((text) => [...text.matchAll(SETTING)].map(([, value, url]) => value ?? url ?? '')),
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

function textOf(path: string): string {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    return '';
  }
}
