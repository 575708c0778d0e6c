import { type Catalogue, defineOperation, type Effect, type Operation } from '@writ/engine-api';
import type { JsonObject } from '@writ/kernel';
import * as z from 'zod';
import { parseType, plainName, type Route, type Table, type Types } from '../table/route.ts';
import { jsonSchemaOf } from './json-schema.ts';
import { readList } from './pages.ts';
import { hasOwnLimit, parametersOf, schemaOf } from './parameters.ts';
import type { Platform } from './platform.ts';
import { requestOf, targetOf } from './request.ts';
import { fieldsIn, schemaOfType } from './schemas.ts';
import { summaryOf } from './summary.ts';

const SECRET = /(password|secret|apikey|privatekey|(^|access|refresh|auth|api)token)$/;

/** One operation for each route. An operation's schemas are built when it is first used. */
export function catalogueOf({ routes, shapes }: Pick<Table, 'routes' | 'shapes'>, platform: Platform = {}): Catalogue {
  const byName = new Map(routes.map((route) => [route.name, route]));
  const built = new Map<string, Operation>();
  let entries: Catalogue['entries'] | undefined;
  return {
    get entries() {
      entries ??= routes.map((route) => entryOf(route, platform));
      return entries;
    },
    get(name) {
      const route = byName.get(name);
      if (route && !built.has(name)) built.set(name, operationOf(route, shapes, platform));
      return built.get(name);
    },
  };
}

export function effectByMethod(method: string): Effect {
  if (method === 'GET' || method === 'HEAD') return 'read';
  return method === 'DELETE' ? 'destroy' : 'write';
}

function entryOf(route: Route, { effectOf }: Platform) {
  const effect = effectOf?.(route) ?? effectByMethod(route.method);
  return { name: route.name, summary: summaryOf(route), effect, transport: 'rest' } as const;
}

function operationOf(route: Route, shapes: Table['shapes'], platform: Platform): Operation {
  const parameters = parametersOf(route, platform);
  const bound = { route, parameters, platform };
  const output = route.output ?? (route.list ? 'json[]' : 'json');
  const limit = () => z.int().positive().optional().describe('Stop after this many. Default: all of them');
  const params = () =>
    z.strictObject({
      ...Object.fromEntries(parameters.map((each) => [each.name, schemaOf(each, shapes, platform)])),
      ...(route.list && !hasOwnLimit(route) && { limit: limit() }),
    }) as z.ZodType<JsonObject>;

  return defineOperation<JsonObject, unknown, 'rest'>({
    ...entryOf(route, platform),
    why: platform.why ?? "It is a route of the service's API.",
    params,
    positionals: parameters.filter(({ place }) => place === 'path').map(({ name }) => name),
    output: () => schemaOfType(`${output}!`, shapes),
    outputSchema: () => jsonSchemaOf(output, shapes),
    secretParams: secretsIn(Object.fromEntries(parameters.map(({ name, type }) => [name, type])), shapes),
    secretOutput: secretsIn(fieldsIn(output, shapes), shapes).map((path) =>
      output.includes('[]') ? `*.${path}` : path,
    ),
    ...(route.idempotency && { recovery: 'idempotent' }),
    async perform(values, context) {
      const request = requestOf(bound, values, context.key);
      const most = route.list ? Number(values.limit) || undefined : undefined;
      if (platform.send) return platform.send(route, request, most, context);
      return route.list ? readList(route, request, most, context.call) : (await context.call(request)).body;
    },
    ...platform.extend?.(route, (values) => targetOf(bound, values)),
  });
}

/** The paths of the fields, here and one level down, that are named like a credential. */
function secretsIn(fields: Types, shapes: Table['shapes'], depth = 2): string[] {
  return Object.entries(fields).flatMap(([name, type]) => {
    if (parseType(type).base === 'string') return SECRET.test(plainName(name)) ? [name] : [];
    const inner = depth > 1 ? secretsIn(fieldsIn(type, shapes), shapes, depth - 1) : [];
    return inner.map((path) => `${name}${type.includes('[]') ? '.*' : ''}.${path}`);
  });
}
