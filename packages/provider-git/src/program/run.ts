import {
  type CommandReply,
  type CommandRequest,
  type OperationContext,
  type RemoteCommand,
  withGitLogin,
} from '@writ/engine-api';
import { isCut, WritError } from '@writ/kernel';
import { failure, LOCKED } from './failure.ts';

export type Context = OperationContext<'command'>;
/** All that it takes to run git. */
export type Caller = Pick<Context, 'call' | 'sleep' | 'gitLogins'>;
type Extras = {
  readonly stdin?: string;
  readonly env?: Readonly<Record<string, string>>;
  /** The name or address of the remote that the command reaches, and may have to log in to. */
  readonly remote?: string;
  /** In its place: the address that git will use. */
  readonly url?: string;
};

/** What every row of the table shares. */
export const viaGit = {
  transport: 'command',
  program: 'git',
  why: "only git itself honours the user's configuration, credentials and signing",
} as const;

/** Hooks and monitors are programs that a work tree can supply, and an agent may have written that tree. */
const CONTAINED = [
  'core.hooksPath=/dev/null',
  'core.fsmonitor=false',
  'protocol.ext.allow=never',
  'gc.autoDetach=false',
  'maintenance.autoDetach=false',
];

/** An operation gives the same output, and leaves the same traces, whatever the user has configured. */
const PREDICTABLE = [
  'core.logAllRefUpdates=true',
  'core.quotePath=false',
  'diff.context=3',
  'diff.interHunkContext=0',
  'diff.relative=false',
  'diff.submodule=short',
  'diff.suppressBlankEmpty=false',
  'i18n.commitEncoding=UTF-8',
  'i18n.logOutputEncoding=UTF-8',
  'log.follow=false',
  'log.showSignature=false',
  'status.renames=true',
];

const SETTINGS = [...CONTAINED, ...PREDICTABLE].flatMap((setting) => ['-c', setting]);

const UNATTENDED = {
  GIT_TERMINAL_PROMPT: '0',
  GCM_INTERACTIVE: 'never',
  GIT_EDITOR: ':',
  GIT_OPTIONAL_LOCKS: '0',
  LANGUAGE: 'en',
};

/** Steps that run side by side hold git's locks for moments. A lock that outlasts these pauses is reported. */
const LOCK_PAUSES_MS = [25, 50, 100, 200, 400, 800];

/** Runs git and returns the whole of its output, or throws what went wrong. */
export async function git(context: Caller, args: readonly string[], extras?: Extras): Promise<string> {
  const reply = await tryGit(context, args, extras);
  if (reply.exitCode !== 0) throw failure(args, reply);
  if (!isCut(reply.stdout)) return reply.stdout;
  throw new WritError('too_large', `git ${args[0]} printed more than Writ keeps of a program's output`, {
    hint: 'Ask for less: a narrower range, fewer paths, or a limit.',
  });
}

/** Runs a command whose exit status 1 means "no", and returns its one line or null. */
export async function askGit(context: Caller, args: readonly string[]): Promise<string | null> {
  const reply = await tryGit(context, args);
  if (reply.exitCode > 1) throw failure(args, reply);
  return reply.exitCode === 0 ? reply.stdout.trimEnd() : null;
}

/** Runs git, and leaves its exit status to the caller. */
export async function tryGit(context: Caller, args: readonly string[], extras: Extras = {}): Promise<CommandReply> {
  const { remote, stdin, env } = extras;
  const run: RemoteCommand['run'] = (settings, variables) => {
    const last = settings.flatMap(([key, value]) => ['-c', `${key}=${value}`]);
    const argv = ['git', ...SETTINGS, ...last, ...args];
    return callPastLocks(context, { argv, stdin, env: { ...variables, ...UNATTENDED, ...env } });
  };
  if (!context.gitLogins) return run([], {});
  const url = extras.url ?? (remote && (await fetchUrl(context, remote)));
  return url ? withGitLogin(context.gitLogins, { url, run }) : run([], {});
}

/** The address of a remote, or an address after `insteadOf`. It contacts nothing. */
export async function fetchUrl(context: Caller, remote: string): Promise<string> {
  return (await git(context, ['ls-remote', '--get-url', '--', remote])).trimEnd();
}

async function callPastLocks(context: Caller, request: CommandRequest): Promise<CommandReply> {
  for (const pause of LOCK_PAUSES_MS) {
    const reply = await context.call(request);
    if (reply.exitCode === 0 || !LOCKED.test(reply.stderr)) return reply;
    await context.sleep(pause);
  }
  return context.call(request);
}

/** The option, if its value is set: `--all` for true, `--depth=1` for a number or text. */
export function option(name: string, value: string | number | boolean | undefined): string[] {
  if (value === undefined || value === false) return [];
  return [value === true ? name : `${name}=${value}`];
}
