import * as z from 'zod';
import { HOLDERS } from '../guards/access.ts';
import type { Route } from './route.ts';

const EVENTS = {
  description: 'Each event has its number as `id`, and one line of JSON as `data`',
  content: { 'text/event-stream': { schema: { type: 'string' } } },
};

/** The OpenAPI 3.1 document, made from the schemas that check the requests. */
export function openApi(routes: readonly Route[], version: string): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const route of routes) {
    const path = route.path.replace(/:(\w+)/g, '{$1}');
    paths[path] = { ...paths[path], [route.method.toLowerCase()]: operationOf(route) };
  }
  const error = z.looseObject({
    code: z.string(),
    message: z.string(),
    hint: z.string().optional(),
    retryable: z.boolean(),
  });
  const refusal = z.looseObject({ contractVersion: z.string(), ok: z.literal(false), data: z.null(), error });
  return {
    openapi: '3.1.0',
    info: { title: 'Writ', version },
    security: [{ token: [] }],
    paths,
    components: {
      securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
      responses: {
        refusal: { description: 'The call was refused or could not be made', ...asJson(jsonSchema(refusal)) },
      },
    },
  };
}

function operationOf({ name, method, path, summary, access, request, headers = {}, reply, status }: Route) {
  const { properties = {}, required = [], ...rest } = jsonSchema(request);
  const isInPath = (key: string) => path.split('/').includes(`:${key}`);
  const fields = Object.entries(properties);
  const parameters = [
    ...fields
      .filter(([key]) => method === 'GET' || isInPath(key))
      .map(([key, schema]) => ({
        name: key,
        in: isInPath(key) ? 'path' : 'query',
        required: required.includes(key),
        schema,
      })),
    ...Object.entries(headers).map(([key, description]) => ({
      name: key,
      in: 'header',
      description,
      schema: { type: 'string' },
    })),
  ];
  const body = {
    ...rest,
    properties: Object.fromEntries(fields.filter(([key]) => !isInPath(key))),
    required: required.filter((key) => !isInPath(key)),
  };
  const answered = reply === 'events' ? EVENTS : { description: 'The envelope', ...asJson(jsonSchema(reply)) };
  return {
    operationId: name,
    summary,
    description: `Roles: ${HOLDERS[access].join(', ')}.`,
    parameters,
    ...(method === 'POST' && { requestBody: asJson(body) }),
    responses: {
      200: answered,
      ...(status && { [status]: answered }),
      default: { $ref: '#/components/responses/refusal' },
    },
  };
}

function jsonSchema(schema: z.ZodType) {
  const { $schema: _, ...rest } = z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' });
  return rest;
}

const asJson = (schema: object) => ({ content: { 'application/json': { schema } } });
