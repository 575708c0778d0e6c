import type { Classified, Effect } from '@writ/engine-api';
import type { RouteClassifier } from '@writ/forges';
import type { JsonObject } from '@writ/kernel';
import { type Match, type Route, routeMatcher } from '@writ/openapi';
import { ROUTES } from '../generated/routes.ts';
import { action } from './names.ts';

const READS = /^(repository get-file-contents-post|miscellaneous render-)/;
const DESTROYS = /^repository transfer$/;
/** A pull request is also an issue, and can be closed as one. */
const CLOSES: Readonly<Record<string, readonly string[]>> = {
  'issue edit-issue': ['issue close', 'pr close'],
  'repository edit-pull-request': ['pr close'],
};
const REFS = ['repository delete-branch', 'repository delete-tag', 'repository rename-branch'];

// `{index}.{diffType}` must be tried before `{index}`.
const match = routeMatcher(ROUTES.toSorted((a, b) => b.path.length - a.path.length));

export const classifyRequest: RouteClassifier = async (method, segments, fields) => {
  const found = match(method, segments);
  return found && classifyRoute(found, fields);
};

export function effectOf({ method, name }: Route): Effect {
  if (method === 'GET' || READS.test(name)) return 'read';
  return method === 'DELETE' || DESTROYS.test(name) ? 'destroy' : 'write';
}

/** What a request to a route does. Fields that cannot be read are `undefined`, and count as the worst they could be. */
export function classifyRoute({ route, values }: Match, fields: JsonObject | undefined): Classified[] {
  const { name } = route;
  const facts = { effect: effectOf(route), resource: resourceOf({ route, values }, fields) };
  // Gitea reads the names of fields in any case.
  const field = (wanted: string) => Object.entries(fields ?? {}).findLast(([key]) => key.toLowerCase() === wanted)?.[1];
  const sets = (wanted: string, harmless?: unknown) => !fields || (field(wanted) ?? harmless) !== harmless;

  if (name === 'repository edit' && sets('private'))
    return [action(name, { ...facts, effect: 'destroy', detail: 'a change of visibility' })];
  const own = action(name, facts);
  if (REFS.includes(name)) {
    const resource = own.resource && `${own.resource}/${values.branch ?? values.tag}`;
    return [{ ...own, also: [{ provider: 'git', operation: 'push', resource }] }];
  }
  if (name === 'repository merge-pull-request' && sets('delete_branch_after_merge', false)) {
    return [own, action('repository delete-branch', { ...facts, effect: 'destroy', detail: 'deleting the branch' })];
  }
  return [...(sets('state', 'open') ? (CLOSES[name] ?? []) : []).map((each) => action(each, facts)), own];
}

/** The repository that it touches, else the account. */
export function resourceOf({ route, values }: Match, fields: JsonObject | undefined): string | undefined {
  const account = values.org ?? values.username;
  if (action(route.name, { effect: 'write' }).operation === 'repo create') {
    const [owner, name] = [account ?? fields?.owner ?? fields?.repo_owner, fields?.name ?? fields?.repo_name];
    return owner && name ? `${owner}/${name}`.toLowerCase() : undefined;
  }
  return (values.owner && values.repo ? `${values.owner}/${values.repo}` : account)?.toLowerCase();
}
