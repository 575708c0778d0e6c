import { type CommandReply, withoutLogin } from '@writ/engine-api';
import { WritError } from '@writ/kernel';

export const LOCKED = /^(?:fatal|error): .*Unable to create '(.+\.lock)': File exists/m;
export const UNMATCHED = /^fatal: pathspec '(?::\(literal\))?(.*)' did not match/m;

interface Cause {
  readonly pattern: RegExp;
  readonly code: string;
  /** `$1` is the pattern's group. Default: git's own words. */
  readonly message?: string;
  readonly hint?: string;
  readonly retryable?: boolean;
}

const CAUSES: readonly Cause[] = [
  {
    pattern: /^fatal: not a git repository|^warning: Not a git repository/m,
    code: 'not_found',
    message: "the step's directory is not in a git repository",
    hint: 'Run it inside a repository, or make one with `git init`.',
  },
  {
    pattern: LOCKED,
    code: 'conflict',
    message: 'the repository is locked by $1',
    hint: 'If no git process is running there, one that was killed left this file behind. Delete it and resume the run.',
    retryable: true,
  },
  {
    pattern: /^(Author|Committer) identity unknown|^fatal: empty ident name/m,
    code: 'credential_missing',
    message: 'git does not know your name and email address',
    hint: 'Set them with `git config --global user.name NAME` and `git config --global user.email ADDRESS`.',
  },
  {
    pattern: /^(nothing to commit|nothing added to commit|no changes added to commit)/m,
    code: 'unprocessable',
    message: 'there is nothing to commit',
    hint: 'Stage changes with a `git add` step first, or pass all=true or allowEmpty=true.',
  },
  {
    pattern: /^fatal: no tag message/m,
    code: 'unprocessable',
    message: 'git is set to sign tags, and a signed tag needs a message',
    hint: 'Pass message=.',
  },
  {
    pattern: /^!\t[^\t:]*:(\S+)\t\[rejected\] \((?:fetch first|non-fast-forward)\)/m,
    code: 'conflict',
    message: 'the push was rejected: $1 on the remote has commits that are not here',
    hint: 'Fetch them, then merge or rebase.',
  },
  {
    pattern: /^!\t[^\t:]*:(\S+)\t\[rejected\] \(stale info\)/m,
    code: 'conflict',
    message: 'the push was rejected: $1 moved on the remote after Writ looked at it',
    hint: 'Check the new commits before you push over them.',
  },
  {
    pattern: /^!\t[^\t:]*:(\S+)\t\[rejected\] \(already exists\)/m,
    code: 'conflict',
    message: 'the push was rejected: $1 already exists on the remote, at another commit',
  },
  {
    pattern:
      /^!\t.*\t\[remote rejected\] \((failed to update ref|cannot lock ref|atomic trans|incorrect old value|refname conflict|reference (already|does not) exist)/m,
    code: 'conflict',
  },
  {
    pattern: /^!\t.*\t\[remote rejected\] \((unpacker error|Internal Server Error)/m,
    code: 'server_error',
    retryable: true,
  },
  { pattern: /^!\t.*\t\[remote rejected\]/m, code: 'forbidden' },
  {
    pattern: /returned error: 403|Permission to .* denied/,
    code: 'forbidden',
    hint: 'Check that the login may use this repository. To push, a token needs the right to write to it.',
  },
  {
    pattern: /Authentication failed|could not read (Username|Password)|Permission denied \(|Host key verification/,
    code: 'unauthorized',
    hint: 'Writ never prompts. Set up a credential helper or an SSH agent, so that git needs no typing.',
  },
  {
    pattern: /^fatal: (?:bad revision|ambiguous argument|invalid reference:|Invalid revision range) '?([^'\n]+)/m,
    code: 'not_found',
    message: 'the repository has no commit, branch or tag for "$1"',
  },
  {
    pattern: UNMATCHED,
    code: 'not_found',
    message: 'no file matches "$1"',
    hint: 'Paths are literal: name a file or a folder, not a pattern.',
  },
  {
    pattern: /does not appear to be a git repo|repository .*(not found|does not exist)|find remote ref|Remote branch/i,
    code: 'not_found',
  },
  { pattern: /already exists|would be overwritten|is already (checked out|used)|unmerged files/, code: 'conflict' },
  { pattern: /returned error: 429/, code: 'rate_limited', retryable: true },
  { pattern: /returned error: 5\d\d/, code: 'server_error', retryable: true },
  {
    pattern: /unable to access|Could not resolve host|Connection (refused|reset|timed out|closed)|hung up|early EOF/,
    code: 'network',
    retryable: true,
  },
];

/** The error for a git command that failed. */
export function failure(args: readonly string[], reply: CommandReply, outcomeUnknown = false): WritError {
  const text = withoutLogin(`${reply.stderr.slice(0, 65_536)}\n${reply.stdout.slice(0, 65_536)}`);
  const cause = CAUSES.find(({ pattern }) => pattern.test(text));
  const { pattern, code = 'exit_status', message, ...advice }: Partial<Cause> = cause ?? {};
  const said = message?.replace('$1', () => pattern?.exec(text)?.[1] ?? '');
  return new WritError(code, said ?? `git ${args[0]} failed: ${gist(text)}`, {
    ...advice,
    status: reply.exitCode,
    outcomeUnknown,
  });
}

function gist(text: string): string {
  const lines = text
    .split('\n')
    .filter((line) => !/^(hint:|To |Done$|Cloning into|error: failed to push some refs)/.test(line))
    .map((line) => line.replace(/^(fatal: |error: |!\t[^\t:]*:)/, '').trim())
    .filter(Boolean);
  // Whole lines only: a cut within one could leave part of a secret, which masking would no longer know.
  const told = lines.filter((line) => line.length <= 1000).slice(0, 8);
  return told.join('; ').replaceAll('\t', ' ') || 'it gave no reason';
}
