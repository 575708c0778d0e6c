import { delimiter, isAbsolute } from 'node:path';
import {
  type CommandReply,
  type Environment,
  type GitLogins,
  type RemoteCommand,
  type Spawn,
  type Watch,
  withGitLogin,
} from '@writ/engine-api';
import { isCut, WritError } from '@writ/kernel';

export interface GitOptions {
  readonly cwd: string;
  readonly env?: Readonly<Record<string, string>>;
  readonly config?: Settings;
  readonly stdin?: string;
  /** Exit statuses to return instead of throwing. */
  readonly accept?: readonly number[];
  /** Returns long output cut and marked, instead of whole. */
  readonly mayCut?: boolean;
  readonly watch?: Watch;
  /** Where a fetch or a push goes, if git need not be asked. */
  readonly url?: string | undefined;
}

export type Settings = Readonly<Record<string, string>>;
export type Git = (args: readonly string[], options: GitOptions) => Promise<CommandReply>;

/** What git needs to find its configuration and to reach a remote as the user. `GIT_DIR` and its kin stay out. */
const PASSED =
  /^(HOME|USER|LOGNAME|EMAIL|TMPDIR|TZ|XDG_\w+|DBUS_SESSION_BUS_ADDRESS|SSH_(AUTH_SOCK|ASKPASS)|SSL_CERT_\w+|(HTTPS?|ALL|NO)_PROXY|GIT_(SSH\w*|SSL_\w+|ASKPASS|EXEC_PATH|ALLOW_PROTOCOL|CEILING_DIRECTORIES|(AUTHOR|COMMITTER)_(NAME|EMAIL)|CONFIG_(GLOBAL|SYSTEM|NOSYSTEM|COUNT|KEY_\d+|VALUE_\d+)))$/i;

/** Whatever the user's configuration says, since a hook or monitor that it names may lie in the tree. */
const ALWAYS: Settings = {
  'core.hooksPath': '/dev/null',
  'core.fsmonitor': 'false',
  'core.untrackedCache': 'false',
  'core.splitIndex': 'false',
  'core.ignoreStat': 'false',
  'core.safecrlf': 'false',
  'core.quotePath': 'true',
  'submodule.recurse': 'false',
  'gc.auto': '0',
  'maintenance.auto': 'false',
};

export function createGit(spawn: Spawn, userEnv: Environment, logins?: GitLogins): Git {
  const passed = Object.entries(userEnv).filter((entry): entry is [string, string] => {
    return entry[1] !== undefined && PASSED.test(entry[0]);
  });
  const base: Record<string, string> = {
    ...Object.fromEntries(passed),
    // A relative entry would find a program in the tree.
    PATH: (userEnv.PATH ?? '').split(delimiter).filter(isAbsolute).join(delimiter),
    LC_ALL: 'C',
    GIT_TERMINAL_PROMPT: '0',
    GIT_OPTIONAL_LOCKS: '0',
  };

  const git: Git = async (args, options) => {
    const { cwd, env, config, stdin, accept = [], mayCut, watch } = options;
    const run: RemoteCommand['run'] = async (last, variables) => {
      const settings = [...Object.entries({ ...ALWAYS, ...config }), ...last];
      const chunks: string[] = [];
      const started = await spawn({
        argv: ['git', ...args],
        cwd,
        env: { ...variables, ...base, ...env, ...asVariables(settings, Number(base.GIT_CONFIG_COUNT ?? 0)) },
        stdin,
        signal: watch?.signal,
        onSpawn: watch?.onSpawn,
        onOutput: (stream, text) => void (stream === 'stdout' && !mayCut && chunks.push(text)),
      });
      const reply = await started.result;
      return !mayCut && isCut(reply.stdout) ? { ...reply, stdout: chunks.join('') } : reply;
    };
    const url = logins && (options.url ?? (await urlReached(git, args, { cwd, env })));
    const reply = await (url ? withGitLogin(logins, { url, run }) : run([], {}));
    if (reply.exitCode === 0 || accept.includes(reply.exitCode)) return reply;
    throw new WritError('exit_status', `git ${args[0]} failed: ${causeOf(reply)}`, { status: reply.exitCode });
  };
  return git;
}

/** Where a fetch or a push goes. Its remote is its first word that is no option. */
async function urlReached(git: Git, [command, ...rest]: readonly string[], where: GitOptions) {
  const remote = rest.find((word) => !word.startsWith('-'));
  if (remote === undefined || (command !== 'fetch' && command !== 'push')) return undefined;
  const ask = async (...args: string[]) => lines((await git([...args, remote], { ...where, accept: [2] })).stdout)[0];
  const pushUrl = command === 'push' ? await ask('remote', 'get-url', '--push') : undefined;
  return pushUrl ?? ask('ls-remote', '--get-url');
}

/** Git's own words for a failure, on one line. */
export function causeOf({ stderr, exitCode }: CommandReply): string {
  const said = lines(stderr).filter((line) => !line.startsWith('hint:'));
  return said.map((line) => line.replace(/^(fatal|error): /, '').trim()).join(' ') || `exit status ${exitCode}`;
}

export function lines(text: string): string[] {
  return text.split('\n').filter(Boolean);
}

/** Unlike `-c`, variables can carry a key that holds `=`. */
function asVariables(entries: readonly (readonly [string, string])[], taken: number): Record<string, string> {
  return Object.fromEntries([
    ['GIT_CONFIG_COUNT', String(taken + entries.length)],
    ...entries.flatMap(([key, value], index) => [
      [`GIT_CONFIG_KEY_${taken + index}`, key],
      [`GIT_CONFIG_VALUE_${taken + index}`, value],
    ]),
  ]);
}
