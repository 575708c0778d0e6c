import { hasCode, WritError } from '@writ/kernel';
import type { CommandReply, Environment } from './invocation.ts';

/** What git may log in to a remote with. */
export interface GitLogins {
  /** The user's whole environment. Their credential helper or askpass program may read any variable. */
  readonly env: Environment;
  /** The login of the forge at exactly this origin. Throws `credential_missing`, with the remedy, if there is none. */
  forgeLogin(origin: string): Promise<{ readonly username: string; readonly token: string }>;
}

/** A git command that reaches a remote. It must run no hook and check out no file, since they would see the login. */
export interface RemoteCommand {
  /** Where it goes, after any `insteadOf`. */
  readonly url: string;
  /** Runs it with these settings last, and with these variables beneath those that it always has. */
  run(settings: readonly (readonly [string, string])[], env: Readonly<Record<string, string>>): Promise<CommandReply>;
}

/** Variables with which git would work on another repository, take other settings, or print a login. */
const STEERS_GIT =
  /^GIT_(DIR|WORK_TREE|IMPLICIT_WORK_TREE|COMMON_DIR|INDEX_FILE|PREFIX|NAMESPACE|TEMPLATE_DIR|QUARANTINE_PATH|(SHALLOW|GRAFT)_FILE|\w*OBJECT_DIRECTOR\w+|\w*REPLACE_\w+|\w+_PATHSPECS|DEFAULT_\w+|CONFIG|CONFIG_PARAMETERS|TRACE\w*|CURL_VERBOSE|REDIRECT_\w+)$/;

/** Git says this, in English always, when it was asked for a login and has none. Nothing has been sent by then. */
const NO_LOGIN = /^fatal: (?:could not read (?:Username|Password) for '(.+)': |unable to get password from user)/m;
const REFUSED = /^fatal: Authentication failed/m;

const HELPER = `!f() { test "$1" != get || printf 'username=%s\\npassword=%s\\n' "$WRIT_GIT_USERNAME" "$WRIT_GIT_TOKEN"; }; f`;

/**
 * Runs a command with git's own login, and again with a forge's token if git turns out to have none.
 * Throws `credential_missing` if there is neither, and `unauthorized` if the remote refuses the one that it got.
 */
export async function withGitLogin(logins: GitLogins, { url, run }: RemoteCommand): Promise<CommandReply> {
  const addressed = httpOrigin(url);
  // A folder's hooks would inherit the variables, and SSH has no use for them.
  if (!addressed) return run([], {});

  const own = await run([], { ...helperVariables(logins.env), GCM_INTERACTIVE: 'never' });
  if (own.exitCode === 0) return own;
  if (REFUSED.test(own.stderr)) {
    throw new WritError('unauthorized', `${addressed} refused git's login`, {
      hint: "Renew the one in your credential helper or in the remote's URL. A forge's token is used only if git has no login.",
    });
  }
  const asked = NO_LOGIN.exec(own.stderr);
  if (!asked) return own;

  // After a redirect, it is another origin that asks.
  const origin = httpOrigin(asked[1] ?? '') ?? addressed;
  const { username, token } = await logins.forgeLogin(origin);
  // The empty value drops the user's helpers, which git would otherwise tell to store the token.
  const helpers = ['', HELPER].map((helper) => [`credential.${origin}.helper`, helper] as const);
  const reply = await run(helpers, { WRIT_GIT_USERNAME: username, WRIT_GIT_TOKEN: token, GCM_INTERACTIVE: 'never' });
  if (reply.exitCode === 0 || !REFUSED.test(reply.stderr)) return reply;
  throw new WritError('unauthorized', `${origin} refused the token that Writ gave to git`, {
    hint: 'Check that the token has not expired, and that it may use this repository.',
  });
}

/** Git's arguments for trying a login: the remote asks for it, and no repository has refs of these names to offer. */
export function emptyPush(remote: string): string[] {
  const options = ['--dry-run', '--no-follow-tags', '--no-signed', '--recurse-submodules=no'];
  return ['push', ...options, '--', remote, 'refs/writ/nothing/*:refs/writ/nothing/*'];
}

/** The scheme, host and port of an http or https address. */
export function httpOrigin(address: string): string | undefined {
  return /^https?:\/\//i.test(address) ? URL.parse(address)?.origin : undefined;
}

/** Whether a login is missing, is refused, or lacks the right that it was tried for. */
export function isLoginFailure(error: unknown): boolean {
  return hasCode(error, 'credential_missing', 'unauthorized', 'forbidden');
}

function helperVariables(env: Environment): Record<string, string> {
  return Object.fromEntries(
    Object.entries(env).flatMap(([name, value]) =>
      value === undefined || STEERS_GIT.test(name) ? [] : [[name, value]],
    ),
  );
}
