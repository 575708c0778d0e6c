import * as z from 'zod';
import { parseType, type Route, type Types } from '../rest/route.ts';
import * as field from '../table/fields.ts';

/** One parameter of a generated operation. `wire` is GitHub's name for it. */
export interface Parameter {
  readonly name: string;
  readonly wire: string;
  readonly place: 'path' | 'query' | 'body' | 'data';
  readonly type: string;
}

/** The two segments that name a repository are one parameter, as in the written operations. */
export const REPO_SEGMENTS = /\{(?:template_)?owner\}\/\{(?:template_)?repo\}/;

const BASES: Readonly<Record<string, () => z.ZodType>> = {
  string: z.string,
  integer: z.int,
  number: z.number,
  boolean: z.boolean,
  object: field.object,
  bytes: z.base64,
};
const PLACES = { path: 'In the path', query: 'In the query', body: 'In the body', data: 'The whole body' };

/** The repository first, then the rest of the path, the query and the body. */
export function parametersOf(route: Route): Parameter[] {
  const inPath = [...route.path.replace(REPO_SEGMENTS, '').matchAll(/\{\+?([^}]+)\}/g)].map(([, name = '']) => name);
  const parameters: Parameter[] = [];
  const add = (place: Parameter['place'], types: Types = {}) => {
    for (const [wire, type] of Object.entries(types)) {
      if (route.list && place === 'query' && (wire === 'page' || wire === 'per_page')) continue;
      const taken = parameters.some(({ name }) => name === wire);
      parameters.push({ name: taken ? `new_${wire}` : wire, wire, place, type });
    }
  };
  if (REPO_SEGMENTS.test(route.path)) add('path', { repo: 'repo' });
  add('path', Object.fromEntries(inPath.map((name) => [name, route.ids?.[name] ?? 'string!'])));
  add('query', route.query);
  add('body', route.body);
  if (route.data) add('data', { data: route.data });
  return parameters;
}

export function schemaOf({ place, type }: Parameter): z.ZodType {
  if (type === 'repo') return field.repo();
  const { base, nullable, required } = parseType(type);
  // An id that is a number or a name is text once it is in a path.
  const plain = place === 'path' && base === 'json' ? z.string() : baseSchema(base);
  const schema = nullable ? plain.nullable() : plain;
  return (required ? schema : schema.optional()).describe(PLACES[place] + (base === 'bytes' ? ', in base64' : ''));
}

function baseSchema(base: string): z.ZodType {
  if (base.startsWith('=')) return z.enum(base.slice(1).split('|'));
  if (base.endsWith('[]')) return z.array(baseSchema(base.slice(0, -2)));
  return BASES[base]?.() ?? z.unknown();
}
