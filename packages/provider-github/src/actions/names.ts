import type { Classified } from '@writ/engine-api';
import type { Facts } from '@writ/forges';

/** The routes behind each written operation, by their names in the catalogue. */
const ROUTES: Readonly<Record<string, readonly string[]>> = {
  'repo list': ['repos list-for-org', 'repos list-for-user', 'repos list-for-authenticated-user'],
  'repo view': ['repos get'],
  'repo create': ['repos create-in-org', 'repos create-for-authenticated-user', 'repos create-using-template'],
  'repo delete': ['repos delete'],
  'repo ensure': ['repos update'],
  'issue list': ['issues list-for-repo', 'issues list-for-org'],
  'issue view': ['issues get'],
  'issue create': ['issues create'],
  'issue comment': ['issues create-comment'],
  'pr list': ['pulls list'],
  'pr view': ['pulls get'],
  'pr files': ['pulls list-files'],
  'pr checks': ['checks list-for-ref'],
  'pr create': ['pulls create'],
  'pr merge': ['pulls merge', 'pulls merge-async'],
  'pr review': ['pulls create-review', 'pulls submit-review'],
  'label list': ['issues list-labels-for-repo'],
  'label get': ['issues get-label'],
  'label ensure': ['issues create-label', 'issues update-label'],
  'file get': ['repos get-content'],
  'file put': ['repos create-or-update-file-contents'],
  'release list': ['repos list-releases'],
  'release get': ['repos get-release-by-tag', 'repos get-latest-release', 'repos get-release'],
  'release create': ['repos create-release'],
  'run list': ['actions list-workflow-runs-for-repo', 'actions list-workflow-runs'],
  'run view': ['actions get-workflow-run'],
  'run logs': ['actions download-job-logs-for-workflow-run', 'actions download-workflow-run-logs'],
  'run rerun': [
    'actions re-run-workflow',
    'actions re-run-workflow-failed-jobs',
    'actions re-run-job-for-workflow-run',
  ],
  'workflow list': ['actions list-repo-workflows'],
  'workflow run': ['actions create-workflow-dispatch'],
  'ruleset ensure': ['repos create-repo-ruleset', 'repos update-repo-ruleset'],
  'environment ensure': ['repos create-or-update-environment'],
  'variable ensure': [
    'actions create-repo-variable',
    'actions update-repo-variable',
    'actions create-environment-variable',
    'actions update-environment-variable',
  ],
  'secret ensure': ['actions create-or-update-repo-secret', 'actions create-or-update-environment-secret'],
  'access ensure': ['teams add-or-update-repo-permissions-in-org', 'teams add-or-update-repo-permissions-legacy'],
  'team list': ['teams list'],
  'org list': ['orgs list-for-authenticated-user'],
  'user get': ['users get-authenticated', 'users get-by-username'],
  'notification list': ['activity list-notifications-for-authenticated-user'],
};

/** Written operations that are one use of a wider route. A rule on the route covers them, but not the reverse. */
const NARROWER: Readonly<Record<string, readonly string[]>> = {
  'issue close': ['issues update'],
  'pr close': ['pulls update', 'pr edit'],
  'pr comment': ['issue comment', 'issues create-comment'],
  'pr diff': ['pr view', 'pulls get'],
};

/** Written operations that policy knows by their route's name, which rules had before them. A rule on either matches. */
const BY_ROUTE: Readonly<Record<string, string>> = {
  'branch view': 'repos get-branch',
  'issue label': 'issues add-labels',
  'comment list': 'issues list-comments',
  'pr edit': 'pulls update',
  'pr commits': 'pulls list-commits',
};

/** The routes for the parts of an `ensure` or an undo. */
const PARTS: Readonly<Record<string, string>> = {
  'issue edit': 'issues update',
  'issue unlabel': 'issues remove-label',
  'comment edit': 'issues update-comment',
  'comment delete': 'issues delete-comment',
  'label delete': 'issues delete-label',
  'file delete': 'repos delete-file',
  'release delete': 'repos delete-release',
  'tag delete': 'git delete-ref',
};

/** The one action behind a written operation's name or a route's. Policy sees the written name where there is one. */
export function action(given: string, { effect, resource, detail }: Facts): Classified {
  const name = BY_ROUTE[given] ?? PARTS[given] ?? given;
  const written = Object.keys(ROUTES).find((candidate) => ROUTES[candidate]?.includes(name));
  const aliases = written
    ? [name]
    : (ROUTES[name] ?? NARROWER[name] ?? Object.keys(BY_ROUTE).filter((each) => BY_ROUTE[each] === name));
  return {
    operation: written ?? name,
    effect,
    ...(resource && { resource: resource.toLowerCase() }),
    ...(aliases.length > 0 && { aliases }),
    ...(detail && { detail }),
  };
}

/** Moving or deleting a ref through the API is a push by other means, so a rule on `git push` matches it too. */
export function asPush(moving: Classified, ref?: string): Classified {
  const name = ref?.replace(/^(refs\/)?(heads|tags)\//, '');
  const resource = moving.resource && name && `${moving.resource}/${name}`;
  return { ...moving, also: [{ provider: 'git', operation: 'push', ...(resource && { resource }) }] };
}
