import { type Catalogue, defineOperation, type Operation, type RestRequest } from '@writ/engine-api';
import type { Json, JsonObject } from '@writ/kernel';
import * as z from 'zod';
import { classifyRoute, effectOf, resourceOf } from '../actions/route.ts';
import { ROUTES } from '../generated/routes.ts';
import { segment, splitRepo } from '../rest/path.ts';
import { given } from '../rest/requests.ts';
import type { Route } from '../rest/route.ts';
import * as field from '../table/fields.ts';
import { type Parameter, parametersOf, REPO_SEGMENTS, schemaOf } from './parameters.ts';
import { performRoute } from './perform.ts';
import { SECRET_FIELDS } from './secrets.ts';

/** A PUT sets a state, and so can be repeated. These start something instead. */
const STARTS = /file-contents|merge|update-branch|dismiss|add-collaborator|start-import/;
/** Paths of files and refs keep their slashes. In any other value a slash could reach a neighbouring route. */
const KEEPS_SLASHES = /\/(contents|readme|git\/(ref|refs|matching-refs))\/\{\+\w+\}$/;

export const catalogue: Catalogue = {
  entries: ROUTES.map(entryOf),
  get(name) {
    const route = ROUTES.find((each) => each.name === name);
    return route && operationOf(route);
  },
};

function entryOf(route: Route) {
  const summary = `${route.method} ${route.path.replaceAll('{+', '{')}`;
  return { name: route.name, summary, effect: effectOf(route), transport: 'rest' } as const;
}

function operationOf(route: Route): Operation {
  const parameters = parametersOf(route);
  const shape = Object.fromEntries(parameters.map((parameter) => [parameter.name, schemaOf(parameter)]));
  const at = (place: Parameter['place'], params: JsonObject) =>
    given(Object.fromEntries(parameters.filter((p) => p.place === place).map((p) => [p.wire, params[p.name]])));
  const target = (params: JsonObject) => pathValues(route, at('path', params));

  return defineOperation({
    ...entryOf(route),
    ...SECRET_FIELDS,
    why: "It is a route of GitHub's REST API.",
    params: z.strictObject({ ...shape, ...(route.list && { limit: field.limit() }) }) as z.ZodType<JsonObject>,
    positionals: parameters.filter(({ place }) => place === 'path').map(({ name }) => name),
    output: route.list ? z.array(z.unknown()) : z.unknown(),
    ...(route.method === 'PUT' && !STARTS.test(route.name) && { recovery: 'idempotent' }),
    resource: (params) => resourceOf({ route, values: target(params) }, at('body', params)),
    reach: (params) => ({ actions: classifyRoute({ route, values: target(params) }, at('body', params)) }),
    perform(params, context) {
      const url = fill(route, target(params));
      const body = route.body ? at('body', params) : dataOf(route, at('data', params).data);
      const limit = params.limit as number | undefined;
      return performRoute(route, { url, query: queryOf(at('query', params)), body, limit }, context);
    },
  });
}

function pathValues(route: Route, params: JsonObject): Record<string, string> {
  const values = Object.fromEntries(Object.entries(params).map(([name, value]) => [name, String(value)]));
  if (values.repo === undefined || !REPO_SEGMENTS.test(route.path)) return values;
  const [owner, repo] = splitRepo(values.repo);
  return { ...values, owner, repo, template_owner: owner, template_repo: repo };
}

function fill(route: Route, values: Record<string, string>): string {
  return route.path.replace(/\{(\+?)([^}]+)\}/g, (_, spans, name) => {
    const value = values[name] ?? '';
    return spans && KEEPS_SLASHES.test(route.path) ? value.split('/').map(segment).join('/') : segment(value);
  });
}

const dataOf = (route: Route, data: Json | undefined) =>
  route.data === 'bytes!' ? Buffer.from(String(data), 'base64') : data;

/** GitHub takes a list as one comma-separated value, except where the name ends in brackets. */
function queryOf(values: JsonObject): RestRequest['query'] {
  const spelled = (name: string, value: Json) =>
    name.endsWith('[]') && Array.isArray(value) ? value.map(String) : String(value);
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, spelled(name, value)]));
}
