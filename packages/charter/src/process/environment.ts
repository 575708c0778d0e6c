import type { Environment } from '@writ/engine-api';
import type { Charter } from '../model.ts';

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
    windows:
      'APPDATA COMSPEC LOCALAPPDATA PATHEXT PROGRAMDATA PROGRAMFILES SYSTEMDRIVE SYSTEMROOT USERNAME USERPROFILE',
  }).flatMap((names) => names.split(' ')),
);

/** The usual variables and the charter's `env`, less those `withheld` and those that a secret is read from. */
export function childEnvironment(
  charter: Pick<Charter, 'env' | 'secrets'>,
  env: Environment,
  { withheld }: { readonly withheld: readonly string[] },
): Record<string, string> {
  const sources = Object.values(charter.secrets).flatMap((source) => ('env' in source ? [source.env] : []));
  const barred = new Set([...withheld, ...sources].map((name) => name.toUpperCase()));
  const passes = (name: string) =>
    !barred.has(name.toUpperCase()) && (USUAL.has(name.toUpperCase()) || charter.env.includes(name));
  return Object.fromEntries(
    Object.entries(env).flatMap(([name, value]) => (value !== undefined && passes(name) ? [[name, value]] : [])),
  );
}
