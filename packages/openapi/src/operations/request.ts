import type { RestRequest } from '@writ/engine-api';
import { segment } from '@writ/engine-api/internal';
import { isObject, type Json, type JsonObject } from '@writ/kernel';
import type { Route } from '../table/route.ts';
import { type Parameter, REPO_SEGMENTS } from './parameters.ts';
import type { Platform, Target } from './platform.ts';

/** A route, with its parameters and its platform. */
export interface Bound {
  readonly route: Route;
  readonly parameters: readonly Parameter[];
  readonly platform: Platform;
}

export function targetOf(bound: Bound, params: JsonObject): Target {
  const values = mapValues(placed(bound, 'path', params), String);
  const [, owner, name] = (bound.platform.repo && REPO_SEGMENTS.exec(bound.route.path)) || [];
  if (owner && name && values.repo !== undefined) {
    const [first = '', ...rest] = values.repo.split('/');
    Object.assign(values, { owner: first, repo: rest.join('/'), [owner]: first, [name]: rest.join('/') });
  }
  return { values, body: placed(bound, 'body', params) };
}

/** Each value fills its own place: none can add a segment, a parameter or a header. `key` is that of the write. */
export function requestOf(bound: Bound, params: JsonObject, key: string): RestRequest {
  const { route, platform } = bound;
  const { values, body: fields } = targetOf(bound, params);
  const url = route.path.replace(/\{\+?([^}]+)\}/g, (_, name) => {
    const value = values[name] ?? '';
    return platform.keepsSlashes?.(route, name) ? value.split('/').map(segment).join('/') : segment(value);
  });
  const { body, type } = encodeBody(route, route.body ? fields : placed(bound, 'data', params).data);
  const { header, uuid } = route.idempotency ?? {};
  const headers = {
    ...mapValues(placed(bound, 'header', params), String),
    ...(type && { 'content-type': type }),
    ...(header && key && { [header]: uuid ? asUuid(key) : key }),
  };
  const query = Object.entries(placed(bound, 'query', params)).flatMap(([name, value]) => {
    const separator = route.separators?.[name];
    return typeof separator === 'string' && Array.isArray(value)
      ? [[name, value.join(separator)] as const]
      : pairsOf(name, value);
  });
  return {
    method: route.method,
    url,
    query: Object.fromEntries(query),
    body,
    ...(Object.keys(headers).length > 0 && { headers }),
    ...(route.server && { server: route.server }),
    ...(route.binary && { read: 'base64' }),
  };
}

function placed({ parameters }: Bound, place: Parameter['place'], params: JsonObject): JsonObject {
  const given = parameters.filter(
    (each) => each.place === place && Object.hasOwn(params, each.name) && params[each.name] !== undefined,
  );
  return Object.fromEntries(given.map(({ name, wire }) => [wire, params[name] as Json]));
}

/** A value as a query or a form spells it: `filter[state]=open`. */
function pairsOf(name: string, value: Json): (readonly [string, string | string[]])[] {
  if (typeof value !== 'object' || value === null) return [[name, String(value ?? '')]];
  if (Array.isArray(value) && !value.some(isObject)) return [[name, value.map(String)]];
  return Object.entries(value).flatMap(([key, member]) => pairsOf(`${name}[${key}]`, member as Json));
}

function encodeBody(route: Route, value: Json | undefined): { body?: RestRequest['body']; type?: string | undefined } {
  const { media: type } = route;
  if (value === undefined) return {};
  if (route.data === 'bytes!') return { body: Buffer.from(String(value), 'base64'), type };
  if (type === 'multipart/form-data') return multipart(route, value as JsonObject);
  if (type !== 'application/x-www-form-urlencoded')
    return { body: type?.includes('json') ? JSON.stringify(value) : value, type };
  const pairs = Object.entries(value as JsonObject).flatMap(([name, member]) => pairsOf(name, member));
  const flat = pairs.flatMap(([name, texts]) => [texts].flat().map((text): [string, string] => [name, text]));
  return { body: String(new URLSearchParams(flat)), type };
}

function multipart({ body: types = {} }: Route, fields: JsonObject) {
  const boundary = crypto.randomUUID();
  const parts = Object.entries(fields).flatMap(([name, value]) =>
    (Array.isArray(value) ? value : [value]).flatMap((each) => {
      const isFile = types[name]?.startsWith('bytes');
      const quoted = `"${name.replace(/["\r\n]/g, encodeURIComponent)}"`;
      const head = `--${boundary}\r\ncontent-disposition: form-data; name=${quoted}${isFile ? `; filename=${quoted}` : ''}`;
      const text = typeof each === 'string' ? each : JSON.stringify(each);
      return [Buffer.from(`${head}\r\n\r\n`), Buffer.from(text, isFile ? 'base64' : 'utf8'), Buffer.from('\r\n')];
    }),
  );
  const body = Buffer.concat([...parts, Buffer.from(`--${boundary}--\r\n`)]);
  return { body, type: `multipart/form-data; boundary=${boundary}` };
}

const asUuid = (key: string) => key.replace(/^(.{8})(.{4}).(.{3}).(.{3})/, '$1-$2-4$3-8$4-');

function mapValues(values: JsonObject, change: (value: Json) => string): Record<string, string> {
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, change(value)]));
}
