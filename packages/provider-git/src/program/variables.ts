import type { Environment } from '@writ/engine-api';

/** Who the user is, and how they reach remotes. Not `GIT_DIR` and its kin: the step decides the repository. */
const SETTINGS = words(
  'GIT_AUTHOR_NAME GIT_AUTHOR_EMAIL GIT_AUTHOR_DATE GIT_COMMITTER_NAME GIT_COMMITTER_EMAIL GIT_COMMITTER_DATE EMAIL',
  'GIT_CONFIG_GLOBAL GIT_CONFIG_SYSTEM GIT_CONFIG_NOSYSTEM XDG_CONFIG_HOME',
  'GIT_SSH GIT_SSH_COMMAND GIT_SSH_VARIANT SSH_AUTH_SOCK GIT_ASKPASS',
  'GIT_ALLOW_PROTOCOL GIT_CEILING_DIRECTORIES GIT_EXEC_PATH',
  'GIT_SSL_CAINFO GIT_SSL_CAPATH GIT_SSL_CERT GIT_SSL_KEY GIT_SSL_NO_VERIFY SSL_CERT_FILE SSL_CERT_DIR',
  'HTTP_PROXY HTTPS_PROXY ALL_PROXY NO_PROXY http_proxy https_proxy all_proxy no_proxy',
  'GNUPGHOME DBUS_SESSION_BUS_ADDRESS XDG_RUNTIME_DIR',
);

/** Settings that have no fixed names. A count without its keys would make git fail, so it is not among `VARIABLES`. */
const FAMILIES = /^GIT_CONFIG_(COUNT|KEY_\d+|VALUE_\d+)$|^GIT_SSL_\w+$/;

/** What common credential helpers and askpass programs read. Only a command that reaches an HTTP remote gets them. */
const HELPER_VARIABLES = words(
  'SSH_ASKPASS DISPLAY WAYLAND_DISPLAY GCM_CREDENTIAL_STORE',
  'VSCODE_GIT_ASKPASS_NODE VSCODE_GIT_ASKPASS_MAIN VSCODE_GIT_ASKPASS_EXTRA_ARGS VSCODE_GIT_IPC_HANDLE',
);

export const VARIABLES = [...SETTINGS, ...HELPER_VARIABLES];

/** The variables that every git command gets. */
export function userSettings(env: Environment): Record<string, string> {
  const settings: Record<string, string> = {};
  for (const [name, value] of Object.entries(env)) {
    if (value !== undefined && (SETTINGS.includes(name) || FAMILIES.test(name))) settings[name] = value;
  }
  return settings;
}

function words(...lines: string[]): string[] {
  return lines.flatMap((line) => line.split(' '));
}
