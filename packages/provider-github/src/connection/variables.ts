import { join } from 'node:path';
import type { Environment } from '@writ/engine-api';

export const CLOUD_TOKENS = ['GH_TOKEN', 'GITHUB_TOKEN'];
export const SERVER_TOKENS = ['GH_ENTERPRISE_TOKEN', 'GITHUB_ENTERPRISE_TOKEN'];
export const SECRET_VARIABLES = [...CLOUD_TOKENS, ...SERVER_TOKENS, 'GITHUB_APP_PRIVATE_KEY'];

/** What `gh` needs to find its login and the system's keyring. */
export const LOGIN_VARIABLES = [
  'GH_CONFIG_DIR',
  'XDG_CONFIG_HOME',
  'APPDATA',
  'DBUS_SESSION_BUS_ADDRESS',
  'XDG_RUNTIME_DIR',
];
export const NETWORK_VARIABLES = [
  'SSL_CERT_FILE',
  'SSL_CERT_DIR',
  'HTTPS_PROXY',
  'https_proxy',
  'NO_PROXY',
  'no_proxy',
];

/** All that it reads, besides the secret ones. */
export const VARIABLES = [
  ...['GH_HOST', 'GITHUB_API_URL', 'GITHUB_GRAPHQL_URL'],
  ...['GITHUB_APP_ID', 'GITHUB_APP_INSTALLATION_ID', 'GITHUB_APP_PRIVATE_KEY_FILE'],
  ...LOGIN_VARIABLES,
  ...NETWORK_VARIABLES,
  // The HTTP engine reads these too.
  ...['HTTP_PROXY', 'http_proxy', 'NODE_EXTRA_CA_CERTS'],
];

/** Where `gh` keeps its login. */
export function loginFolder(env: Environment): string | undefined {
  if (env.GH_CONFIG_DIR) return env.GH_CONFIG_DIR;
  if (env.XDG_CONFIG_HOME) return join(env.XDG_CONFIG_HOME, 'gh');
  if (env.APPDATA) return join(env.APPDATA, 'GitHub CLI');
  return env.HOME && join(env.HOME, '.config', 'gh');
}

/** Those of the named variables that are set. */
export function pick(env: Environment, names: readonly string[]): Record<string, string> {
  return Object.fromEntries(names.flatMap((name) => (env[name] ? [[name, env[name]]] : [])));
}
