import { WritError } from '@writ/kernel';
import { plainName, type Route } from '../table/route.ts';
import { type Described, type Document, type Parameter, type Payload, resolve, type Schema } from './document.ts';
import { fieldsOf } from './forms.ts';
import type { TypeReader } from './types.ts';

export const JSON_MEDIA = /^(application\/(.+\+)?json|\*\/\*)\s*(;|$)/i;
const FORM = 'application/x-www-form-urlencoded';
const MULTIPART = 'multipart/form-data';
/** Writ sets these itself. One that overrides the method would make a read into anything. */
const OWN_HEADERS = /^(accept|authorization|content-type|content-length|cookie|host|x-(http-)?method(-override)?)$/i;
const SEPARATORS: Readonly<Record<string, string>> = {
  csv: ',',
  form: ',',
  ssv: ' ',
  spaceDelimited: ' ',
  tsv: '\t',
  pipes: '|',
  pipeDelimited: '|',
};

/** What a route takes: in its path, query, headers and body. */
export function readRequest(
  document: Document,
  described: Described & { readonly parameters: readonly Parameter[] },
  types: TypeReader,
): { request: Partial<Route>; help: Record<string, unknown> } {
  const { parameters } = described;
  const nameless = parameters.find((each) => typeof each.name !== 'string' || typeof each.in !== 'string');
  if (nameless) throw new WritError('invalid', 'a parameter lacks its "name" or its "in"');
  const at = (place: string) => parameters.filter((each) => each.in === place);
  const typed = (list: readonly Parameter[]) =>
    list.map((each) => [each.name, types.typeOf([schemaIn(each)], each.required || each.in === 'path')] as const);
  const key = at('header').find(({ name }) => /idempotency(key|token)$/.test(plainName(name)));
  const query = typed(at('query'));
  const separators = at('query').flatMap((each, index) => {
    const separator = query[index]?.[1].includes('[]') && separatorOf(each);
    return separator ? [[each.name, separator] as const] : [];
  });

  const { media, schema, required } = contentOf(document, described);
  const fields =
    schema && (JSON_MEDIA.test(media) || media === FORM || media === MULTIPART) && types.fieldTypes(schema);
  const body = record(Object.entries(fields || {}));
  const data = schema && !body ? dataType(media, () => types.typeOf([schema], required)) : undefined;
  const sent = media === '*/*' ? 'application/json' : media;
  const inBody = body && schema ? [...fieldsOf(document, schema)] : [];
  return {
    request: {
      ids: record(typed(at('path')).filter(([, type]) => type !== 'string!')),
      query: record(query),
      separators: record(separators),
      headers: record(typed(at('header').filter((each) => each !== key && !OWN_HEADERS.test(each.name)))),
      body,
      data,
      media: data || (body && sent !== 'application/json') ? sent : undefined,
      idempotency: key && {
        header: key.name,
        ...(resolve(document, schemaIn(key)).format === 'uuid' && { uuid: true }),
      },
    },
    help: Object.fromEntries([
      ...inBody.map(([name, { schemas }]) => [name, schemas[0]?.description]),
      ...parameters.map(({ name, description }) => [name, description]),
    ]),
  };
}

export const schemaIn = (parameter: Parameter): Schema => parameter.schema ?? (parameter as Schema);

function dataType(media: string, declared: () => string): string {
  if (JSON_MEDIA.test(media)) return declared();
  if (media === FORM || media === MULTIPART) return 'object!';
  return /^text\/|xml|yaml/.test(media) ? 'string!' : 'bytes!';
}

function separatorOf({ schema, style = 'form', explode = style === 'form', collectionFormat = 'csv' }: Parameter) {
  if (!schema) return SEPARATORS[collectionFormat];
  return explode ? undefined : SEPARATORS[style];
}

/** The body, in the form that is easiest to send. */
function contentOf(document: Document, described: Described): { media: string; schema?: Schema; required?: boolean } {
  const { content = {}, required, $ref } = resolve<Payload>(document, described.requestBody ?? {});
  if ($ref) return { media: 'application/json', schema: {} };
  const offered = Object.keys(content);
  const media = offered.find((each) => JSON_MEDIA.test(each)) ?? offered.find((each) => each === FORM) ?? offered[0];
  if (media) return { media, schema: content[media]?.schema ?? {}, required };

  // OpenAPI 2 has the body among the parameters.
  const { parameters = [], consumes = document.consumes ?? [] } = described;
  const whole = parameters.find((each) => each.in === 'body');
  const first = consumes.find((each) => JSON_MEDIA.test(each)) ?? consumes[0] ?? 'application/json';
  if (whole) return { media: first, schema: whole.schema ?? {}, required: whole.required };
  const fields = parameters.filter((each) => each.in === 'formData');
  if (fields.length === 0) return { media: first };
  return {
    media: consumes.includes(MULTIPART) || fields.some(({ type }) => type === 'file') ? MULTIPART : FORM,
    schema: {
      properties: Object.fromEntries(fields.map((each) => [each.name, schemaIn(each)])),
      required: fields.filter((each) => each.required).map(({ name }) => name),
    },
  };
}

function record(entries: readonly (readonly [string, string])[]) {
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}
