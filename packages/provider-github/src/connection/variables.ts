import { join } from 'node:path';
import type { Environment } from '@writ/engine-api';

export const CLOUD_TOKENS = ['GH_TOKEN', 'GITHUB_TOKEN'];
export const SERVER_TOKENS = ['GH_ENTERPRISE_TOKEN', 'GITHUB_ENTERPRISE_TOKEN'];
export const SECRET_VARIABLES = [...CLOUD_TOKENS, ...SERVER_TOKENS, 'GITHUB_APP_PRIVATE_KEY'];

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
