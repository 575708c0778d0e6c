import type { Classified, Effect } from '@writ/engine-api';
import type { RouteClassifier } from '@writ/forges';
import type { JsonObject } from '@writ/kernel';
import { type Route, routeMatcher } from '@writ/openapi';
import { action, names } from './names.ts';

/** The routes behind each everyday action. `~` is a project. */
const ROUTES_OF: Readonly<Record<string, string>> = {
  'repo list': 'GET /projects, GET /groups/{owner}/projects, GET /users/{owner}/projects',
  'repo view': 'GET ~',
  'repo create': 'POST /projects, POST /projects/user/{user}',
  'repo edit': 'PUT ~',
  'repo delete': 'DELETE ~',
  'branch view': 'GET ~/repository/branches/{ref}',
  'branch create': 'POST ~/repository/branches',
  'branch delete': 'DELETE ~/repository/branches/{ref}',
  'tag create': 'POST ~/repository/tags',
  'tag delete': 'DELETE ~/repository/tags/{ref}',
  'issue list': 'GET ~/issues, GET /groups/{owner}/issues',
  'issue view': 'GET ~/issues/{n}',
  'issue create': 'POST ~/issues',
  'issue edit': 'PUT ~/issues/{n}',
  'issue delete': 'DELETE ~/issues/{n}',
  'issue comment': 'POST ~/issues/{n}/notes, POST ~/issues/{n}/discussions',
  'comment list': 'GET ~/{kind}/{n}/notes',
  'comment edit': 'PUT ~/{kind}/{n}/notes/{id}',
  'comment delete': 'DELETE ~/{kind}/{n}/notes/{id}',
  'pr list': 'GET ~/merge_requests',
  'pr view': 'GET ~/merge_requests/{n}',
  'pr diff': 'GET ~/merge_requests/{n}/diffs, GET ~/merge_requests/{n}/raw_diffs',
  'pr commits': 'GET ~/merge_requests/{n}/commits',
  'pr create': 'POST ~/merge_requests',
  'pr edit': 'PUT ~/merge_requests/{n}',
  'pr delete': 'DELETE ~/merge_requests/{n}',
  'pr comment': 'POST ~/merge_requests/{n}/notes, POST ~/merge_requests/{n}/discussions',
  'pr review': 'POST ~/merge_requests/{n}/approve',
  'pr merge': 'PUT ~/merge_requests/{n}/merge, POST ~/merge_trains/merge_requests/{n}',
  'label list': 'GET ~/labels',
  'label get': 'GET ~/labels/{id}',
  'label ensure': 'POST ~/labels, PUT ~/labels, PUT ~/labels/{id}',
  'label delete': 'DELETE ~/labels, DELETE ~/labels/{id}',
  'file get': 'GET ~/repository/files/{path}, GET ~/repository/files/{path}/raw',
  'file put': 'POST ~/repository/files/{path}, PUT ~/repository/files/{path}, POST ~/repository/commits',
  'file delete': 'DELETE ~/repository/files/{path}',
  'release list': 'GET ~/releases',
  'release get': 'GET ~/releases/{tag}',
  'release create': 'POST ~/releases',
  'release delete': 'DELETE ~/releases/{tag}',
  'run view': 'GET ~/pipelines/{id}',
  'run logs': 'GET ~/jobs/{id}/trace',
  'run rerun': 'POST ~/pipelines/{id}/retry, POST ~/jobs/{id}/retry',
};

/** What a field makes an action do besides. A line such as `/merge` in a text is a command to GitLab. */
const BESIDES: readonly (readonly [
  action: RegExp,
  holds: (fields: JsonObject) => unknown,
  does: string,
  effect?: Effect,
])[] = [
  [/^issue edit/, (fields) => fields.state_event === 'close', 'issue close'],
  [/^issue edit/, (fields) => fields.add_labels ?? fields.labels, 'issue label'],
  [/^pr edit/, (fields) => fields.state_event === 'close', 'pr close'],
  [/^repo edit/, (fields) => fields.visibility, 'repo edit', 'destroy'],
  [/^file put/, (fields) => fields.force, 'file put', 'destroy'],
  [/^pr merge/, (fields) => fields.should_remove_source_branch, 'branch delete', 'destroy'],
  [/^(pr (create|edit|comment)|comment edit)/, commands('merge'), 'pr merge'],
  [/^(pr (create|edit|comment)|comment edit)/, commands('approve'), 'pr review'],
  [/^(pr (create|edit|comment)|comment edit)/, commands('close'), 'pr close'],
  [/^(issue (create|edit|comment)|comment edit)/, commands('close'), 'issue close'],
];

const match = routeMatcher(
  Object.entries(ROUTES_OF).flatMap(([name, routes]) =>
    routes.split(', ').map((route) => {
      const [method, path] = route.replace('~', '/projects/{repo}').split(' ');
      return { name, method, path } as Route;
    }),
  ),
);

export const classifyRequest: RouteClassifier = async (method, segments, fields) => {
  const found = match(method, segments);
  // A project also answers to its id, which says nothing of its name.
  const project = segments[0] === 'projects' && names.repo.test(segments[1] ?? '') ? segments[1] : undefined;
  const resource = project ?? found?.values.owner;
  const effect = method === 'GET' ? 'read' : method === 'DELETE' || !found ? 'destroy' : 'write';
  if (!found)
    return [
      action('api', {
        effect,
        resource,
        detail: effect === 'read' ? undefined : 'a request that Writ cannot classify',
      }),
    ];

  const { name } = found.route;
  const besides = BESIDES.filter(([pattern, holds]) => pattern.test(name) && (!fields || holds(fields)));
  return [
    ...besides.map(([, , does, graver]) => action(does, { effect: graver ?? effect, resource })),
    asPush(action(name, { effect, resource }), found.values.ref),
  ];
};

function commands(word: string) {
  const line = new RegExp(`^\\s*/${word}\\b`, 'im');
  return ({ body, description }: JsonObject) => line.test(`${body ?? ''}\n${description ?? ''}`);
}

/** Deleting a ref through the API is a push by other means, so a rule on `git push` matches it too. */
function asPush(own: Classified, ref: string | undefined): Classified {
  if (!ref || own.effect === 'read') return own;
  return { ...own, also: [{ provider: 'git', operation: 'push', resource: own.resource && `${own.resource}/${ref}` }] };
}
