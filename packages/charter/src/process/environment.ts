import { delimiter, resolve } from 'node:path';
import type { Environment } from '@writ/engine-api';
import type { Charter } from '../model.ts';
import { AGENT_SHELL, agentShellMark } from './agent-shell.ts';

const WINDOWS =
  'APPDATA COMSPEC LOCALAPPDATA PATHEXT PROGRAMDATA PROGRAMFILES SYSTEMDRIVE SYSTEMROOT USERNAME USERPROFILE';

/** What programs need in order to work at all. In upper case, and matched in any. */
const USUAL = new Set(
  Object.values({
    session: 'PATH HOME USER LOGNAME SHELL TMPDIR TMP TEMP TZ TERM COLORTERM NO_COLOR',
    locale: 'LANG LANGUAGE LC_ALL LC_COLLATE LC_CTYPE LC_MESSAGES LC_MONETARY LC_NUMERIC LC_TIME',
    folders: 'XDG_CACHE_HOME XDG_CONFIG_HOME XDG_DATA_HOME XDG_RUNTIME_DIR XDG_STATE_HOME',
    proxies: 'HTTP_PROXY HTTPS_PROXY ALL_PROXY NO_PROXY',
    authorities: 'SSL_CERT_FILE SSL_CERT_DIR NODE_EXTRA_CA_CERTS CURL_CA_BUNDLE REQUESTS_CA_BUNDLE GIT_SSL_CAINFO',
    git: 'GIT_CONFIG_GLOBAL GIT_CONFIG_SYSTEM GIT_CONFIG_NOSYSTEM GIT_SSH GIT_SSH_COMMAND SSH_AUTH_SOCK GNUPGHOME',
    identity: 'GIT_AUTHOR_NAME GIT_AUTHOR_EMAIL GIT_COMMITTER_NAME GIT_COMMITTER_EMAIL',
    toolchains: 'CARGO_HOME RUSTUP_HOME GOPATH GOROOT JAVA_HOME NVM_DIR PNPM_HOME PYENV_ROOT VIRTUAL_ENV VOLTA_HOME',
    windows: WINDOWS,
  }).flatMap((names) => names.split(' ')),
);

/** These choose among the user's accounts and clusters, and hold no credential. Without them the default is used. */
const SELECTORS = Object.values({
  aws: 'AWS_PROFILE AWS_DEFAULT_PROFILE AWS_REGION AWS_DEFAULT_REGION AWS_SDK_LOAD_CONFIG',
  gcloud: 'CLOUDSDK_ACTIVE_CONFIG_NAME CLOUDSDK_CORE_ACCOUNT CLOUDSDK_CORE_PROJECT',
  gcloudPlace: 'CLOUDSDK_COMPUTE_REGION CLOUDSDK_COMPUTE_ZONE',
  google: 'GOOGLE_CLOUD_PROJECT GOOGLE_PROJECT GOOGLE_REGION GOOGLE_ZONE',
  azure: 'AZURE_SUBSCRIPTION_ID AZURE_TENANT_ID ARM_SUBSCRIPTION_ID ARM_TENANT_ID',
  tools: 'HELM_KUBECONTEXT HELM_NAMESPACE TF_WORKSPACE DOCKER_CONTEXT',
}).flatMap((names) => names.split(' '));

/** These choose by naming the file or folder that holds a login. */
const LOGIN_PATHS = [
  'AWS_CONFIG_FILE',
  'AWS_SHARED_CREDENTIALS_FILE',
  'CLOUDSDK_CONFIG',
  'GOOGLE_APPLICATION_CREDENTIALS',
  'AZURE_CONFIG_DIR',
  'DOCKER_CONFIG',
  'KUBECONFIG',
];

/** The variables in `env` that choose an account, each with the paths of the logins that it names. */
export function accountSelectors(env: Environment): Map<string, string[]> {
  // A program starts in the step's directory, where a relative path would name another file.
  const absolute = (path: string) => resolve(path.replace(/^~(?=\/)/, () => env.HOME ?? '~'));
  const pathsIn = (name: string, value = '') =>
    LOGIN_PATHS.includes(name) ? (name === 'KUBECONFIG' ? value.split(delimiter) : [value]).filter(Boolean) : [];
  const set = [...SELECTORS, ...LOGIN_PATHS].filter((name) => env[name]);
  return new Map(set.map((name) => [name, pathsIn(name, env[name]).map(absolute)]));
}

/** The name of each variable that a child can get. A host that starts Writ with few is told to pass these on. */
export function childVariables(charter: Pick<Charter, 'env'>): string[] {
  const usual = [...USUAL].filter((name) => process.platform === 'win32' || !WINDOWS.split(' ').includes(name));
  const proxies = usual.filter((name) => name.endsWith('_PROXY')).map((name) => name.toLowerCase());
  return [...new Set([...usual, ...proxies, ...SELECTORS, ...LOGIN_PATHS, ...charter.env])];
}

/** The usual variables, the account selectors and the charter's `env`, less those `withheld` and those that a secret is read from. */
export function childEnvironment(
  charter: Pick<Charter, 'env' | 'secrets'>,
  env: Environment,
  { withheld }: { readonly withheld: readonly string[] },
): Record<string, string> {
  const sources = Object.values(charter.secrets).flatMap((source) => ('env' in source ? [source.env] : []));
  const barred = new Set([...withheld, ...sources].map((name) => name.toUpperCase()));
  const selectors = accountSelectors(env);
  const passes = (name: string) =>
    !barred.has(name.toUpperCase()) &&
    (USUAL.has(name.toUpperCase()) || selectors.has(name) || charter.env.includes(name));
  // One that the charter names is passed as it is.
  const pathsOf = (name: string) => (charter.env.includes(name) ? undefined : selectors.get(name)?.join(delimiter));
  const passed = Object.fromEntries(
    Object.entries(env).flatMap(([name, value]) =>
      value !== undefined && passes(name) ? [[name, pathsOf(name) || value]] : [],
    ),
  );
  return agentShellMark(env) ? { ...passed, [AGENT_SHELL]: '1' } : passed;
}
