import { isObject } from '@writ/kernel';

export type Route = { readonly method: string; readonly path: string };

/** Where a server offers each call, by its OpenAPI document. So a client knows no address but that one. */
export function routesIn(document: unknown): Map<string, Route> {
  const paths = isObject(document) && isObject(document.paths) ? document.paths : {};
  const routes = Object.entries(paths as Record<string, Record<string, { operationId: string }>>).flatMap(
    ([path, methods]) =>
      Object.entries(methods).map(
        ([method, { operationId }]) => [operationId, { method: method.toUpperCase(), path }] as const,
      ),
  );
  return new Map(routes.filter(([, { path }]) => path.startsWith('/api/')));
}

/** A request's fields go into the path where it names them, and otherwise into the query or the body. */
export function placeFields({ method, path }: Route, request: object): { address: string; body?: string } {
  const fields = new Map(Object.entries(request).filter(([, value]) => value !== undefined));
  const address = path.replace(/\{(\w+)\}/g, (_, name) => {
    const segment = encodeURIComponent(fields.get(name) ?? '');
    fields.delete(name);
    // A URL drops these, and would then name another route.
    return /^\.{0,2}$/.test(segment) ? `%20${segment}` : segment;
  });
  if (method !== 'GET') return { address, body: JSON.stringify(Object.fromEntries(fields)) };
  const pairs = [...fields].flatMap(([name, value]) =>
    [value].flat().map((each): [string, string] => [name, String(each)]),
  );
  return { address: `${address}?${new URLSearchParams(pairs)}` };
}
