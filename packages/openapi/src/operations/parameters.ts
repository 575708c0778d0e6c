import * as z from 'zod';
import { parseType, type Route, type Table, type Types } from '../table/route.ts';
import { wordsOf } from '../table/words.ts';
import type { Platform } from './platform.ts';
import { flatten, schemaOfType } from './schemas.ts';

/** One parameter of an operation. `wire` is the API's name for it. */
export interface Parameter {
  readonly name: string;
  readonly wire: string;
  readonly place: keyof typeof PLACES;
  readonly type: string;
  readonly help?: string | undefined;
}

/** The two segments that name a repository on a forge. */
export const REPO_SEGMENTS = /\{((?:template_)?owner)\}\/\{((?:template_)?repo)\}/;

const PLACES = {
  path: 'In the path',
  query: 'In the query',
  header: 'A header',
  body: 'In the body',
  data: 'The whole body',
};

/** Those of the path first, then the query, the body and the headers. Writ fills in those that turn pages. */
export function parametersOf(route: Route, { repo, verbatim }: Platform = {}): Parameter[] {
  const { paging, list, help = {} } = route;
  const own = [paging?.by !== 'cursor' && paging?.name, paging?.size?.name];
  const taken = new Set(list && !hasOwnLimit(route) ? ['limit'] : []);
  const parameters: Parameter[] = [];
  const add = (place: Parameter['place'], types: Types = {}) => {
    for (const [wire, type] of Object.entries(types)) {
      if (place === 'query' && own.includes(wire)) continue;
      let name =
        verbatim || (place !== 'header' && /^[a-z_][\w.-]*$/i.test(wire)) ? wire : wordsOf(wire).join('_') || wire;
      while (taken.has(name)) name = `new_${name}`;
      taken.add(name);
      parameters.push({ name, wire, place, type, ...(Object.hasOwn(help, wire) && { help: help[wire] }) });
    }
  };
  const rest = repo ? route.path.replace(REPO_SEGMENTS, '') : route.path;
  if (rest !== route.path) add('path', { repo: 'repo' });
  const inPath = [...rest.matchAll(/\{\+?([^}]+)\}/g)].map(([, name = '']) => name);
  add('path', Object.fromEntries(inPath.map((name) => [name, route.ids?.[name] ?? 'string!'])));
  add('query', route.query);
  add('body', route.body);
  if (route.data) add('data', { data: route.data });
  add('header', route.headers);
  return parameters;
}

/** The API has a `limit` that Writ does not set. It then also says where the list stops. */
export const hasOwnLimit = ({ query, paging }: Route): boolean => !!query?.limit && paging?.size?.name !== 'limit';

export function schemaOf(
  { place, type, help }: Parameter,
  shapes: Table['shapes'],
  { repo, verbatim }: Platform = {},
): z.ZodType {
  if (type === 'repo' && repo) return repo();
  const { base } = parseType(type);
  const description = (help ?? PLACES[place]) + (base === 'bytes' ? ', in base64' : '');
  // An id that is a number or a name is text once it is in a path.
  if (place === 'path' && base === 'json') return z.string().describe(description);
  const schema = schemaOfType(type, shapes);
  if (!verbatim || flatten(type) === type) return schema.describe(description);
  const { $schema: _, ...shown } = z.toJSONSchema(schema, { io: 'input' });
  return schemaOfType(flatten(type), shapes).meta({ ...shown, description });
}
