import { isObject, toErrorData, WritError } from '@writ/kernel';
import type { Route, Table } from '../table/route.ts';
import { type Described, type Document, type PathItem, resolve, resolveWithin } from './document.ts';
import { nameOf, withUniqueNames } from './names.ts';
import { readReply } from './reply.ts';
import { readRequest } from './request.ts';
import { mergeShapes } from './shapes.ts';
import { typeReader } from './types.ts';

const METHODS = ['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE'] as const;
const LONGEST_LINE = 160;

/**
 * Reads a parsed OpenAPI 2 or 3 description. It never uses `servers`, and follows no `$ref` out of the document.
 * The description's own sentences are kept only with `prose`. Throws `invalid`, naming the operation at fault.
 */
export function readDescription(description: unknown, { prose = false }: { readonly prose?: boolean } = {}): Table {
  const document = checkVersion(description);
  const takes = typeReader(document, 'request');
  const gives = typeReader(document, 'reply');

  function readRoute(method: Route['method'], path: string, item: PathItem): Route {
    const own = item[method.toLowerCase()] as Described;
    if (!isObject(own)) throw new WritError('invalid', 'it is not a map');
    const listed = [...(item.parameters ?? []), ...((own as Described).parameters ?? [])];
    const all = listed.map((each) => resolveWithin(document, each));
    const parameters = [...new Map(all.map((each) => [`${each.in} ${each.name}`, each])).values()];
    const described = { ...(own as Described), parameters };
    const spans = (name: string) => parameters.some((each) => each.name === name && each['x-multi-segment']);
    const { request, help } = readRequest(document, described, takes);
    const lines = Object.entries(help).flatMap(([name, text]) => (firstLine(text) ? [[name, firstLine(text)]] : []));
    return {
      name: nameOf(described, { method, path }),
      method,
      path: path.replace(/\{([^}]+)\}/g, (whole, name) => (spans(name) ? `{+${name}}` : whole)),
      ...request,
      ...readReply(document, method, described, gives),
      ...(prose && { summary: firstLine(described.summary), help: Object.fromEntries(lines) }),
    };
  }

  const routes = Object.entries(document.paths ?? {})
    .filter(([path]) => !path.startsWith('x-'))
    .flatMap(([path, reference]) => {
      const item = within(`the path ${path}`, () => resolveWithin(document, checkPath(path, reference)));
      const methods = METHODS.filter((method) => item[method.toLowerCase()] !== undefined);
      return methods.map((method) => within(`${method} ${path}`, () => readRoute(method, path, item)));
    });
  if (routes.length === 0) throw new WritError('invalid', 'it has no operations under "paths"');
  const shapes = within('a schema', () => ({ ...takes.shapes(), ...gives.shapes() }));
  const { basePath } = document;
  return {
    ...mergeShapes(mergeShapes({ routes: withUniqueNames(routes), shapes })),
    apiKey: within('a security scheme', () => apiKeyOf(document)),
    ...(typeof basePath === 'string' && /^(\/[\w~-][\w.~-]*)+\/?$/.test(basePath) && { basePath }),
  };
}

function checkVersion(description: unknown): Document {
  const { openapi, swagger } = Object(description);
  if (/^3(\.|$)/.test(String(openapi)) || /^2(\.|$)/.test(String(swagger))) return description as Document;
  throw new WritError('invalid', 'it is not OpenAPI 2 or 3', {
    hint: 'Such a description has a line like `openapi: 3.1.0` or `swagger: "2.0"`.',
  });
}

/** A path that is a URL, or that climbs, would choose where the user's login is sent. */
function checkPath(path: string, item: PathItem): PathItem {
  if (path.startsWith('/') && !/^\/\/|\\|\/(\.|%2e){1,2}(\/|$)/i.test(path)) return item;
  throw new WritError('invalid', 'a path must start with one "/", and hold no "\\", "." or ".." segment');
}

/** A description is not checked whole, so a part that has the wrong form shows only when it is read. */
function within<Result>(place: string, read: () => Result): Result {
  try {
    return read();
  } catch (cause) {
    const { message, hint } = toErrorData(cause);
    if (cause instanceof WritError) throw new WritError(cause.code, `${place}: ${message}`, { hint });
    const fault = cause instanceof RangeError ? 'is nested too deeply' : `does not have OpenAPI's form (${message})`;
    throw new WritError('invalid', `${place} ${fault}`, { cause });
  }
}

function apiKeyOf(document: Document): Table['apiKey'] {
  const listed = Object.values(document.components?.securitySchemes ?? document.securityDefinitions ?? {});
  const schemes = listed.map((each) => resolve(document, each));
  const takesBearer = schemes.some(({ type, scheme, name }) =>
    /^(oauth2|openidconnect|bearer|authorization)$/i.test((type === 'apiKey' ? name : (scheme ?? type)) ?? ''),
  );
  const keys = schemes.filter(({ type }) => type === 'apiKey');
  const key = keys.find((each) => each.in === 'header') ?? keys[0];
  return key && !takesBearer ? { in: String(key.in), name: String(key.name) } : undefined;
}

/** The text is shown on a terminal, so it loses its control characters. */
function firstLine(text: unknown): string | undefined {
  if (typeof text !== 'string') return undefined;
  const [sentence = ''] = text
    .trim()
    .slice(0, LONGEST_LINE + 1)
    .split(/\n|\.(?:\s+(?=[A-Z])|$)/);
  const line = sentence.replace(/\p{C}/gu, ' ').trim();
  return (line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE - 1)}…` : line) || undefined;
}
