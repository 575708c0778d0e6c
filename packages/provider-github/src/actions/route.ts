import type { Classified, Effect } from '@writ/engine-api';
import type { JsonObject } from '@writ/kernel';
import type { Match, Route } from '@writ/openapi';
import { REPOSITORY } from '../rest/path.ts';
import { action, asPush } from './names.ts';

/** Routes that destroy, although their method is not DELETE. */
const DESTROYS = /^repos transfer$|^credentials revoke$| delete-| convert-member-to-outside-collaborator$/;

/** Routes that destroy only with certain fields. */
const DESTROYS_WITH: Readonly<Record<string, { detail: string; holds(fields: JsonObject): boolean }>> = {
  'repos update': {
    detail: 'a change of visibility',
    holds: (fields) => 'private' in fields || 'visibility' in fields,
  },
  'git update-ref': { detail: 'a forced update', holds: (fields) => 'force' in fields && fields.force !== false },
};

const CLOSES: Readonly<Record<string, string>> = { 'issues update': 'issue close', 'pulls update': 'pr close' };

export function effectOf({ method, name }: Route): Effect {
  if (method === 'GET') return 'read';
  return method === 'DELETE' || DESTROYS.test(name) ? 'destroy' : 'write';
}

/** What a request to a route does. Fields that cannot be read are `undefined`, and count as the worst they could be. */
export function classifyRoute(match: Match, fields: JsonObject | undefined): Classified[] {
  const { name } = match.route;
  const risk = DESTROYS_WITH[name];
  const detail = risk && (fields ? risk.holds(fields) && risk.detail : `perhaps ${risk.detail}`);
  const resource = resourceOf(match, fields);
  const facts = detail ? { effect: 'destroy' as const, resource, detail } : { effect: effectOf(match.route), resource };
  if (name === 'git update-ref' || name === 'git delete-ref') return [asPush(action(name, facts), match.values.ref)];
  return namesOf(name, fields).map((each) => action(each, facts));
}

/** The repository that it touches, else the account. */
export function resourceOf({ route, values }: Match, fields: JsonObject | undefined): string | undefined {
  if (route.name === 'repos create-in-org') return repository(values.org, fields?.name);
  if (route.name === 'repos create-using-template') return repository(fields?.owner, fields?.name);
  if (route.path.includes('{repo}')) return repository(values.owner, values.repo);
  const account = values.org ?? values.enterprise ?? (route.path.startsWith('/users/') ? values.username : undefined);
  return account && /^[\w-]+$/.test(account) ? account.toLowerCase() : undefined;
}

function repository(owner: unknown, name: unknown): string | undefined {
  const full = typeof owner === 'string' && typeof name === 'string' ? `${owner}/${name}` : '';
  return REPOSITORY.test(full) ? full.toLowerCase() : undefined;
}

function namesOf(name: string, fields: JsonObject | undefined): string[] {
  const closes = CLOSES[name];
  if (!closes || (fields && (fields.state ?? 'open') === 'open')) return [name];
  const onlyCloses = fields && Object.keys(fields).every((key) => key === 'state' || key === 'state_reason');
  return onlyCloses ? [closes] : [closes, name];
}
