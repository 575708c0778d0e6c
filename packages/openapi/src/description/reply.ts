import { type Paging, plainName, type Route } from '../table/route.ts';
import { type Described, type Document, type Parameter, resolve, type Schema } from './document.ts';
import { fieldsOf, formsOf } from './forms.ts';
import { JSON_MEDIA, schemaIn } from './request.ts';
import type { TypeReader } from './types.ts';

/** The names that APIs give to the start of a page, as `plainName` spells them. */
const STARTS: readonly (readonly [Paging['by'], RegExp])[] = [
  ['page', /^page(number|num|no|index)?$/],
  [
    'cursor',
    /^((page|next|start|after)?cursor|(page|nextpage|next|continuation|pagination)token|(page|starting)?after|continue|marker)$/,
  ],
  ['offset', /^((page)?offset|startat|skip)$/],
];
const SIZE = /^(perpage|pagesize|pagelen|(page)?limit|maxresults|size)$/;
const LARGEST_PAGE = 100;
const USUAL_LISTS = ['items', 'data', 'results', 'values'];
/** With more fields it is a thing that has a list, such as a commit, and not a page. */
const MOST_PAGE_FIELDS = 6;

/** What a route gives, and how its pages follow one another. */
export function readReply(document: Document, method: string, described: Described, types: TypeReader): Partial<Route> {
  const replies = Object.entries(described.responses ?? {})
    .filter(([status]) => status.startsWith('2'))
    .map(([, reply]) => resolve(document, reply));
  const contents = replies.flatMap(({ content = {}, schema }) =>
    schema ? [{ media: '*/*', schema }] : Object.entries(content).map(([media, each]) => ({ media, ...each })),
  );
  const schemas = contents.flatMap(({ media, schema }) => (schema && JSON_MEDIA.test(media) ? [schema] : []));
  const [schema] = schemas;
  const isFile = (media: string) => !/^text\/|json|xml|yaml|\*/.test(media);
  const output = schema ? types.typeOf(schemas) : undefined;
  if (output === 'bytes' || (contents.length > 0 && contents.every(({ media }) => isFile(media))))
    return { output: 'string', binary: true };
  if (!schema || method !== 'GET') return { output };

  const query = (described.parameters ?? []).filter((each) => each.in === 'query');
  const paging = pagingOf(document, query);
  if (isList(document, [schema])) return { output: types.typeOf([schema]), list: true, paging };
  const fields = [...fieldsOf(document, schema)];
  const lists = new Map(fields.filter(([, { schemas }]) => isList(document, schemas)));
  const [only] = lists.size === 1 && fields.length <= MOST_PAGE_FIELDS ? lists.keys() : [];
  const list = USUAL_LISTS.find((name) => lists.has(name)) ?? only;
  if (list === undefined || !(paging || query.some(({ name }) => plainName(name) === 'perpage'))) return { output };
  return { output: types.typeOf(lists.get(list)?.schemas ?? []), list, paging };
}

function isList(document: Document, schemas: readonly Schema[]): boolean {
  const forms = schemas.flatMap((each) => formsOf(document, each)).filter(({ type }) => type !== 'null');
  return forms.length > 0 && forms.every(({ type }) => type === 'array');
}

function pagingOf(document: Document, query: readonly Parameter[]): Paging | undefined {
  const find = (pattern: RegExp) => {
    const found = query.find(({ name }) => pattern.test(plainName(name)));
    return found && { ...resolve(document, schemaIn(found)), name: found.name };
  };
  const limit = find(SIZE);
  const size = limit && { name: limit.name, most: Math.min(Number(limit.maximum) || LARGEST_PAGE, LARGEST_PAGE) };
  for (const [by, pattern] of STARTS) {
    const start = find(pattern);
    if (!start || start.format?.startsWith('date')) continue;
    const isFromZero = by === 'page' && (start.default ?? start.minimum) === 0;
    return { by, name: start.name, ...(isFromZero && { first: 0 }), ...(size && { size }) };
  }
  return undefined;
}
