import type { Classified } from '@writ/engine-api';
import { type Facts, namedAction } from '@writ/forges';

/** The routes behind each everyday action, by their names in the catalogue. */
export const ROUTES_OF: Readonly<Record<string, readonly string[]>> = {
  'repo list': ['organization list-repos', 'user list-repos', 'user current-list-repos'],
  'repo view': ['repository get'],
  'repo create': [
    'organization create-org-repo',
    'organization create-org-repo-deprecated',
    'repository create-current-user-repo',
    'repository generate-repo',
    'repository migrate',
    'admin create-repo',
  ],
  'repo delete': ['repository delete'],
  'branch view': ['repository get-branch'],
  'issue list': ['issue list-issues', 'issue search-issues'],
  'issue view': ['issue get-issue'],
  'issue create': ['issue create-issue'],
  'issue edit': ['issue edit-issue', 'issue replace-labels'],
  'issue comment': ['issue create-comment'],
  'issue label': ['issue add-label'],
  'issue unlabel': ['issue remove-label', 'issue clear-labels'],
  'comment list': ['issue get-comments'],
  'comment edit': ['issue edit-comment', 'issue edit-comment-deprecated'],
  'comment delete': ['issue delete-comment', 'issue delete-comment-deprecated'],
  'pr list': ['repository list-pull-requests'],
  'pr view': ['repository get-pull-request', 'repository get-pull-request-by-base-head'],
  'pr files': ['repository get-pull-request-files'],
  'pr diff': ['repository download-pull-diff-or-patch'],
  'pr commits': ['repository get-pull-request-commits'],
  'pr create': ['repository create-pull-request'],
  'pr edit': ['repository edit-pull-request'],
  'pr merge': ['repository merge-pull-request'],
  'pr review': ['repository create-pull-review', 'repository submit-pull-review'],
  'label list': ['issue list-labels'],
  'label get': ['issue get-label'],
  'label ensure': ['issue create-label', 'issue edit-label'],
  'label delete': ['issue delete-label'],
  'file get': ['repository get-contents', 'repository get-contents-ext', 'repository get-raw-file'],
  'file put': [
    'repository create-file',
    'repository update-file',
    'repository change-files',
    'repository apply-diff-patch',
  ],
  'file delete': ['repository delete-file'],
  'release list': ['repository list-releases'],
  'release get': ['repository get-release', 'repository get-release-by-tag', 'repository get-latest-release'],
  'release create': ['repository create-release'],
  'release delete': ['repository delete-release', 'repository delete-release-by-tag'],
  'tag delete': ['repository delete-tag'],
  'run view': ['repository get-workflow-run'],
  'run logs': ['repository download-actions-run-job-logs'],
};

/** Actions that are one use of a wider one. A rule on the wider one covers them, but not the reverse. */
const NARROWER: Readonly<Record<string, readonly string[]>> = {
  'issue close': ['issue edit', 'issue edit-issue'],
  'pr close': ['pr edit', 'repository edit-pull-request'],
  'pr comment': ['issue comment', 'issue create-comment'],
};

/** The one action behind an everyday name or a route's. Policy sees the everyday name where there is one. */
export function action(name: string, facts: Facts): Classified {
  const everyday = Object.keys(ROUTES_OF).find((each) => ROUTES_OF[each]?.includes(name));
  return namedAction(everyday ?? name, facts, everyday ? [name] : (ROUTES_OF[name] ?? NARROWER[name]));
}
export const names = { owner: /^\w[\w.-]*$/, repo: /^\w[\w.-]*\/(?!\.\.?$)[\w.-]+$/ };
