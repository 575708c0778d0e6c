import type { Effect } from '@writ/engine-api';

/** The action behind each `gh` command. Any other is `destroy`: it may be an alias or an extension. */
export const COMMANDS: Readonly<Record<Effect, Readonly<Record<string, string>>>> = {
  read: {
    'alias list': 'gh',
    'auth status': 'user get',
    'config get': 'gh',
    'config list': 'gh',
    'extension list': 'gh',
    'cache list': 'actions get-actions-cache-list',
    'gist list': 'gists list',
    'gist view': 'gists get',
    'issue list': 'issue list',
    'issue status': 'issue list',
    'issue view': 'issue view',
    'label list': 'label list',
    'org list': 'org list',
    'pr checks': 'pr checks',
    'pr diff': 'pr diff',
    'pr list': 'pr list',
    'pr status': 'pr list',
    'pr view': 'pr view',
    'release list': 'release list',
    'release view': 'release get',
    'repo list': 'repo list',
    'repo view': 'repo view',
    'ruleset list': 'repos get-repo-rulesets',
    'ruleset view': 'repos get-repo-ruleset',
    'run list': 'run list',
    'run view': 'run view',
    'run watch': 'run view',
    'search code': 'search code',
    'search commits': 'search commits',
    'search issues': 'search issues-and-pull-requests',
    'search prs': 'search issues-and-pull-requests',
    'search repos': 'search repos',
    'secret list': 'actions list-repo-secrets',
    'variable get': 'actions get-repo-variable',
    'variable list': 'actions list-repo-variables',
    'workflow list': 'workflow list',
    'workflow view': 'actions get-workflow',
  },
  write: {
    'gist create': 'gists create',
    'issue close': 'issue close',
    'issue comment': 'issue comment',
    'issue create': 'issue create',
    'issue edit': 'issues update',
    'issue lock': 'issues lock',
    'issue reopen': 'issues update',
    'label create': 'issues create-label',
    'label edit': 'issues update-label',
    'pr close': 'pr close',
    'pr comment': 'pr comment',
    'pr create': 'pr create',
    'pr edit': 'pulls update',
    'pr merge': 'pr merge',
    'pr ready': 'pulls update',
    'pr reopen': 'pulls update',
    'pr review': 'pr review',
    'pr update-branch': 'pulls update-branch',
    'release create': 'release create',
    'release edit': 'repos update-release',
    'release upload': 'repos upload-release-asset',
    'repo archive': 'repos update',
    'repo create': 'repo create',
    'repo edit': 'repos update',
    'repo rename': 'repos update',
    'repo sync': 'repos merge-upstream',
    'repo unarchive': 'repos update',
    'run cancel': 'actions cancel-workflow-run',
    'run rerun': 'run rerun',
    'secret set': 'actions create-or-update-repo-secret',
    'variable set': 'actions create-repo-variable',
    'workflow disable': 'actions disable-workflow',
    'workflow enable': 'actions enable-workflow',
    'workflow run': 'workflow run',
    // These write to the working directory, which no route does.
    'pr checkout': 'pr checkout',
    'release download': 'release download',
    'repo clone': 'repo clone',
    'run download': 'run download',
  },
  destroy: {
    'cache delete': 'actions delete-actions-cache-by-key',
    'gist delete': 'gists delete',
    'label delete': 'issues delete-label',
    'release delete': 'repos delete-release',
    'release delete-asset': 'repos delete-release-asset',
    'repo delete': 'repo delete',
    'run delete': 'actions delete-workflow-run',
    'secret delete': 'actions delete-repo-secret',
    'variable delete': 'actions delete-repo-variable',
  },
};

/** The commands that change only this machine. */
export const LOCAL: readonly string[] = ['pr checkout', 'release download', 'repo clone', 'run download'];

type Extra = readonly [flag: RegExp, name: string, effect: Effect, detail?: string];

const deletesBranch: Extra = [/^(--delete-branch|-[a-zA-Z]*d)/, 'git delete-ref', 'destroy', 'deleting the branch'];
const deletesComment: Extra = [/^--delete-last/, 'issues delete-comment', 'destroy'];
const comments: Extra = [/^(--comment|-[a-zA-Z]*c)/, 'issue comment', 'write'];

/** Flags with which a command does something more. */
export const EXTRAS: Readonly<Record<string, readonly Extra[]>> = {
  'auth status': [[/^(--show-token|-[a-zA-Z]*t)/, 'user get', 'destroy', 'it prints a credential']],
  'repo clone': [[/^--$/, 'repo clone', 'destroy', 'it passes options to git']],
  'issue close': [comments],
  'issue comment': [deletesComment],
  'issue reopen': [comments],
  'pr checkout': [[/^(--force|-[a-zA-Z]*f)/, 'pr checkout', 'destroy', 'resetting the local branch']],
  'pr close': [deletesBranch, comments],
  'pr comment': [deletesComment],
  'pr merge': [deletesBranch],
  'pr reopen': [comments],
  'pr update-branch': [[/^--rebase/, 'git update-ref', 'destroy', 'a forced update']],
  'release delete': [[/^--cleanup-tag/, 'git delete-ref', 'destroy']],
  'release upload': [[/^--clobber/, 'repos delete-release-asset', 'destroy']],
  'repo edit': [[/^--visibility/, 'repos update', 'destroy', 'a change of visibility']],
  'repo sync': [[/^--force/, 'git update-ref', 'destroy', 'a forced update']],
  'run view': [[/^--log/, 'run logs', 'read']],
};

/** `gh`'s own short forms. */
export const SYNONYMS: ReadonlyMap<string, string> = new Map([
  ['ls', 'list'],
  ['new', 'create'],
  ['remove', 'delete'],
  ['co', 'checkout'],
]);
